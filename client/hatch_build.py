"""Takes the packages from outside this folder, where hatchling's own filters do not apply."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SharedPackages(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise ValueError("warmrun-client cannot be editable. `warmrun` itself can.")
        here = Path(self.root)
        # A source distribution carries the packages, side by side.
        unpacked = (here / "PKG-INFO").exists()
        for path in map(Path, self.config["packages"]):
            package = here / path.name if unpacked else here.parent / path
            for part in package.iterdir():
                name = f"{package.name}/{part.name}"
                if name not in self.config["leave-out"] and part.name != "__pycache__":
                    build_data["force_include"][str(part)] = name
