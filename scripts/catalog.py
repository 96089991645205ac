"""Finds every sentence for players, and keeps one catalog of them for each language.

scripts/uv run python -m scripts.catalog LOCALE    # make or update game/locale/LOCALE

It then lists what is still to be translated, or is wrong.
"""

import json
import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any, Final

from babel.messages import Catalog, Message, extract, pofile
from django.utils.translation import templatize

from game.engine.card_names import every_phrase
from scripts.compile_catalogs import BROWSER_SOURCES, CATALOG, LOCALES, is_for_the_browser

ROOT: Final = Path(__file__).parent.parent
KEYWORDS: Final[dict[str, Any]] = {
    **dict.fromkeys(("msg", "t", "_", "gettext", "gettext_lazy")),
    **dict.fromkeys(("plural_msg", "tn", "ngettext"), (1, 2)),
    **dict.fromkeys(("context_msg", "tp", "pgettext"), ((1, "c"), 2)),
}
SOURCES: Final = (
    "accounts/**/*.py",
    "game/**/*.py",
    "frontend/templates/**/*.*",
    f"{BROWSER_SOURCES}/**/*.ts*",
)
_PLACEHOLDER: Final = re.compile(r"\{\w*\}|%\(\w+\)\w|%[sd]|</?\w[^>]*>")
# A plural's form may say "one" in place of its number.
_COUNT: Final = {"{count}", "%(count)s", "%(count)d"}


def collect() -> Catalog:
    found = Catalog(project="Kings Corner", header_comment="")
    for file in sorted(file for pattern in SOURCES for file in ROOT.glob(pattern)):
        where = file.relative_to(ROOT).as_posix()
        for text, context in () if ".test." in where else _sentences_in(file):
            found.add(text, context=context, locations=[(where, 0)])
    for phrase in every_phrase():
        text, _, _, context = phrase.parts
        found.add(text, context=context, locations=[(f"{BROWSER_SOURCES}/cards", 0)])
    for lesson in json.loads((ROOT / "seeds/lessons.json").read_bytes()):
        said = (step.get(key) for step in lesson["steps"] for key in ("say", "otherwise"))
        for text in filter(None, (lesson["title"], lesson["moral"], *said)):
            found.add(text, locations=[("seeds/lessons.json", 0)])
    return found


def update(locale: str) -> Path:
    """Translations that are still wanted are kept."""
    file = LOCALES / locale / CATALOG
    catalog = Catalog(locale, project="Kings Corner", header_comment="", fuzzy=False)
    if file.exists():
        catalog = pofile.read_po(BytesIO(file.read_bytes()))
    catalog.update(collect(), update_creation_date=False)
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("wb") as stream:
        pofile.write_po(stream, catalog, width=100, ignore_obsolete=True)
    return file


def problems(catalog: Catalog, wanted: Catalog) -> list[str]:
    """Each sentence that is missing, out of date, or has other placeholders than its English."""
    found = []
    for english in (each for each in wanted if each.id):
        given = catalog.get(english.id, english.context)
        if problem := _problem(english, given):
            found.append(f"{problem}: {english.id!r}")
    return found


def _problem(english: Message, given: Message | None) -> str:
    if (
        given is None
        or given.id != english.id
        or is_for_the_browser(given) < is_for_the_browser(english)
    ):
        return "Not in the catalog"
    forms = [given.string] if isinstance(given.string, str) else list(given.string or [""])
    if given.fuzzy or not all(forms):
        return "Not translated"
    is_plural = not isinstance(english.id, str)
    expected = set(_PLACEHOLDER.findall(english.id[1] if is_plural else str(english.id)))
    optional = _COUNT if is_plural else set()
    is_right = all(
        expected - optional <= set(_PLACEHOLDER.findall(form)) <= expected for form in forms
    )
    return "" if is_right else "Wrong placeholders"


def _sentences_in(file: Path) -> Iterator[tuple[Any, str | None]]:
    source, method = file.read_text("utf-8"), "python"
    if file.suffix in (".ts", ".tsx"):
        method = "javascript"
    elif file.suffix != ".py":
        # It leaves calls to gettext among filler, which is valid Python only line by line.
        source = "\n".join(line.strip() for line in templatize(source).splitlines())
    for _, text, _, context in extract.extract(method, BytesIO(source.encode()), KEYWORDS):
        yield text, context


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Name one language, such as de.")
    updated = update(sys.argv[1])
    print(updated, *problems(pofile.read_po(BytesIO(updated.read_bytes())), collect()), sep="\n")
