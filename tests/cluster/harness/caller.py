"""Calls through the gateway."""

import itertools
import socket
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import httpx

from tests.cluster.harness.release import HOME, NAMESPACE
from warmrun.store.kinds import SERVICE
from warmrun_api import names


class Caller:
    """Trusts what the namespace's ConfigMap names, and checks the gateway's in-cluster name."""

    def __init__(self, address, connection, token):
        self.address, self._connection = address, connection
        self.host = urlsplit(connection[names.CONNECTION_URL_KEY]).hostname
        self.trust = ssl.create_default_context(cadata=connection[names.CONNECTION_CA_KEY])
        self.token = token
        self._http = httpx.Client(
            base_url="https://{}:{}".format(*address), verify=self.trust, timeout=120
        )

    def close(self):
        self._http.close()

    def connect(self):
        """A TLS connection of its own."""
        return self.trust.wrap_socket(
            socket.create_connection(self.address), server_hostname=self.host
        )

    def request(self, method, path, *, token=None, headers=(), stream=False, **options):
        request = self._http.build_request(
            method,
            path,
            headers={"Authorization": f"Bearer {token or self.token}", **dict(headers)},
            extensions={"sni_hostname": self.host},
            **options,
        )
        return self._http.send(request, stream=stream)

    def call(self, target, body=None, **options):
        """Calls a Function or a Run, given as its document, at its endpoint."""
        path = urlsplit(target["status"]["endpoint"]["url"]).path
        return self.request("POST", path, json=body, **options)

    def output(self, target, body=None, **options):
        response = self.call(target, body, **options)
        assert response.status_code == 200, response.text
        return response.json()["output"]

    @contextmanager
    def steadily(self, target, callers=16, pause=0.1, most=20_000):
        """Keeps calling. Each call's input is a new number, and maps to its reply in the result."""
        replies, numbers, stop = {}, itertools.count(), threading.Event()

        def keep_calling():
            # In a shared pool some connections lie idle, and could be closed just as they are used.
            with closing(Caller(self.address, self._connection, self.token)) as own:
                while not stop.wait(pause) and (number := next(numbers)) < most:
                    replies[number] = own.call(target, number)

        with ThreadPoolExecutor(callers) as threads:
            running = [threads.submit(keep_calling) for _ in range(callers)]
            try:
                yield replies
            finally:
                stop.set()
            for each in running:
                each.result()


@contextmanager
def calling(release, account=names.CALLER_ROLE, pod=None, namespace=NAMESPACE):
    """A caller with a ServiceAccount's token, through the Service or at one gateway's Pod."""
    cluster = release.cluster
    if pod:
        place = pod, pod["spec"]["containers"][0]["ports"][0]["containerPort"]
    else:
        place = cluster.get(SERVICE, HOME, names.GATEWAY_SERVICE), 443
    with cluster.reach(*place) as address:
        caller = Caller(address, release.connection(namespace), cluster.token(namespace, account))
        try:
            yield caller
        finally:
            caller.close()


def failures(replies):
    return [reply.text for reply in list(replies.values()) if reply.status_code != 200]
