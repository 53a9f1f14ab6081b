import yaml

from tests.cluster.harness.release import Release


def rendered(**evaluator):
    values = {"controller": {"enabled": False}, "evaluator": evaluator}
    return [each for each in yaml.safe_load_all(Release(None, **values).render()) if each]


def test_the_evaluator_is_off_by_default():
    assert rendered() == []


def test_beside_porch_neither_the_crd_nor_the_status_is_touched():
    alone, beside = (str(rendered(enabled=True, besidePorch=flag)) for flag in (False, True))
    for part in ("CustomResourceDefinition", "functionconfigs/status", "STATUS', 'value': 'true'"):
        assert part in alone
        assert part not in beside


def test_the_grpc_port_is_open_to_the_gateway_and_to_named_namespaces_only():
    def sources(**values):
        objects = rendered(enabled=True, **values)
        policy = next(each for each in objects if each["kind"] == "NetworkPolicy")
        [rule] = [r for r in policy["spec"]["ingress"] if r["ports"] == [{"port": "grpc"}]]
        return rule["from"]

    [gateway] = sources()
    assert "gateway" in gateway["podSelector"]["matchLabels"].values()
    _, named = sources(allowedNamespaces=["porch-system"])
    assert named["namespaceSelector"]["matchExpressions"][0]["values"] == ["porch-system"]
