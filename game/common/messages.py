"""Sentences for players, not yet in any language. Pure code returns these instead of English.

The English text is the key in each language's catalog, with `{name}` for each value. Give it as a
literal, so that `scripts/catalog` finds it. `translation.py` makes the sentence for one reader.
"""

from collections.abc import Sequence
from gettext import NullTranslations
from typing import TYPE_CHECKING, Any, Final, Protocol, TypeAlias


class Catalog(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


_ENGLISH: Final = NullTranslations()


class Message:
    """`str()` gives the English, for logs, the admin and the command line.

    Not a dataclass or a struct, which msgspec would encode as an object instead of a sentence.
    """

    __slots__ = ("parts",)

    def __init__(
        self, text: str, values: dict[str, Any], plural: str = "", context: str = ""
    ) -> None:
        self.parts = (text, tuple(values.items()), plural, context)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and self.parts == other.parts

    def __hash__(self) -> int:
        return hash(self.parts)

    def __str__(self) -> str:
        return self.render(_ENGLISH)

    def __repr__(self) -> str:
        return f"msg({str(self)!r})"

    def with_values(self, **values: object) -> "Message":
        text, pairs, plural, context = self.parts
        return Message(text, dict(pairs) | values, plural, context)

    def render(self, catalog: Catalog) -> str:
        text, pairs, plural, context = self.parts
        values = {k: v.render(catalog) if isinstance(v, Message) else v for k, v in pairs}
        if plural:
            text = catalog.ngettext(text, plural, abs(int(values["count"])))
        else:
            text = catalog.pgettext(context, text) if context else catalog.gettext(text)
        return text.format_map(values)


# Either a message, or text that is the same for everyone, such as a name. A client sees a string.
if TYPE_CHECKING:
    Text: TypeAlias = Message | str
else:
    Text = str


def msg(text: str, /, **values: object) -> Message:
    return Message(text, values)


def plural_msg(singular: str, plural: str, count: int, /, **values: object) -> Message:
    """`{count}` is filled in too."""
    return Message(singular, {"count": count, **values}, plural=plural)


def context_msg(context: str, text: str, /, **values: object) -> Message:
    """For English text that other languages word differently in different places."""
    return Message(text, values, context=context)


def listed(items: Sequence[Text]) -> Text:
    """A, B, C."""
    if len(items) < 2:
        return items[0] if items else ""
    return msg("{first}, {second}", first=items[0], second=listed(items[1:]))
