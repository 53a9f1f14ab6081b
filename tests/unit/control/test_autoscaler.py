"""The autoscaler on a clock that the test moves, and its reports over real mTLS."""

from datetime import timedelta

import pytest

from tests.support.objects import function
from warmrun.common.peers import CONTROLLER_PEER, GATEWAY_PEER, PeerCredentials, runtime_peer
from warmrun.contracts.traffic import FunctionReport, Report, Tally
from warmrun.control.functions.revisions import revision_of
from warmrun.control.scaling.autoscaler import Autoscaler
from warmrun.control.scaling.traffic import Traffic
from warmrun.security.authority import IDENTITY, Authority
from warmrun.store.events import Events
from warmrun.store.informer import Informer
from warmrun.transport.rpc.traffic import RemoteTraffic, serving_traffic
from warmrun_api.errors import OwnerUnreachable
from warmrun_api.models import Function
from warmrun_api.resources import FUNCTION

KEY = ("default", "f")


class Rig:
    """A new leader, which finds a Function with six replicas that each take four calls."""

    def __init__(self, replicas=6, delay="30s"):
        self.now, self.reconciled = 0, []
        self.functions = Informer(None, FUNCTION, Function.model_validate)
        self.traffic = Traffic(lambda: self.now)
        self.autoscaler = Autoscaler(
            self.functions, self.traffic, Events(None, None), self.reconciled.append
        )
        made = function("f", scaling={"minReplicas": 0, "scaleDownDelay": delay})
        made["metadata"] |= {"namespace": "default", "uid": "u", "resourceVersion": "1"}
        last = {"reason": "ScaledUp", "message": "", "lastScaleTime": "2030-01-01T00:00:00Z"}
        made["status"] = {
            "readyRevision": revision_of(Function.model_validate(made)),
            "scaling": last | {"wantedReplicas": replicas, "concurrency": 4},
        }
        self.functions.remember(made)
        assert self.wanted == replicas

    @property
    def wanted(self):
        stored = self.functions.items[KEY]
        return self.autoscaler.sized(stored, revision_of(stored), []).spec.replicas

    async def run(self, seconds, **demand_by_sender):
        for _ in range(seconds):
            self.now += 1
            for sender, demand in demand_by_sender.items():
                functions = [FunctionReport(*KEY, demand, {})] if demand else []
                await self.autoscaler.report(Report(sender, sender != "dispatcher", functions))


async def test_time_without_a_gateways_reports_does_not_count_towards_scaling_down():
    rig = Rig()
    await rig.run(1000)
    await rig.run(30, gateway=0)
    await rig.run(1000, dispatcher=0)
    await rig.run(10, gateway=0)
    assert (rig.wanted, rig.reconciled) == (6, [])
    await rig.run(5, gateway=0)
    assert (rig.reconciled, rig.wanted) == ([KEY], 0)


async def test_a_new_leader_waits_for_a_gateway_that_is_slow_to_find_it():
    rig = Rig(delay="2s")
    await rig.run(5, one=12)
    await rig.run(30, one=12, other=12)
    assert (rig.wanted, rig.reconciled) == (6, [])


async def test_senders_add_up_and_a_silent_one_is_forgotten():
    rig = Rig(0)
    await rig.run(1, one=8, other=8, dispatcher=4)
    assert rig.wanted == 5
    await rig.run(35, one=4)
    assert rig.wanted == 5
    await rig.run(10, one=4)
    assert rig.wanted == 1


async def test_spawned_calls_get_the_replicas_that_their_share_of_each_needs():
    rig = Rig(0)
    await rig.run(1, dispatcher=12)
    assert rig.wanted == 4


async def test_reports_find_the_leader_and_only_our_own_senders_are_heard():
    authority = Authority.create()

    def credentials(name):
        pair = authority.issue([name], timedelta(hours=1), IDENTITY)
        return lambda: PeerCredentials(authority.certificate, pair.certificate, pair.key)

    rig, tally, told = Rig(0), Tally(), []
    rig.traffic.on_tally(lambda *each: told.append(each))
    tally.count(0.2, failed=True)
    report = Report("gateway", True, [FunctionReport(*KEY, 7.5, {"r": tally})])
    async with serving_traffic(rig.autoscaler, "127.0.0.1:0", credentials(CONTROLLER_PEER)) as port:
        pod = RemoteTraffic(lambda: ["127.0.0.1"], port, credentials(runtime_peer("default", "py")))
        with pytest.raises(OwnerUnreachable, match="may not call"):
            await pod.report(report)
        # The first host is a replica that stands by.
        gateway = RemoteTraffic(lambda: ["::1", "127.0.0.1"], port, credentials(GATEWAY_PEER))
        await gateway.report(report)
        [seen] = await gateway.read("default")
        assert await gateway.read("another") == []
        await gateway.close()
    assert (rig.wanted, seen.demand, seen.revisions[0].error_rate) == (2, 7.5, 1)
    assert told == [(KEY, "r", tally)]
