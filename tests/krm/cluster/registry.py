"""Debian's docker-registry on the test cluster's node, behind token authentication."""

import base64
import hashlib
import io
import json
import shutil
import subprocess
import tarfile
import threading
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import httpx
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from tests.support.waiting import eventually
from warmrun.evaluator.pods.registry import ARCHITECTURE

PORT, TOKEN_PORT = 5000, 5001
# The node pulls from localhost over plain HTTP. Pods reach the same registry at the node's address.
HOST = f"localhost:{PORT}"
LOGIN = base64.b64encode(b"puller:secret").decode()
_NAME = "test-registry"
_OCI = "application/vnd.oci.image"


class _Issuer:
    """Lets anyone at `public/...`, and the one login at everything."""

    def __init__(self):
        self._key = rsa.generate_private_key(65537, 2048)
        name = x509.Name.from_rfc4514_string(f"CN={_NAME}")
        now, day = datetime.now(UTC), timedelta(days=1)
        builder = x509.CertificateBuilder(
            name, name, self._key.public_key(), 1, now - day, now + day
        )
        builder = builder.add_extension(x509.BasicConstraints(True, None), critical=True)
        self.certificate = builder.sign(self._key, hashes.SHA256())

    def token(self, repositories):
        der = self.certificate.public_bytes(serialization.Encoding.DER)
        header = {"typ": "JWT", "alg": "RS256", "x5c": [base64.b64encode(der).decode()]}
        access = [
            {"type": "repository", "name": n, "actions": ["pull", "push"]} for n in repositories
        ]
        claims = {"iss": _NAME, "aud": _NAME, "exp": int(time.time()) + 3600, "access": access}
        signed = b".".join(_url_safe(json.dumps(part).encode()) for part in (header, claims))
        signature = self._key.sign(signed, padding.PKCS1v15(), hashes.SHA256())
        return (signed + b"." + _url_safe(signature)).decode()

    def server(self, address):
        issuer = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                scopes = parse_qs(urlsplit(self.path).query).get("scope", [])
                known = self.headers["Authorization"] == f"Basic {LOGIN}"
                asked = [scope.split(":")[1] for scope in scopes]
                token = issuer.token(name for name in asked if known or name.startswith("public/"))
                self.send_response(200)
                self.end_headers()
                self.wfile.write(json.dumps({"token": token}).encode())

            def log_message(self, *_):
                pass

            def do_POST(self):
                self.send_error(404)  # containerd then asks again with GET

        return ThreadingHTTPServer((address, TOKEN_PORT), Handler)


class Registry:
    def __init__(self, node_address, issuer, log):
        self.url = f"http://{node_address}:{PORT}"
        self._issuer, self._log = issuer, log

    def push(self, repository, tag, program, entrypoint):
        """A multi-platform image whose only file is a static busybox, called `program`."""
        archive = io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w", dereference=True) as tar:
            tar.add(shutil.which("busybox"), program)
        headers = {"Authorization": f"Bearer {self._issuer.token([repository])}"}
        with httpx.Client(base_url=f"{self.url}/v2/{repository}", headers=headers) as http:
            layer = _upload(http, f"{_OCI}.layer.v1.tar", archive.getvalue())
            manifests = [
                _platform(http, "s390x", layer, ["/wrong-platform"]),
                _platform(http, ARCHITECTURE, layer, entrypoint),
            ]
            _put_manifest(http, f"{_OCI}.index.v1+json", {"manifests": manifests}, tag)
        return f"{HOST}/{repository}:{tag}"

    def lookups(self, repository):
        """How many requests the evaluator has made about a repository."""
        lines = self._log.read_text().splitlines()
        return sum(f"GET /v2/{repository}/" in line and "httpx" in line for line in lines)

    def is_up(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/v2/").status_code == 401


@contextmanager
def running_registry(folder, node_address):
    issuer, roots, log = _Issuer(), folder / "issuer.pem", folder / "registry.log"
    roots.write_bytes(issuer.certificate.public_bytes(serialization.Encoding.PEM))
    realm = f"http://{node_address}:{TOKEN_PORT}/token"
    config = {
        "version": 0.1,
        "storage": {"filesystem": {"rootdirectory": str(folder / "storage")}},
        "http": {"addr": f":{PORT}"},
        "auth": {
            "token": {
                "realm": realm,
                "service": _NAME,
                "issuer": _NAME,
                "rootcertbundle": str(roots),
            }
        },
    }
    (folder / "registry.json").write_text(json.dumps(config))
    command = ["docker-registry", "serve", folder / "registry.json"]
    with (
        issuer.server(node_address) as tokens,
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL) as process,
    ):
        threading.Thread(target=tokens.serve_forever).start()
        try:
            registry = Registry(node_address, issuer, log)
            eventually(registry.is_up)
            yield registry
        finally:
            process.terminate()
            tokens.shutdown()


def _platform(http, architecture, layer, entrypoint):
    platform = {"os": "linux", "architecture": architecture}
    root = {"type": "layers", "diff_ids": [layer["digest"]]}
    config = platform | {"config": {"Entrypoint": entrypoint}, "rootfs": root}
    uploaded = _upload(http, f"{_OCI}.config.v1+json", json.dumps(config).encode())
    manifest = {"config": uploaded, "layers": [layer]}
    return _put_manifest(http, f"{_OCI}.manifest.v1+json", manifest) | {"platform": platform}


def _upload(http, media_type, content):
    descriptor = _descriptor(media_type, content)
    location = http.post("/blobs/uploads/").raise_for_status().headers["location"]
    http.put(f"{location}&digest={descriptor['digest']}", content=content).raise_for_status()
    return descriptor


def _put_manifest(http, media_type, fields, tag=None):
    content = json.dumps({"schemaVersion": 2, "mediaType": media_type, **fields}).encode()
    descriptor = _descriptor(media_type, content)
    path = f"/manifests/{tag or descriptor['digest']}"
    http.put(path, content=content, headers={"Content-Type": media_type}).raise_for_status()
    return descriptor


def _descriptor(media_type, content):
    digest = f"sha256:{hashlib.sha256(content).hexdigest()}"
    return {"mediaType": media_type, "digest": digest, "size": len(content)}


def _url_safe(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=")
