"""The requirements of an isolated Run, whose installing must run none of their code."""

from packaging.requirements import InvalidRequirement, Requirement

from warmrun.formats.dependencies.inputs import lines_of, strings
from warmrun.formats.dependencies.requirements import Format, Requirements, script_metadata
from warmrun_api.errors import InvalidRequest

_ARCHIVES = (".whl", ".zip", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst")


def named_packages(requirements: Requirements) -> list[str]:
    """Its lines, each a package of an index. A path, URL or option could bring a build with it."""
    if requirements.format is Format.SCRIPT:
        lines = list(strings(script_metadata(requirements.file)["dependencies"]))
    elif requirements.format is Format.LIST:
        lines = lines_of(requirements.file)
    else:
        raise InvalidRequest(
            f"an isolated Run cannot install from {requirements.name}. List its packages in "
            "requirements.txt"
        )
    return [*map(_named, lines), *requirements.implied]


def _named(line: str) -> str:
    try:
        requirement = Requirement(line)
    except InvalidRequirement:
        requirement = None
    # uv takes a name with an archive's suffix for a file.
    if requirement is None or requirement.url or requirement.name.endswith(_ARCHIVES):
        raise InvalidRequest(
            f"an isolated Run gets only wheels from an index, and {line!r} does not name a "
            "package there. Install it from inside, with the network on"
        )
    return str(requirement)
