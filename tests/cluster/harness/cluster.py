"""The cluster of KUBECONFIG, as its administrator sees it."""

import base64
import json
import os
import re
import ssl
import subprocess
from collections import Counter
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.support.waiting import eventually
from warmrun.store.kinds import POD
from warmrun.store.kubernetes.api import ApiServer
from warmrun_api.resources import Kind

NAMESPACES = Kind("Namespace", "v1", "namespaces")
ADMIN = "warmrun-test-admin"
# Prints the child of the container's init process that has the lowest PID.
MAIN_PROCESS = "grep -lsP '^PPid:\\t1$' /proc/[0-9]*/status | cut -d/ -f3 | sort -n | head -1"


def until(condition, timeout=120, what=None):
    """As `eventually`, at a pace that spares the API server."""
    return eventually(condition, timeout, interval=0.2, what=what)


def run(*command, stdin=None, env=None):
    done = subprocess.run(
        list(map(str, command)), input=stdin, env=env, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}\n{done.stderr}"
    return done.stdout


def has_condition(document, name="Ready"):
    conditions = (document or {}).get("status", {}).get("conditions", [])
    return any(c["type"] == name and c["status"] == "True" for c in conditions)


class Cluster:
    """Reads go straight to the API server, since polling with kubectl would load the machine."""

    def __init__(self, folder):
        self.folder = folder
        config = json.loads(self.kubectl("config", "view", "--minify", "--flatten", "-o", "json"))
        self.context = config["current-context"]
        server = config["clusters"][0]["cluster"]
        self.url = server["server"]
        self.ca_file = folder / "cluster-ca.crt"
        self.ca_file.write_bytes(base64.b64decode(server["certificate-authority-data"]))
        self.token_file = folder / "admin-token"
        self.token_file.write_text(self._admin_token())
        trust = ssl.create_default_context(cafile=self.ca_file)
        trust.verify_flags &= ~ssl.VERIFY_X509_STRICT
        headers = {"Authorization": f"Bearer {self.token_file.read_text()}"}
        self.http = httpx.Client(base_url=self.url, verify=trust, headers=headers, timeout=60)

    def close(self):
        self.http.close()
        self.kubectl("delete", "-n", "kube-system", f"sa/{ADMIN}", f"clusterrolebinding/{ADMIN}")

    def api_server(self, token_file=None):
        """The product's own connection, by default as the administrator."""
        return ApiServer(self.url, self.ca_file, token_file or self.token_file)

    def kubectl(self, *arguments, stdin=None):
        return run("kubectl", *arguments, stdin=stdin)

    def ensure(self, *create_arguments):
        """As `kubectl create`, but the object may exist."""
        manifest = self.kubectl("create", *create_arguments, "--dry-run=client", "-o", "json")
        self.kubectl("apply", "-f", "-", stdin=manifest)

    def token(self, namespace, account, *options):
        return self.kubectl("create", "token", "-n", namespace, account, *options).strip()

    def create(self, kind, namespace, document):
        typed = {"apiVersion": kind.api_version, "kind": kind.name, **document}
        return _checked(self.http.post(_path(kind, namespace), json=typed))

    def get(self, kind, namespace, name):
        """The object, or None."""
        response = self.http.get(f"{_path(kind, namespace)}/{name}")
        return None if response.status_code == 404 else _checked(response)

    def list(self, kind, namespace, selector=""):
        query = {"labelSelector": selector}
        items = _checked(self.http.get(_path(kind, namespace), params=query))["items"]
        return [{"apiVersion": kind.api_version, "kind": kind.name, **item} for item in items]

    def patch(self, kind, namespace, name, patch):
        headers = {"Content-Type": "application/merge-patch+json"}
        path = f"{_path(kind, namespace)}/{name}"
        return _checked(self.http.patch(path, json=patch, headers=headers))

    def delete(self, kind, namespace, name, **options):
        response = self.http.request("DELETE", f"{_path(kind, namespace)}/{name}", json=options)
        if response.status_code != 404:
            _checked(response)

    def evict(self, pod):
        namespace, name = place_of(pod)
        eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name}}
        _checked(self.http.post(f"{_path(POD, namespace)}/{name}/eviction", json=eviction))

    def ready_pods(self, namespace, selector):
        pods = self.list(POD, namespace, selector)
        return [p for p in pods if has_condition(p) and "deletionTimestamp" not in p["metadata"]]

    def execute(self, pod, container, *command, stdin=None):
        namespace, name = place_of(pod)
        target = ["-i", "-n", namespace, name, "-c", container]
        return self.kubectl("exec", *target, "--", *command, stdin=stdin or "")

    def signal(self, pod, container, signal):
        """Sends a signal, such as STOP, to the container's program."""
        # In the background, so that the shell has ended before its container can.
        kill = f"(sleep 0.1; kill -{signal} $pid) &>/dev/null </dev/null &"
        self.execute(pod, container, "bash", "-c", f"pid=$({MAIN_PROCESS}); kill -0 $pid && {kill}")

    def freeze(self, pod, container):
        """Returns once the container's program is stopped. `signal(..., "CONT")` resumes it."""
        self.execute(pod, container, "bash", "-c", f"kill -STOP $({MAIN_PROCESS})")

    def logs(self, pod, container):
        namespace, name = place_of(pod)
        path = f"{_path(POD, namespace)}/{name}/log"
        return self.http.get(path, params={"container": container}).text

    def remount(self, pod):
        """Has the kubelet refresh the Pod's Secrets now, and not within a minute or two."""
        touched = {"metadata": {"annotations": {"touched": os.urandom(4).hex()}}}
        self.patch(POD, *place_of(pod), touched)

    @contextmanager
    def reach(self, document, port):
        """The host and port at which this process reaches a Pod's or a Service's port."""
        pod_ip = document["status"].get("podIP")
        if os.environ.get("ON_CLUSTER_NETWORK"):
            yield pod_ip or document["spec"]["clusterIP"], port
            return
        namespace, name = place_of(document)
        target = f"{'pod' if pod_ip else 'service'}/{name}"
        command = ["kubectl", "port-forward", "-n", namespace, target, f":{port}"]
        log = self.folder / f"forward-{os.urandom(4).hex()}"
        with log.open("w") as output, subprocess.Popen(command, stdout=output) as forward:
            try:
                found = until(lambda: re.search(r"127\.0\.0\.1:(\d+)", log.read_text()))
                yield "127.0.0.1", int(found[1])
            finally:
                forward.terminate()

    @property
    def address(self):
        url = urlsplit(self.url)
        return url.hostname, url.port or 443

    def requests_served(self):
        """What the API server has counted, by verb and resource, such as ("GET", "runs")."""
        lines = self.http.get("/metrics").text.splitlines(keepends=True)
        text = "".join(line for line in lines if line.startswith("apiserver_request_total"))
        counts = Counter()
        for family in text_string_to_metric_families(text):
            for _, labels, value, *_ in family.samples:
                resource = "/".join(filter(None, [labels["resource"], labels["subresource"]]))
                counts[labels["verb"], resource] += int(value)
        return counts

    def _admin_token(self):
        self.ensure("serviceaccount", "-n", "kube-system", ADMIN)
        rights = ["--clusterrole=cluster-admin", f"--serviceaccount=kube-system:{ADMIN}"]
        self.ensure("clusterrolebinding", ADMIN, *rights)
        return self.token("kube-system", ADMIN, "--duration=2h")


def place_of(document):
    return document["metadata"]["namespace"], document["metadata"]["name"]


def _path(kind, namespace):
    root = "apis" if kind.group else "api"
    scope = f"namespaces/{namespace}/" if namespace else ""
    return f"/{root}/{kind.api_version}/{scope}{kind.plural}"


def _checked(response):
    assert response.is_success, f"{response.request.method} {response.url}: {response.text}"
    return response.json()
