"""What only shows with every hop in place. The pool's own rules are in `executor/`."""

import textwrap

import pytest

from warmrun_api.errors import HandlerError, WorkerCrashed


@pytest.fixture
def deploy(server, name, tmp_path):
    def deploy(source):
        (tmp_path / "app.py").write_text(textwrap.dedent(source))
        server.client.deploy(name, tmp_path / "app.py")

    yield deploy
    server.client.delete(name)


def test_a_handler_knows_its_caller_and_its_trace(server, name, deploy):
    deploy("""
        def handler(event, context):
            return [context.function_name, context.traceparent, context.host.user_info()]
    """)
    trace = f"00-{'1' * 32}-{'2' * 16}-01"
    function, seen, user = server.api.invoke_function(
        "default", name, None, traceparent=trace
    ).output
    assert (function, seen) == (name, trace)
    assert user["username"]


def test_a_stream_ends_with_its_failure(server, name, deploy):
    deploy("""
        def handler(event):
            yield from ["line\\u2028separator", b"\\0\\xff"]
            raise KeyError("late")
    """)
    items = []
    with pytest.raises(HandlerError, match="late"):
        items.extend(server.client.stream(name))
    assert items == ["line\u2028separator", b"\0\xff"]


def test_a_crash_brings_the_last_output_and_the_next_call_works(server, name, deploy):
    deploy("""
        import os
        def handler(event):
            print("last words")
            return event or os._exit(3)
    """)
    with pytest.raises(WorkerCrashed, match="code 3") as caught:
        server.client.invoke(name, 0)
    assert caught.value.logs == "last words\n"
    assert server.client.invoke(name, 1) == 1
