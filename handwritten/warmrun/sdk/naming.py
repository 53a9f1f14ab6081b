"""Makes up names for objects."""

import re
import secrets
from pathlib import Path

from warmrun.sdk.packaging import git
from warmrun.sdk.packaging.sources import Location

_STEM_CHARS = 50


def name_for(location: Location) -> str:
    """A valid name that resembles the file, folder or repository."""
    path = Path(location) if git.is_url(str(location)) else Path(location).resolve()
    words = re.findall(r"[a-z0-9]+", path.stem.lower())
    return "-".join(words)[:_STEM_CHARS].rstrip("-") or "main"


def unique(stem: str) -> str:
    return f"{stem}-{secrets.token_hex(4)}"
