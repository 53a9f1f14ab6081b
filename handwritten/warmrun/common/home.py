"""The folder where `krt dev` keeps its state, and the file that tells clients how to connect."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path

CONNECTION_FILE = "connection.json"


def krt_home() -> Path:
    """`$KRT_HOME`, or else warmrun's folder among the user's data. It may not exist yet."""
    if named := os.environ.get("KRT_HOME"):
        return Path(named).expanduser().absolute()
    import platformdirs  # Slow to import, and every `krt invoke` comes through here.

    return platformdirs.user_data_path("warmrun")


@dataclass(frozen=True, slots=True)
class Connection:
    """How to reach the local server."""

    url: str
    token: str = field(repr=False)
    ca_file: Path
    public_url: str = ""

    def save(self, home: Path) -> None:
        """Writes the file so that only its owner can read it, and nobody sees half of it."""
        document = {
            "url": self.url,
            "token": self.token,
            "caFile": str(self.ca_file),
            "publicUrl": self.public_url,
        }
        draft = home / f"{CONNECTION_FILE}.draft"
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600, exist_ok=False)
        draft.write_text(json.dumps(document, indent=2) + "\n")
        draft.replace(home / CONNECTION_FILE)

    @classmethod
    def load(cls, home: Path) -> "Connection":
        """Raises `FileNotFoundError` if there is no file, and `ValueError` if it is damaged."""
        path = home / CONNECTION_FILE
        try:
            document = json.loads(path.read_bytes())
            url, token, ca_file = document["url"], document["token"], Path(document["caFile"])
            return cls(url, token, ca_file, document.get("publicUrl", ""))
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"{path} is damaged. Start `krt dev` to write it again.") from error
