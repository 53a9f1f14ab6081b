"""Gets the token or the client certificate of a kubeconfig's user."""

import asyncio
import base64
import json
import os
import ssl
import subprocess
import tempfile
import time
from dataclasses import dataclass, replace
from datetime import datetime
from math import inf

import aiohttp

from warmrun.sdk.connect import oidc
from warmrun.sdk.connect.kubeconfig import Context, Entry
from warmrun_api.errors import InvalidRequest, Unauthenticated
from warmrun_api.exchange.replies import Document

# Another program may rewrite the kubeconfig, or the files that it names.
_REREAD_SECONDS = 60


@dataclass(frozen=True, repr=False)
class Credentials:
    token: str = ""
    certificate: str = ""
    key: str = ""
    # When to get new ones, in Unix time.
    expiry: float = inf

    def add_to(self, tls: ssl.SSLContext) -> None:
        if self.certificate:
            with tempfile.NamedTemporaryFile("w") as file:  # ssl reads a key only from a file.
                file.write(f"{self.certificate}\n{self.key}")
                file.flush()
                tls.load_cert_chain(file.name)


async def credentials_of(context: Context, http: aiohttp.ClientSession) -> Credentials:
    user = context.user
    written = Credentials(
        user.path("tokenFile").read_text().strip() if user.get("tokenFile") else user.get("token"),
        user.pem("client-certificate"),
        user.pem("client-key"),
        time.time() + _REREAD_SECONDS,
    )
    if provider := user.within("auth-provider").get("name"):
        return replace(written, token=await _token_from(provider, user, http))
    if user.get("exec", dict) and not (written.token or written.certificate):
        return await _run_plugin(user.within("exec"), context.cluster)
    return written


async def _token_from(provider: str, user: Entry, http: aiohttp.ClientSession) -> str:
    if provider == "oidc":
        return await oidc.id_token(user, http, valid_for=_REREAD_SECONDS)
    if provider == "gcp":
        return await _google_token(user.within("auth-provider").within("config"))
    raise InvalidRequest(f"the auth-provider {provider} is not supported. Use its exec plugin.")


async def _google_token(config: Entry) -> str:
    # These take a second to import.
    from kubernetes_asyncio.config import ConfigException, google_auth
    from kubernetes_asyncio.config.kube_config import ConfigNode

    expiry = _unix_time(config.get("expiry"))
    if config.get("access-token") and expiry > time.time() + _REREAD_SECONDS:
        return str(config.get("access-token"))
    try:
        return str(
            (await google_auth.google_auth_credentials(ConfigNode("gcp", config.fields))).token
        )
    except ConfigException as error:
        raise Unauthenticated(f"the auth-provider gcp failed: {error}") from error


async def _run_plugin(plugin: Entry, cluster: Entry) -> Credentials:
    """The plugin has the user's stderr, and their terminal if any, so that it can ask them."""
    name, mode = plugin.get("command"), plugin.get("interactiveMode")
    interactive = mode != "Never" and os.isatty(0)
    if mode == "Always" and not interactive:
        raise Unauthenticated(f"the plugin {name} needs a terminal, and standard input is not one")
    spec: Document = {"interactive": interactive}
    if plugin.get("provideClusterInfo", bool):
        spec["cluster"] = _cluster_info(cluster)
    request = {"apiVersion": plugin.get("apiVersion"), "kind": "ExecCredential", "spec": spec}
    variables = {each["name"]: str(each.get("value", "")) for each in plugin.get("env", list)}
    try:
        process = await asyncio.create_subprocess_exec(
            plugin.path("command") if os.sep in name else name,
            *map(str, plugin.get("args", list)),
            env=os.environ | variables | {"KUBERNETES_EXEC_INFO": json.dumps(request)},
            stdin=None if interactive else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
        )
    except OSError as error:
        hint = " ".join(plugin.get("installHint").split())
        raise Unauthenticated(
            f"the plugin {name} cannot run: {error.strerror}. {hint}".strip()
        ) from error
    output, _ = await process.communicate()
    if process.returncode:
        raise Unauthenticated(f"the plugin {name} failed with exit code {process.returncode}")
    return _printed_by(name, output)


def _printed_by(plugin: str, output: bytes) -> Credentials:
    problem = f"the plugin {plugin} printed no ExecCredential with a token or a certificate"
    try:
        status = json.loads(output)["status"]
        fields = ("token", "clientCertificateData", "clientKeyData")
        token, certificate, key = (status.get(field) or "" for field in fields)
        expiry = _unix_time(status.get("expirationTimestamp"))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise Unauthenticated(problem) from error
    if not (token or certificate):
        raise Unauthenticated(problem)
    return Credentials(token, certificate, key, expiry)


def _cluster_info(cluster: Entry) -> Document:
    shared = ("server", "tls-server-name", "insecure-skip-tls-verify", "proxy-url")
    extensions = {each["name"]: each.get("extension") for each in cluster.get("extensions", list)}
    authority = base64.b64encode(cluster.pem("certificate-authority").encode()).decode()
    return {
        **{field: cluster.fields[field] for field in shared if cluster.fields.get(field)},
        **({"certificate-authority-data": authority} if authority else {}),
        "config": extensions.get("client.authentication.k8s.io/exec"),
    }


def _unix_time(timestamp: str | None) -> float:
    return datetime.fromisoformat(timestamp).timestamp() if timestamp else inf
