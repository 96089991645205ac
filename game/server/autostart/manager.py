"""What each system's way of starting a program must do."""

import hashlib
import os
from abc import ABC, abstractmethod
from pathlib import Path

from game.server import data_folder


class AutostartError(Exception):
    """Its text says what to do."""


class Manager(ABC):
    when = "whenever you sign in to this computer"

    def __init__(self, data_dir: Path) -> None:
        """Each data folder has a name of its own, so that one user can start several sites."""
        suffix = hashlib.sha256(os.fsencode(data_dir)).hexdigest()[:8]
        self.name = "kings-corner" if data_dir == data_folder.usual() else f"kings-corner-{suffix}"

    def is_available(self) -> bool:
        return True

    @abstractmethod
    def is_registered(self) -> bool: ...

    @abstractmethod
    def register(self, script: Path) -> None:
        """Have Python run the script from the next start of the computer on, but not now."""

    @abstractmethod
    def unregister(self) -> None:
        """Leaves the site running, if it is."""

    @abstractmethod
    def how_to_start(self) -> str: ...

    @abstractmethod
    def how_to_stop(self) -> str: ...
