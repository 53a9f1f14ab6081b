import asyncio

from tests.support.api_server import api_stand_in
from tests.support.waiting import async_eventually
from warmrun.common.endpoints import Endpoints
from warmrun.common.tasks import running
from warmrun.control.plane import ControlPlane
from warmrun.control.runtimes import controller
from warmrun.control.runtimes.certificates import Certificates
from warmrun.store.kubernetes.api import ApiServer
from warmrun.store.kubernetes.store import KubernetesStore
from warmrun_api.settings import ControllerSettings


async def test_a_runtime_that_the_watch_missed_is_reconciled(tmp_path, monkeypatch):
    missed = {"metadata": {"namespace": "team", "name": "missed", "resourceVersion": "1"}}
    listing = 200, {"metadata": {"resourceVersion": "1"}, "items": [missed]}, {}
    monkeypatch.setattr(controller, "_SWEEP_SECONDS", 0.01)
    monkeypatch.setattr(controller, "run_operator", lambda *_: asyncio.Event().wait())
    (tmp_path / "token").write_text("token")
    with api_stand_in(tmp_path) as api:
        api.answer = lambda request: (
            listing if request.path.endswith("/runtimes") else (404, {}, {})
        )
        async with ApiServer(api.url, api.ca_file, tmp_path / "token") as server:
            store, settings = KubernetesStore(server), ControllerSettings()
            pods = ControlPlane(store, Endpoints("", bytes), heartbeats=False).pod_controller
            certificates = Certificates(store, "home", settings)
            runtimes = controller.RuntimeController(store, "home", settings, certificates, pods)
            runtimes.trusted.set()
            async with running(runtimes.run()):
                await async_eventually(
                    lambda: any(seen.path.endswith("/team/runtimes/missed") for seen in api.seen)
                )
