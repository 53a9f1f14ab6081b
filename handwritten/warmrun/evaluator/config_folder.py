"""FunctionConfigs in the files of the functions folder."""

from pathlib import Path

from warmrun.formats.documents import read_text
from warmrun.formats.yaml_documents import parse_documents
from warmrun_api.errors import InvalidRequest
from warmrun_api.models import FunctionConfig
from warmrun_api.resources import FUNCTION_CONFIG
from warmrun_api.validators import validate, with_defaults

_SUFFIXES = (".yaml", ".yml", ".json")


def read_configs(folder: Path) -> list[FunctionConfig]:
    """In the order of the files' names. Objects of other kinds are passed over."""
    try:
        paths = sorted(path for path in folder.iterdir() if path.suffix.lower() in _SUFFIXES)
    except OSError as error:
        raise InvalidRequest(f"{folder}: {error.strerror}") from None
    configs = []
    for path in paths:
        if path.name.startswith(".") or not path.is_file():
            continue
        for document in parse_documents(read_text(path), str(path)):
            if isinstance(document, dict) and document.get("kind") == FUNCTION_CONFIG.name:
                try:
                    validate(FUNCTION_CONFIG.name, document)
                except InvalidRequest as error:
                    raise InvalidRequest(f"{path}: {error.detail}") from None
                configs.append(
                    FunctionConfig.model_validate(with_defaults(FUNCTION_CONFIG.name, document))
                )
    return configs
