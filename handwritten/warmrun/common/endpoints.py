"""Where callers reach Runs and Functions."""

import base64
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from warmrun.common.public import PublicSite
from warmrun_api import routes
from warmrun_api.limits import CA_BUNDLE_BYTES
from warmrun_api.models import Endpoint, EndpointProtocol, Function, Run

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Endpoints:
    gateway_url: str
    # Asked each time, since a CA can be replaced. Empty where the issuer is a public one.
    ca_bundle: Callable[[], bytes]
    public: PublicSite = field(default_factory=PublicSite)

    def of_run(self, run: Run) -> Endpoint | None:
        meta = run.metadata
        return self._at(
            routes.INVOKE_RUN.path.format(
                namespace=meta.namespace, runtime=run.spec.runtime, uid=meta.uid
            )
        )

    def of_function(self, function: Function) -> Endpoint | None:
        meta = function.metadata
        return self._at(
            routes.INVOKE_FUNCTION.path.format(namespace=meta.namespace, name=meta.name)
        )

    def web_url(self, function: Function) -> str | None:
        meta = function.metadata
        path = routes.CALL_WEB_APP.path.format(namespace=meta.namespace, name=meta.name)
        return (
            f"{self.gateway_url}{path}/" if self.gateway_url and function.spec.interface else None
        )

    def public_url(self, function: Function) -> str | None:
        meta = function.metadata
        return self.public.url_of((meta.namespace, meta.name)) if function.spec.public else None

    def _at(self, path: str) -> Endpoint | None:
        if not self.gateway_url:
            return None
        return Endpoint(
            protocol=EndpointProtocol.HTTPS,
            url=self.gateway_url + path,
            ca_bundle=_for_status(self.ca_bundle()),
        )


@lru_cache(maxsize=1)
def _for_status(pem: bytes) -> str | None:
    """Leaves out a bundle that is too long, since a status with it could not be written at all."""
    if len(pem) > CA_BUNDLE_BYTES:
        log.warning(
            "Endpoints get no CA bundle: it has %d bytes, and the limit is %d",
            len(pem),
            CA_BUNDLE_BYTES,
        )
        return None
    return base64.b64encode(pem).decode() or None
