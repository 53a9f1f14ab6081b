"""The owner takes a request with no token only if its own copy of the Run says so."""

from types import SimpleNamespace

import pytest

from tests.support.objects import task_run
from tests.support.waiting import async_eventually
from warmrun.apps.local.runtimes import NAMESPACE, ensure_runtime
from warmrun.common.tasks import running
from warmrun.contracts.features import needed_by_run
from warmrun.contracts.invoker import Call, Envelope, Form
from warmrun.runtimed.directory import Directory
from warmrun.runtimed.dispatcher import Dispatcher
from warmrun.security.token import TokenAuthorizer
from warmrun_api.errors import WarmrunError
from warmrun_api.models import Language, RunSpec
from warmrun_api.resources import RUN

SPEC = {"runtime": "python", "mode": {"function": {"handler": "a.app", "interface": "asgi"}}}


async def test_the_owner_checks_public_for_itself(sqlite_store):
    pod = await ensure_runtime(sqlite_store, Language.PYTHON, ())
    run = await sqlite_store.create(RUN, NAMESPACE, task_run("a") | {"spec": SPEC})
    directory = Directory(sqlite_store, pod, None, None)
    dispatcher = Dispatcher(
        directory=directory,
        attempts=SimpleNamespace(by_uid={}),
        server=None,
        authorizer=TokenAuthorizer("token"),
        may_dispatch=lambda: True,
        identifies=True,
    )

    async def refusal(**fields):
        target = directory.resolve(run["metadata"]["uid"])._replace(pod_uid=pod.uid)
        with pytest.raises(WarmrunError) as raised:
            await dispatcher.invoke(Call(target, Envelope(b"", **fields)))
        return raised.value.code

    async def set_public(public):
        await sqlite_store.patch(RUN, NAMESPACE, "a", {"spec": {"public": public}})
        await async_eventually(lambda: bool(directory.public) == public)

    async with running(directory.runs.run()):
        await set_public(True)
        # Nothing has loaded it, which is the first thing to be noticed after the check.
        assert await refusal(form=Form.HTTP, public=True) == "NotReady"
        assert await refusal(form=Form.HTTP) == await refusal(public=True) == "Unauthenticated"
        await set_public(False)
        assert await refusal(form=Form.HTTP, public=True) == "NotFound"


def test_a_web_app_needs_a_pod_with_the_feature():
    assert needed_by_run(RunSpec.model_validate(SPEC)) == {"web"}
