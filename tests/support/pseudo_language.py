"""A made-up language with no ASCII letters, so that any text that was not marked stands out."""

import re
import string
from pathlib import Path

import django
from babel.messages import Catalog, pofile

from scripts import catalog, compile_catalogs
from tests.support.site import patched

CODE = "qps"
_LETTERS = str.maketrans(
    string.ascii_letters, "абцдефгхийклмнопщрстувшжызАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ"
)
_KEPT = re.compile(r"(\{\w*\}|%\(\w+\)\w|%[sd]|<code>.*?</code>|<[^>]*>)")
# Django's own sentences, such as a form's errors, come from its own catalogs.
_DJANGOS = ("conf", "contrib/auth", "contrib/humanize")


def pseudo(text):
    parts = _KEPT.split(text)
    return "".join(
        part if index % 2 else part.translate(_LETTERS) for index, part in enumerate(parts)
    )


def command_with_it(folder):
    """The usual command, for a site that also speaks this language."""
    sentences = list(catalog.collect())
    for app in _DJANGOS:
        with Path(django.__path__[0], app, "locale/en/LC_MESSAGES/django.po").open("rb") as file:
            sentences += pofile.read_po(file)
    translated = Catalog(fuzzy=False)
    for each in (each for each in sentences if each.id):
        text = tuple(map(pseudo, each.id)) if each.pluralizable else pseudo(each.id)
        translated.add(each.id, text, each.locations, context=each.context)
    file = folder / CODE / compile_catalogs.CATALOG
    file.parent.mkdir(parents=True)
    with file.open("wb") as stream:
        pofile.write_po(stream, translated)
    compile_catalogs.compile_all(folder)
    return patched(
        "from config import settings\n"
        f"settings.LOCALE_PATHS.append({str(folder)!r})\n"
        f"settings.LANGUAGES.append(({CODE!r}, ''))"
    )
