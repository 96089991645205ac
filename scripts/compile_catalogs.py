"""Compiles each language's catalog for Django and for the browser. The build runs this."""

import gettext
import json
from io import BytesIO
from pathlib import Path
from typing import Final

from babel.messages import Message, mofile, pofile

LOCALES: Final = Path(__file__).parent.parent / "game" / "locale"
CATALOG: Final = Path("LC_MESSAGES", "django.po")
BROWSER_SOURCES: Final = "frontend/src"


def compile_all(locales: Path = LOCALES) -> None:
    for file in locales.glob(f"*/{CATALOG.as_posix()}"):
        catalog = pofile.read_po(BytesIO(file.read_bytes()))
        with file.with_suffix(".mo").open("wb") as stream:
            mofile.write_mo(stream, catalog)
        messages = {_key(each): each.string for each in catalog if _is_ready(each)}
        # The plural form for each count up to 199. Higher counts repeat the last hundred.
        plurals = list(map(gettext.c2py(catalog.plural_expr), range(200)))
        for_browser = json.dumps({"messages": messages, "plurals": plurals}, ensure_ascii=False)
        (file.parents[1] / "browser.json").write_text(for_browser, "utf-8")


def is_for_the_browser(message: Message) -> bool:
    return any(file.startswith(BROWSER_SOURCES) for file, _ in message.locations)


def _is_ready(message: Message) -> bool:
    is_translated = bool(message.string and all(message.string)) and not message.fuzzy
    return is_translated and is_for_the_browser(message)


def _key(message: Message) -> str:
    text = message.id if isinstance(message.id, str) else message.id[0]
    return f"{message.context}\x04{text}" if message.context else text


if __name__ == "__main__":
    compile_all()
