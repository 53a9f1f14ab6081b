"""Functions that call each other on a cluster: the Runtime's grant, RBAC, and one trace."""

import os
from contextlib import contextmanager

from tests.cluster.harness.caller import calling
from tests.cluster.harness.cluster import until
from tests.cluster.harness.plain_pods import plain_pod
from tests.cluster.harness.release import HOME, NAMESPACE
from warmrun.control.runtimes.parts import ROLE_BINDING
from warmrun.store.kinds import POD, ROLE
from warmrun_api import names

OUTER = """
import warmrun

def handler(event, context):
    try:
        return context.invoke(event, {"n": 1})
    except warmrun.InvokeError as error:
        return [error.code, error.executed, error.detail]
"""
# Prints each span's trace, ID, parent and step.
COLLECTOR = """
from http.server import BaseHTTPRequestHandler, HTTPServer
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        for resource in ExportTraceServiceRequest.FromString(body).resource_spans:
            for span in resource.scope_spans[0].spans:
                ids = span.trace_id, span.span_id, span.parent_span_id
                print(*(each.hex() or "-" for each in ids), span.name, flush=True)
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass

HTTPServer(("", 4318), Handler).serve_forever()
"""
ENDPOINT = "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"


def name_of(document):
    return document["metadata"]["name"]


def allow_to_call(workloads, runtime, function):
    rule = {
        "apiGroups": ["kruntimes.io"],
        "resources": ["functions/invoke"],
        "verbs": ["create"],
        "resourceNames": [function],
    }
    role = name_of(workloads.create(ROLE, rules=[rule]))
    subjects = [{"kind": "ServiceAccount", "name": names.RUNTIME_PREFIX + runtime}]
    workloads.create(ROLE_BINDING, roleRef={"kind": "Role", "name": role}, subjects=subjects)


@contextmanager
def tracing_gateway(release, url):
    def set_env(change):
        gateway = ("-n", HOME, f"deployment/{names.GATEWAY_SERVICE}")
        before = set(map(name_of, release.pods("gateway")))
        release.cluster.kubectl("set", "env", *gateway, change)
        release.cluster.kubectl("rollout", "status", *gateway, "--timeout=120s")
        # An old Pod goes on answering for a moment after it is no longer ready.
        until(lambda: before.isdisjoint(map(name_of, release.cluster.list(POD, HOME))))

    set_env(f"{ENDPOINT}={url}")
    try:
        yield
    finally:
        set_env(f"{ENDPOINT}-")


def test_a_call_needs_the_grant_and_the_right_and_joins_the_trace(cluster, release, workloads):
    trace = os.urandom(16).hex()
    with plain_pod(release, COLLECTOR) as collector:
        url = f"http://{collector['status']['podIP']}:4318/v1/traces"
        env = [{"name": ENDPOINT, "value": url}]
        runtime = workloads.runtime({"env": env}, hostCapabilities=["invoke"])
        inner = name_of(workloads.function(runtime=runtime))
        allow_to_call(workloads, runtime, inner)
        granted, ungranted = workloads.function(OUTER, runtime=runtime), workloads.function(OUTER)

        def spans():
            lines = [
                line.split(maxsplit=3) for line in cluster.logs(collector, "main").splitlines()
            ]
            return [line[1:] for line in lines if line[0] == trace]

        with tracing_gateway(release, url), calling(release) as caller:
            header = {"traceparent": f"00-{trace}-{'1' * 16}-01"}
            assert caller.output(granted, inner, headers=header) == {"n": 1}

            code, executed, detail = caller.output(ungranted, inner)
            assert (code, executed) == ("Forbidden", "no")
            assert "hostCapabilities do not include invoke" in detail

            # The outer caller may call it, and that right is not passed on.
            code, executed, detail = caller.output(granted, other := name_of(ungranted))
            assert (code, executed) == ("Forbidden", "no")
            assert f"functions/invoke {other!r} in namespace {NAMESPACE!r}" in detail
            until(lambda: len(spans()) == 6)

        named = {span_id: name for span_id, _, name in spans()}
        parents = {name: named.get(parent, parent) for _, parent, name in spans()}
    outer = name_of(granted)
    assert parents[f"gateway {outer}"] == "1" * 16
    assert parents[f"handler {outer}"] == f"gateway {outer}"
    assert parents[f"gateway {inner}"] == f"handler {outer}"
    assert parents[f"queue {inner}"] == parents[f"handler {inner}"] == f"gateway {inner}"
