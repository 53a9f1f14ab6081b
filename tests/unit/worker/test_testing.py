"""What a user's own tests rely on."""

import pytest

import warmrun
from warmrun import testing


@warmrun.tool(read_only=True)
def report(text: str, context: warmrun.Context) -> str:
    context.outputs["by"] = context.host.user_info()["username"]
    return context.host.upload_file("report.txt", text + context.host.access_token("key"))


def test_a_tool_is_called_like_any_function():
    context = testing.context(username="ada", credentials={"key": "!"}, timeout=60)
    assert isinstance(context, warmrun.Context)
    assert report("hi", context).endswith("report.txt")
    assert (context.outputs, context.uploads) == ({"by": "ada"}, {"report.txt": b"hi!"})
    assert 0 < context.remaining_seconds() <= 60


async def test_the_host_is_awaited_in_a_coroutine_and_may_refuse():
    context = warmrun.testing.context()
    with pytest.raises(context.host.Error, match="no credential named 'key'"):
        await context.host.access_token("key")


def test_a_name_given_by_position_is_explained():
    with pytest.raises(TypeError, match="name='refund'"):
        warmrun.tool("find")
