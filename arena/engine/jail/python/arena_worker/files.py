"""The files of a bot's package."""

import os
from typing import Optional


class BotFiles:
    def __init__(self, folder: str, paths: list[str], main_file: int) -> None:
        self.folder = folder
        self.places = {
            os.path.join(folder, path): place
            for place, path in enumerate(paths)
            if path.lower().endswith(".py")
        }
        self.main = os.path.join(folder, paths[main_file])
        # A lone file needs no name. Under one such as random.py, it would hide a standard module.
        is_alone = len(self.places) == 1
        self.main_name = "bot" if is_alone else os.path.basename(self.main)[: -len(".py")]
        self.import_folders = [] if is_alone else [*{os.path.dirname(self.main): 0, folder: 0}]

    def module_names(self) -> set[str]:
        """Returns what the bot can import of its own, without the modules inside packages."""
        return {
            path[len(folder) + 1 : -len(".py")].partition("/")[0]
            for folder in self.import_folders
            for path in self.places
            if path.startswith(folder + "/")
        }

    def file_of_module(self, name: str) -> Optional[str]:
        paths = (os.path.join(folder, name + ".py") for folder in self.import_folders)
        return next((path for path in paths if path in self.places), None)

    def dumped_names(self) -> list[bytes]:
        names = [b""] * (max(self.places.values()) + 1)
        for path, place in self.places.items():
            names[place] = path.encode("ascii", "backslashreplace")
        return names
