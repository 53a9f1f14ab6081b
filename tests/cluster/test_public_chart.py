"""The public listener's part of the chart, as it renders."""

import pytest

from tests.cluster.test_chart import objects, render
from warmrun_api import names

ON = "public.namespaces={default}"
ROUTED = (ON, "public.url=https://apps.example:8443", r"public.hosts.shop\.example=default/shop")


def test_there_is_nothing_public_unless_a_namespace_is_named():
    for values in ([], ["public=null"]):  # An upgrade with --reuse-values has none of them.
        assert names.PUBLIC_SERVICE not in render(*values)
        assert "KRT_PUBLIC" not in render(*values)


def test_an_ingress_and_a_route_lead_every_host_to_the_public_port():
    found = objects(
        *ROUTED,
        "public.ingress.enabled=true,public.ingress.tlsSecret=apps",
        "public.httpRoute.enabled=true,public.httpRoute.parentRefs[0].name=edge",
    )
    ingress, route, service = (
        found[kind, names.PUBLIC_SERVICE]["spec"] for kind in ("Ingress", "HTTPRoute", "Service")
    )
    hosts = ["apps.example", "shop.example"]
    assert [rule["host"] for rule in ingress["rules"]] == ingress["tls"][0]["hosts"] == hosts
    assert (route["hostnames"], route["parentRefs"]) == (hosts, [{"name": "edge"}])
    [port] = service["ports"]
    assert route["rules"][0]["backendRefs"] == [
        {"name": names.PUBLIC_SERVICE, "port": port["port"]}
    ]
    assert port["targetPort"] == "public"


def test_the_policy_opens_the_port_to_all_or_to_the_namespaces_that_are_named():
    def rule(*values):
        return objects(*values)["NetworkPolicy", names.GATEWAY_SERVICE]["spec"]["ingress"][-1]

    assert rule()["ports"] == [{"port": "https"}]
    assert rule(ON) == {"ports": [{"port": "public"}]}
    [source] = rule(ON, "public.allowedNamespaces={edge}")["from"]
    assert source["namespaceSelector"]["matchExpressions"][0]["values"] == ["edge"]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (["public.ingress.enabled=true"], "public.namespaces"),
        ([ON, "public.ingress.enabled=true"], "public.url"),
        ([ON, "public.url=https://a.example/apps"], "url"),
        ([*ROUTED, "public.httpRoute.enabled=true"], "parentRefs"),
        ([ON, "public.hosts.shop=shop"], "NAMESPACE/NAME"),
        ([ON, "public.hosts.shop=other/shop"], "not in public.namespaces"),
    ],
)
def test_a_wrong_value_is_named(values, cause):
    with pytest.raises(AssertionError, match=rf"(?s)Error.*{cause}"):
        render(*values)
