import httpx
import pytest

from tests.krm.lists import config_map, load, padded_list, resource, resource_list, script
from warmrun_api import errors, limits, routes

SERVICE = [resource("Service", "web")]


def evaluate(server, image, text, timeout=None, **fields):
    body = {"image": image, "resourceList": text, **fields}
    return server.api.evaluate("default", body, timeout=timeout)


def test_a_built_in_answers(server):
    result = evaluate(server, "set-namespace", resource_list(SERVICE, config_map(namespace="a")))
    assert (result.evaluator, result.exit_code) == ("builtin", 0)
    assert load(result.resource_list)["items"][0]["metadata"]["namespace"] == "a"


def test_it_needs_a_token(server):
    url = server.url + routes.EVALUATE.path.format(namespace="default")
    trust = httpx.create_ssl_context()
    trust.load_verify_locations(server.ca_file)
    body = {"image": "set-namespace", "resourceList": ""}
    assert httpx.post(url, json=body, verify=trust).json()["code"] == "Unauthenticated"


def test_a_failure_is_an_error_with_results_and_log_unless_it_is_allowed(server):
    text = resource_list(SERVICE, script('print("checking")\nfail("no services")'))
    with pytest.raises(errors.FunctionFailed, match="no services") as failure:
        evaluate(server, "starlark", text)
    assert "checking" in failure.value.logs
    result = evaluate(server, "starlark", text, allowFailure=True)
    assert result.exit_code == 1
    assert "no services" in load(result.resource_list)["results"][0]["message"]


def test_the_timeout_stops_a_script(server):
    with pytest.raises(errors.ExecutionTimeout, match="300ms"):
        evaluate(server, "starlark", resource_list([], script("while True: pass")), timeout=0.3)


def test_five_mebibytes_pass_and_too_much_is_told_its_size(server):
    assert evaluate(server, "set-namespace", padded_list(5 << 20)).resource_list.count("prod") > 16
    too_large = padded_list(limits.RESOURCE_LIST_BYTES)
    cause = f"{len(too_large)} bytes.*{limits.RESOURCE_LIST_BYTES}"
    with pytest.raises(errors.ResourceListTooLarge, match=cause):
        evaluate(server, "set-namespace", too_large)
