"""Which Functions the public listener may serve, and where."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self
from urllib.parse import urlsplit

from warmrun_api.settings import PublicSettings

# A Function's namespace and name.
App = tuple[str, str]


@dataclass(frozen=True)
class PublicSite:
    """An app with a host of its own is served only there, and no other app is."""

    url: str = ""
    namespaces: frozenset[str] = frozenset()
    hosts: dict[str, App] = field(default_factory=dict)

    @classmethod
    def of(cls, settings: PublicSettings) -> Self:
        hosts = {}
        for entry in settings.hosts or ():
            host, _, app = entry.partition("=")
            namespace, _, name = app.partition("/")
            hosts[host.lower()] = namespace, name
        return cls(settings.url.rstrip("/"), frozenset(settings.namespaces or ()), hosts)

    def url_of(self, app: App) -> str | None:
        if app[0] not in self.namespaces:
            return None
        if host := self._host_of.get(app):
            shared = urlsplit(self.url)
            return f"{shared.scheme}://{host}{f':{shared.port}' if shared.port else ''}/"
        return f"{self.url}/{app[0]}/{app[1]}/"

    def find(self, host: str, path: str) -> tuple[App, str] | None:
        """The app that a request is for, and the start of the path that leads to it."""
        if app := self.hosts.get(host.partition(":")[0].removesuffix(".").lower()):
            root_path = ""
        else:
            _, namespace, name, *_ = f"{path}//".split("/", 3)
            app, root_path = (namespace, name), f"/{namespace}/{name}"
            if app in self._host_of:
                return None
        return (app, root_path) if app[0] in self.namespaces else None

    @cached_property
    def _host_of(self) -> dict[App, str]:
        return {app: host for host, app in reversed(self.hosts.items())}
