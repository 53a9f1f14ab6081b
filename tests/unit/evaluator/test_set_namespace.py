import pytest

from tests.krm.lists import config_map, kpt_config, load, resource, resource_list
from warmrun.evaluator.builtins.worker import run

RBAC = "rbac.authorization.k8s.io/v1"
DEPENDS_ON = "config.kubernetes.io/depends-on"
TO_PROD = config_map(namespace="prod")


def evaluate(items, config=TO_PROD):
    output, error = run("set-namespace", resource_list(items, config))
    assert not error
    return load(output)


def namespaces(items, config=TO_PROD):
    return [item["metadata"].get("namespace") for item in evaluate(items, config)["items"]]


def service(name, namespace=None, origin=None, **annotations):
    if origin:
        annotations["internal.kpt.dev/upstream-identifier"] = f"|Service|{origin}|{name}"
    metadata = {"annotations": annotations} | ({"namespace": namespace} if namespace else {})
    return resource("Service", name, metadata=metadata)


def test_a_known_kind_decides_the_scope_and_any_other_its_own_namespace():
    items = [
        resource("Deployment", "a", "apps/v1"),
        resource("StorageClass", "b", "storage.k8s.io/v1", {"namespace": "stray"}),
        resource("Widget", "c", "example.com/v1", {"namespace": "dev"}),
        resource("Deployment", "d", "example.com/v1"),
        service("e", "dev", **{"config.kubernetes.io/local-config": "true"}),
        service("f", "dev", **{"config.kubernetes.io/local-config": "false"}),
    ]
    assert namespaces(items) == ["prod", "stray", "prod", None, "dev", "prod"]


def test_cluster_scoped_kinds_that_name_a_namespace_follow():
    def items(namespace):
        webhook = {"webhook": {"clientConfig": {"service": {"namespace": namespace}}}}
        subjects = [{"kind": "Group"}, {"kind": "ServiceAccount", "namespace": namespace}]
        crd, api = "apiextensions.k8s.io/v1", "apiregistration.k8s.io/v1"
        return [
            resource("Namespace", namespace),
            resource("CustomResourceDefinition", "a", crd, spec={"conversion": webhook}),
            resource("CustomResourceDefinition", "no-webhook", crd, spec={}),
            resource("APIService", "b", api, spec={"service": {"namespace": namespace}}),
            resource("ClusterRoleBinding", "c", RBAC, subjects=subjects),
        ]

    output = evaluate(items("dev"))
    assert output["items"] == items("prod")
    assert 'namespace [dev] updated to "prod", 4 value(s) changed' in str(output["results"])


@pytest.mark.parametrize(
    "config",
    [
        kpt_config("SetNamespace", namespace="prod"),
        resource("ConfigMap", "kptfile.kpt.dev", data={"name": "prod"}),
        resource("ConfigMap", "kptfile.kpt.dev", data={"name": "other", "namespace": "prod"}),
    ],
)
def test_each_form_of_config(config):
    assert namespaces([service("a")], config) == ["prod"]


def test_a_matcher_picks_by_the_current_or_the_upstream_namespace():
    items = [service("a", "dev"), service("b", "qa", "dev"), service("c", "qa", "qa"), service("d")]
    config = config_map(namespace="prod", namespaceMatcher="dev")
    assert namespaces(items, config) == ["prod", "prod", "qa", "default"]


def test_only_a_single_dependency_on_an_item_of_the_list_is_rewritten():
    inside, outside = "/namespaces/dev/Service/db", "/namespaces/dev/Service/elsewhere"
    references = [inside, outside, f"{inside},{outside}"]
    items = [service(f"s{n}", "dev", **{DEPENDS_ON: r}) for n, r in enumerate(references)]
    output = evaluate([*items, service("db", "dev")])["items"]
    after = [item["metadata"]["annotations"][DEPENDS_ON] for item in output[:3]]
    assert after == ["/namespaces/prod/Service/db", *references[1:]]


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        (None, "functionConfig is missing"),
        (resource("Secret", "x"), "is a v1 Secret"),
        (config_map(name="prod"), "data.namespace must name"),
        (config_map(namepsace="prod"), "Did you mean namespace?"),
        (TO_PROD, "several upstream namespaces: dev, qa"),
    ],
)
def test_a_failure_is_an_error_result_and_changes_nothing(config, cause):
    items = [service("a", "dev", "dev"), service("b", "dev", "qa")]
    output = evaluate(items, config)
    assert output["items"] == items
    [result] = output["results"]
    assert result["severity"] == "error"
    assert cause in result["message"]


def test_the_text_around_the_namespace_stays():
    text = """\
kind: ResourceList
items:
  # The front door.
  - kind: Service
    apiVersion: v1
    metadata: {name: web, namespace: dev}  # kpt-merge: dev/web
    spec: {enabled: Y, version: 1.10}
functionConfig: {apiVersion: v1, kind: ConfigMap, data: {namespace: "no"}}
"""
    output, _ = run("set-namespace", text)
    assert output.partition("results:")[0] == text.replace("namespace: dev", 'namespace: "no"')
