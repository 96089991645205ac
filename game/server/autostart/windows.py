"""On Windows, a value under the user's Run key, which Settings lists among the startup apps."""

import importlib
import sys
from pathlib import Path
from typing import Any, Final

from game.server.autostart.manager import AutostartError, Manager

_KEY: Final = r"Software\Microsoft\Windows\CurrentVersion\Run"
_LONGEST_COMMAND: Final = 260


class RunKey(Manager):
    def __init__(self, data_dir: Path) -> None:
        super().__init__(data_dir)
        self._winreg: Any = importlib.import_module("winreg")  # Only Windows has it.

    def is_registered(self) -> bool:
        try:
            with self._winreg.OpenKey(self._winreg.HKEY_CURRENT_USER, _KEY) as key:
                self._winreg.QueryValueEx(key, self.name)
        except FileNotFoundError:
            return False
        return True

    def register(self, script: Path) -> None:
        # pythonw opens no window. The environment's own would be in uv's way at an upgrade.
        command = f'"{Path(sys.base_prefix, "pythonw.exe")}" -I "{script}"'
        if len(command) > _LONGEST_COMMAND:
            raise AutostartError(
                "The data folder's path is too long for Windows to start the site from. Move it to"
                " a shorter one, and give that as --data-dir."
            )
        with self._winreg.CreateKey(self._winreg.HKEY_CURRENT_USER, _KEY) as key:
            self._winreg.SetValueEx(key, self.name, 0, self._winreg.REG_SZ, command)

    def unregister(self) -> None:
        with self._winreg.CreateKey(self._winreg.HKEY_CURRENT_USER, _KEY) as key:
            self._winreg.DeleteValue(key, self.name)

    def how_to_start(self) -> str:
        return "sign out of Windows and in again."

    def how_to_stop(self) -> str:
        return "sign out of Windows."
