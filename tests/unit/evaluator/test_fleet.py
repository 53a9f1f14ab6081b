from warmrun.evaluator.pods.fleet import FleetKey, FunctionPod, Policy, choose

POLICY = Policy(time_to_live=10, max_pods=3, preferred_load=2)


def pod(name, load=0, ready=True):
    evaluator = object() if ready else None
    return FunctionPod(name, FleetKey("", ""), load=load, last_used=0, evaluator=evaluator)


def test_the_least_load_wins_and_ties_take_turns():
    fleet = [pod("a"), pod("b", load=1), pod("c"), pod("starting", ready=False)]
    assert [choose(fleet).name for _ in range(4)] == ["a", "c", "a", "c"]
    assert choose(fleet[3:]) is None


def test_a_pod_is_added_only_when_all_are_ready_and_busy():
    assert POLICY.wants_pod([])
    assert POLICY.wants_pod([pod("a", 2), pod("b", 9)])
    assert not POLICY.wants_pod([pod("a", 1), pod("b", 9)])
    assert not POLICY.wants_pod([pod("a", 9), pod("b", ready=False)])
    assert not POLICY.wants_pod([pod(name, 9) for name in "abc"])


def test_only_an_idle_pod_expires():
    assert POLICY.has_expired(pod("a"), now=11)
    assert not POLICY.has_expired(pod("a"), now=9)
    assert not POLICY.has_expired(pod("a", load=1), now=11)
    assert not POLICY.has_expired(pod("a", ready=False), now=11)
