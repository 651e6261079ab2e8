"""Let a clone in a folder such as C:\\Users\\Zoë be installed.

An install from a clone records the folder in a .pth file. Hatch writes that in UTF-8, and Python
3.11 on Windows reads it in the local code page. ASCII reads the same in both.
"""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AsciiPath(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable" and not self.root.isascii():
            record = Path(self.directory, "nearest.pth")
            record.write_text(f"import sys; sys.path.append({self.root!a})\n", "ascii")
            build_data["force_include_editable"] = {str(record): record.name}
            self.build_config.dev_mode_dirs[:] = ["/nowhere"]  # Hatch's own file must name a folder
