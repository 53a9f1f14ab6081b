"""The spec's layout and schema, and what the generator makes of order and of kinds."""

import json

import yaml

from codegen import crds, layout
from codegen.emitters import machines
from codegen.loader import load
from codegen.tree import PROJECT


def test_every_property_of_the_schema_has_a_description():
    schema = json.loads((PROJECT / "spec/schema.json").read_text())
    undescribed = [
        f"{name}.{key}"
        for name, definition in {"Spec": schema, **schema["$defs"]}.items()
        for key, entry in {"": definition, **definition["properties"]}.items()
        if not entry.get("description")
    ]
    assert undescribed == []


def test_the_specs_lines_fit_a_review():
    assert layout.long_lines((PROJECT / "spec/warmrun.yaml").read_text()) == []


def test_long_lines_are_wrapped_and_mean_the_same():
    words = "word, and " * 25
    text = f'# {words}.\na: {{type: string, doc: "{words}."}}\nb:\n  doc: {words}.\nc: [{words}.]\n'
    wrapped = layout.wrapped(text)
    assert layout.long_lines(wrapped) == []
    assert yaml.safe_load(wrapped) == yaml.safe_load(text)
    assert "a: {type: string,\n  doc: " in wrapped


def test_a_line_that_wrapping_would_change_is_left_to_be_reported():
    text = f"a: |\n  {'word ' * 25}.\n"
    assert layout.long_lines(layout.wrapped(text)) == [2]


def test_the_order_of_moves_changes_no_reconciler():
    def reconcilers(spec):
        return next(text for path, text in machines.emit(spec) if "run_reconcilers" in path)

    spec = load(PROJECT / "spec/warmrun.yaml")
    before = reconcilers(spec)
    spec.machines["Run"].transitions.reverse()
    assert reconcilers(spec) == before
    assert before.index("self.withdrawn") < before.index("self.assigned")


def test_a_kind_gets_only_the_routes_and_rights_that_it_serves(merged_spec):
    spec = load(
        merged_spec("""
        types:
          ProxySpec: {doc: X, fields: {}}
          ProxyStatus: {doc: X, fields: {}}
        resources:
          Proxy: {doc: X, apiVersion: a.io/v1, plural: proxies, serves: [get, list], example: {}}
        """)
    )
    routes = {name: route.path for name, route in spec.http.routes.items() if route.kind == "Proxy"}
    assert routes == {
        "listProxies": "/v1/namespaces/{namespace}/proxies",
        "getProxy": "/v1/namespaces/{namespace}/proxies/{name}",
    }

    def verbs(role, resource="proxies"):
        rights = spec.chart.rights_of(role)
        return {verb for right in rights if resource in right.resources for verb in right.verbs}

    assert verbs("caller") == verbs("gateway") == set()
    assert verbs("deployer") == verbs("controllerCluster") == {"get", "list", "watch"}
    assert verbs("controllerCluster", "proxies/status") == {"patch"}
    assert "delete" in verbs("editor")


def test_a_crd_has_fixed_values_and_columns_from_conditions(merged_spec):
    spec = load(
        merged_spec("""
        types: {RuntimeSpec: {fields: {flavour: {type: string, const: plain, doc: X}}}}
        resources: {Runtime: {columns: {Why: "status.conditions[Ready].reason"}}}
        """)
    )
    (version,) = crds.definition(spec, "Runtime")["spec"]["versions"]
    fields = version["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"]
    assert fields["flavour"]["enum"] == ["plain"]
    path = '.status.conditions[?(@.type=="Ready")].reason'
    assert {"name": "Why", "type": "string", "jsonPath": path} in version[
        "additionalPrinterColumns"
    ]
