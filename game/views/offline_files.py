"""What a download for offline play is made of."""

import hashlib
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Final
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.conf import settings
from django.urls import reverse
from django.utils.translation import to_locale

from game.common.build import build_id
from game.offline.bridge import LANGUAGE
from game.web import browser_catalog

# The same source that the server runs, and so never a second copy of the rules.
PYTHON: Final = (
    "game/__init__.py",
    "game/common/*.py",
    *(f"game/{name}/**/*.py" for name in ("computer", "engine", "offline", "practice")),
    *(f"game/{name}/**/*.py" for name in ("protocol", "review", "table")),
    "seeds/*.*",
)
STATIC: Final = ("assets/*", "art/*", "python/**/*", "icon.svg")
PAGES: Final = ("offline-learn", "offline-rules", "offline-play", "offline-home")


@dataclass(frozen=True)
class File:
    url: str
    bytes: int  # as the browser reads it
    transfer: int  # as it is sent


@cache
def engine(language: str) -> bytes:
    """A zip of the pure packages and the language's catalog. The same files give the same bytes."""
    root: Path = settings.ROOT
    files = {file.relative_to(root).as_posix(): file for each in PYTHON for file in root.glob(each)}
    for folder in settings.LOCALE_PATHS:
        if (catalog := Path(folder, to_locale(language), "LC_MESSAGES/django.mo")).exists():
            files[f"game/locale/{LANGUAGE}/LC_MESSAGES/django.mo"] = catalog
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, file in sorted(files.items()):
            archive.writestr(ZipInfo(name), file.read_bytes(), ZIP_DEFLATED)
    return packed.getvalue()


@cache
def version(language: str) -> str:
    return hashlib.sha256(f"{build_id()} {language}".encode() + engine(language)).hexdigest()[:12]


def engine_url(language: str) -> str:
    """It names the version, so that a page is never given another release's Python."""
    return reverse("offline-engine", args=[version(language)])


@cache
def files(language: str) -> list[File]:
    """Pages are last, and their sizes are guesses."""
    built: Path = settings.FRONTEND_DIR / "dist"
    found = []
    for file in sorted(file for each in STATIC for file in built.glob(each)):
        if file.is_file() and file.suffix not in (".br", ".gz"):
            sent = next(filter(Path.exists, (Path(f"{file}.br"), Path(f"{file}.gz"), file)))
            url = settings.STATIC_URL + file.relative_to(built).as_posix()
            found.append(File(url, file.stat().st_size, sent.stat().st_size))
    if catalog := browser_catalog.script(language):
        found.append(File(browser_catalog.url(language), len(catalog), len(catalog)))
    size = len(engine(language))
    found.append(File(engine_url(language), size, size))
    return found + [File(reverse(name), 20_000, 20_000) for name in PAGES]
