"""The variables of a Function or task: plain ones, and those of a `.env` file, kept in a Secret."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from warmrun.sdk.objects import Objects
from warmrun.sdk.packaging.env_files import read_env_file
from warmrun.sdk.packaging.sources import Location
from warmrun.sdk.releases import kept_variables
from warmrun_api import names
from warmrun_api.errors import Conflict, Forbidden, NotFound
from warmrun_api.exchange.replies import Document
from warmrun_api.models import Function, Run, Values


@dataclass(frozen=True, slots=True)
class Environment:
    secret_name: str
    plain: Mapping[str, str]
    secret: Mapping[str, str] = field(repr=False)

    @classmethod
    def of(cls, owner: str, env: Mapping[str, str] | None, file: Location | None) -> "Environment":
        """A plain variable wins over the file's."""
        plain = dict(env or {})
        in_file = read_env_file(file) if file else {}
        secret = {name: value for name, value in in_file.items() if name not in plain}
        return cls(owner + names.ENV_SECRET_SUFFIX, plain, secret)

    def variables(self) -> list[Document]:
        plain: list[Document] = [{"name": name, "value": text} for name, text in self.plain.items()]
        return plain + [
            {"name": name, "valueFrom": {"secretKeyRef": {"name": self.secret_name, "key": name}}}
            for name in sorted(self.secret)
        ]

    def store(self, objects: Objects, runtimes: list[str], *, for_canary: bool = False) -> str:
        """Returns the Secret's version, which is empty if no Secret is needed."""
        if not self.secret:
            return ""
        values = Values(
            runtimes=sorted(set(runtimes)), values=dict(self.secret), add_only=for_canary or None
        )
        try:
            return objects.api.put_secret(objects.namespace, self.secret_name, values).version
        except Conflict as error:
            if not for_canary:
                raise
            raise Conflict(
                f"{error.detail}. A canary shares the values of its env file with the stable "
                "revision. Deploy the new values first, or give them new names."
            ) from None


def uses_env_secret(objects: Objects, owner: Function | Run) -> bool:
    """Whether it reads the Secret that an env file became, or has a kept revision that does."""
    variables = kept_variables(objects, owner) if isinstance(owner, Function) else owner.spec.env
    references = (each.value_from.secret_key_ref for each in variables if each.value_from)
    name = owner.metadata.name + names.ENV_SECRET_SUFFIX
    return any(reference and reference.name == name for reference in references)


def delete_env_secret(objects: Objects, owner: str) -> None:
    with suppress(NotFound, Forbidden):
        objects.api.delete_secret(objects.namespace, owner + names.ENV_SECRET_SUFFIX)


def delete_secret_of(objects: Objects, owner: Function | Run) -> None:
    """Deletes the Secret that an env file became, and no other."""
    if uses_env_secret(objects, owner):
        delete_env_secret(objects, owner.metadata.name)
