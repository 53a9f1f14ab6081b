"""Makes a request that really succeeds, for any route, from the contract's own examples."""

import json
import uuid
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

from tests.support.openapi import checked_values, operation_of, parameters_of

NAMESPACE = "default"
INVOCATION_ID = "X-Kruntime-Invocation-ID"
STREAM = "stream"
HANDLER = f"""
print("a line for the logs")
def handler(event):
    return (n for n in range(2)) if event == {STREAM!r} else event
"""


class RealRequests(ExitStack):
    """Makes the objects that the routes need, and deletes them at the end."""

    def __init__(self, server, ask):
        super().__init__()
        self._server, self._ask = server, ask
        self._shared = {}

    def send(self, route, stream=None):
        """Gives the reply's checked values. `stream` is the media type of a stream to ask for."""
        method, path = route.split()
        parameters = parameters_of(route)
        header = {INVOCATION_ID: "contract-1"} if INVOCATION_ID in parameters else {}
        query = {"watch": "true", "timeoutSeconds": 1} if stream and "watch" in parameters else {}
        if query:
            self._existing(path)  # so that the watch has something to tell
        place = self._place(path, is_consumed=method == "DELETE")
        body = STREAM if stream else self._body(route)
        reply = self._ask(
            route,
            path=place,
            header=header | ({"Accept": stream} if stream else {}),
            query=query,
            content=json.dumps(body) if "requestBody" in operation_of(route) else None,
        )
        assert reply.is_success, reply.text
        if method == "POST" and operation_of(f"DELETE {path}/{{name}}"):
            self._delete_later(f"{path}/{{name}}", body["metadata"]["name"])
        assert not stream or reply.headers["content-type"].startswith(stream)
        values = checked_values(route, reply.status_code, reply.headers, reply.text)
        if header:
            assert reply.headers[INVOCATION_ID] == values[-1]["invocationId"] == "contract-1"
        return values

    def _place(self, path, is_consumed):
        place = {"namespace": NAMESPACE}
        if "{uid}" in path:
            run = self._server.api.get_run(NAMESPACE, self._existing(_under_namespace("runs")))
            return place | {"runtime": run.spec.runtime, "uid": run.metadata.uid}
        if "{name}" in path:
            collection = path.partition("/{name}")[0]
            place["name"] = (self._new if is_consumed else self._existing)(collection)
        if path.endswith(":rollback"):
            self._redeploy(place["name"])
        if "{callId}" in path:
            place["callId"] = self._ended_call(place["name"])
        return place

    def _redeploy(self, function):
        change = {"spec": {"env": [{"name": "DEPLOY", "value": _fresh_name()}]}}
        self._server.api.patch_function(NAMESPACE, function, change)
        self._server.client.wait(function)

    def _ended_call(self, function):
        api = self._server.api
        call = api.spawn_function(NAMESPACE, function, start_time=_tomorrow())
        return api.cancel_call(NAMESPACE, function, call.id).id

    def _existing(self, collection):
        if collection not in self._shared:
            self._shared[collection] = self._new(collection)
        return self._shared[collection]

    def _new(self, collection):
        """The name of an object there: a new one, if a route makes such objects."""
        member = f"{collection}/{{name}}"
        if operation_of(f"PUT {member}"):
            name, body = _fresh_name(), self._body(f"PUT {member}")
            place = {"namespace": NAMESPACE, "name": name}
            self._ask(f"PUT {member}", path=place, content=json.dumps(body)).raise_for_status()
        elif operation_of(f"POST {collection}"):
            body = self._body(f"POST {collection}")
            name, place = body["metadata"]["name"], {"namespace": NAMESPACE}
            self._ask(f"POST {collection}", path=place, content=json.dumps(body)).raise_for_status()
            if "source" in body["spec"]:
                self._server.client.wait(f"{body['kind'].lower()}/{name}")
        elif collection == _under_namespace("revisions"):
            name = self._existing(_under_namespace("functions"))
            return f"{name}-{self._server.client.get(name).status.revision}"
        else:
            return self.send(f"GET {collection}")[0]["items"][0]["metadata"]["name"]
        self._delete_later(member, name)
        return name

    def _delete_later(self, member, name):
        self.callback(self._ask, f"DELETE {member}", path={"namespace": NAMESPACE, "name": name})

    def _body(self, route):
        content = operation_of(route).get("requestBody", {}).get("content", {})
        body = json.loads(json.dumps(content.get("application/json", {}).get("example", {})))
        if "kind" in body:
            body["metadata"]["name"] = _fresh_name()
            if "source" in body["spec"]:
                body["spec"]["source"]["inline"] = HANDLER
        return body


def _under_namespace(plural):
    return f"/v1/namespaces/{{namespace}}/{plural}"


def _tomorrow():
    return (datetime.now(UTC) + timedelta(days=1)).isoformat()


def _fresh_name():
    return f"contract-{uuid.uuid4().hex[:8]}"
