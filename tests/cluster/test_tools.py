"""Tools on a cluster: stored in Kubernetes objects, and listed by each caller's rights."""

from tests.cluster.harness.cluster import until
from tests.cluster.harness.release import EXAMPLES, NAMESPACE
from warmrun import Client
from warmrun.control.runtimes.parts import ROLE_BINDING, SERVICE_ACCOUNT
from warmrun.store.kinds import ROLE

ROUTES = f"/v1/namespaces/{NAMESPACE}"


def token_to_call(cluster, workloads, function):
    name = workloads.create(SERVICE_ACCOUNT)["metadata"]["name"]
    rule = {
        "apiGroups": ["kruntimes.io"],
        "resources": ["functions/invoke"],
        "verbs": ["create"],
        "resourceNames": [function],
    }
    workloads.create(ROLE, name, rules=[rule])
    subjects = [{"kind": "ServiceAccount", "name": name}]
    workloads.create(ROLE_BINDING, name, roleRef={"kind": "Role", "name": name}, subjects=subjects)
    return cluster.token(NAMESPACE, name)


def test_tools_are_called_and_listed_by_right_even_with_no_run(cluster, workloads, caller):
    def listed(token=None):
        reply = caller.request("GET", f"{ROUTES}/tools", token=token)
        return [tool["name"] for tool in reply.json()["items"] if "_price" in tool["name"]]

    def price(event):
        return caller.request("POST", f"{ROUTES}/functions/east:invoke?tool=price", json=event)

    token = token_to_call(cluster, workloads, "west")
    with Client(context=cluster.context, namespace=NAMESPACE) as client:
        try:
            for name in ("east", "west"):
                client.deploy(name, EXAMPLES / "shop.py")
            assert price({"order": "A1"}).json()["output"] == 1999
            refused = price({"order": 1})
            assert (refused.status_code, refused.json()["executed"]) == (422, "no")
            assert refused.json()["code"] == "InvalidInput"

            client.deploy("west", EXAMPLES / "shop.py", replicas=0)
            until(lambda: listed() == ["east_price", "west_price"])
            assert listed(token) == ["west_price"]
            other = caller.request("GET", f"{ROUTES}/functions/east/tools", token=token)
            assert other.status_code == 403
            refund = client.tools("west")[1]["inputSchema"]
            assert list(refund["properties"]) == ["order", "cents", "reason"]
        finally:
            cluster.kubectl("delete", "-n", NAMESPACE, "functions", "--all", "--wait=false")
