"""The input and output of a KRM function, and the resources in it."""

from typing import NamedTuple

from warmrun.evaluator.yamltext.document import Document
from warmrun.formats.yaml_values import Data, dig, is_null, text_of
from warmrun_api.errors import InvalidRequest


class Resource(NamedTuple):
    """Reads the fields that every Kubernetes object has. What is absent is an empty string."""

    data: dict[str, Data]

    def text(self, *keys: str) -> str:
        return text_of(dig(self.data, *keys))

    @property
    def api_version(self) -> str:
        return self.text("apiVersion")

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]

    @property
    def kind(self) -> str:
        return self.text("kind")

    @property
    def name(self) -> str:
        return self.text("metadata", "name")

    @property
    def namespace(self) -> str:
        return self.text("metadata", "namespace")

    def annotation(self, key: str) -> str:
        return self.text("metadata", "annotations", key)

    def __str__(self) -> str:
        return "/".join(filter(None, [self.kind, self.namespace, self.name]))


class Result(NamedTuple):
    severity: str
    place: str
    message: str

    @classmethod
    def of(cls, result: Resource) -> "Result":
        reference = [result.text("resourceRef", key) for key in ("kind", "namespace", "name")]
        subject = "/".join(filter(None, reference))
        place = [result.text("file", "path"), subject, result.text("field", "path")]
        # The KRM specification makes `error` the default.
        severity = result.text("severity") or "error"
        return cls(severity, " ".join(filter(None, place)), result.text("message"))

    @property
    def is_error(self) -> bool:
        return self.severity == "error"

    def __str__(self) -> str:
        return ": ".join(filter(None, self))


class ResourceList:
    """Raises `InvalidRequest` for any other text. What is not changed keeps its formatting."""

    def __init__(self, text: str, origin: str = "the ResourceList") -> None:
        self._document = Document(text, origin)
        self.data: dict[str, Data] = self._document.data
        if (kind := text_of(dig(self.data, "kind"))) != "ResourceList":
            found = f"the kind {kind[:100]!r}" if kind else "no kind"
            raise InvalidRequest(
                f"{origin} has {found}, not ResourceList. Put the resources under `items` of an "
                "object with `apiVersion: config.kubernetes.io/v1` and `kind: ResourceList`."
            )
        for field in ("items", "results"):
            if not is_null(value := self.data.get(field)) and not is_list_of_maps(value):
                raise InvalidRequest(f"{origin}: `{field}` must be a list of objects")

    @property
    def items(self) -> list[Resource]:
        return [Resource(item) for item in self._list("items")]

    @property
    def config(self) -> Resource:
        config = self.data.get("functionConfig")
        return Resource(config if isinstance(config, dict) else {})

    def report(self, severity: str, message: str) -> None:
        self.data["results"] = self._list("results")
        self.data["results"].append({"message": message, "severity": severity})

    @property
    def results(self) -> list[Result]:
        return [Result.of(Resource(result)) for result in self._list("results")]

    def text(self) -> str:
        return self._document.text()

    def _list(self, field: str) -> list[Data]:
        value = self.data.get(field)
        return value if isinstance(value, list) else []


def is_list_of_maps(data: Data) -> bool:
    return isinstance(data, list) and all(isinstance(item, dict) for item in data)
