"""A feed is some parts of a page, which are rendered again and pushed whenever they change.

A page's view renders them first, from the same feed. Each part is an element with an `id`, whose
`data-feed` is the feed's kind in `registry.py`, a slash, and the name that `find` is given.
"""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import tzinfo
from typing import Any, ClassVar, Final, Generic, NamedTuple, TypeVar

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone, translation

from game.common.errors import RefusedError
from game.common.views import origin_of

Subject = TypeVar("Subject")


class Reader(NamedTuple):
    """Whom a feed is rendered for."""

    user_id: int | None
    language: str
    zone: tzinfo
    origin: str  # the address at which they have the site open
    table: str = ""  # the code of the table that their page shows


class Feed(Generic[Subject]):
    """One is made for each change and language, and serves everyone who is looking."""

    templates: ClassVar[tuple[str, ...]]
    room: str | None = None  # in which its readers are present
    # After a rendering it rests for long enough to take no more than this.
    most_of_a_core: ClassVar[float] = 0.2

    def __init__(self, subject: Subject, user_ids: Collection[int]) -> None:
        self.subject = subject
        self.shared: dict[str, Any] = {}  # the templates' context that is the same for everyone

    @classmethod
    def find(cls, name: str) -> Any:
        """Its subject. Raises RefusedError."""
        return name

    def personal(self, reader: Reader) -> Mapping[str, Hashable]:
        """The rest of the context. Readers who get the same share one rendering.

        Raises RefusedError for someone who may not see it.
        """
        return {}

    def topics(self, reader: Reader) -> Iterable[str]:
        """The news that may change what the reader sees. It is asked after `personal`."""
        raise NotImplementedError

    @classmethod
    def context(cls, request: HttpRequest, subject: Subject) -> dict[str, Any]:
        """For the view that renders the whole page."""
        user_id, zone = request.user.pk, timezone.get_current_timezone()
        feed = cls(subject, [user_id] if user_id else [])
        reader = Reader(user_id, translation.get_language(), zone, origin_of(request))
        return {**feed.shared, **feed.personal(reader)}


class Rendering(NamedTuple):
    html: str | None  # None for a reader who may not see it, or if it is gone
    topics: frozenset[str] = frozenset()
    room: str | None = None


# By kind. `registry.py` fills it.
FEEDS: Final[dict[str, type[Feed[Any]]]] = {}


def render(address: str, readers: Sequence[Reader]) -> dict[Reader, Rendering]:
    """`address` is as in `data-feed`."""
    kind, _, name = address.partition("/")
    rendered = dict.fromkeys(readers, Rendering(None))
    for language in {reader.language for reader in readers} if kind in FEEDS else ():
        speakers = [reader for reader in rendered if reader.language == language]
        with translation.override(language):
            rendered.update(_render(FEEDS[kind], name, speakers))
    return rendered


def rest_after(address: str, cpu_seconds: float) -> float:
    """How long a feed should wait for its next rendering, after one that took that long."""
    return cpu_seconds * (1 / FEEDS.get(address.partition("/")[0], Feed).most_of_a_core - 1)


def _render(
    kind: type[Feed[Any]], name: str, readers: list[Reader]
) -> Iterator[tuple[Reader, Rendering]]:
    try:
        feed = kind(kind.find(name), {reader.user_id for reader in readers if reader.user_id})
    except RefusedError:
        return
    versions: dict[Hashable, str] = {}
    for reader in readers:
        with timezone.override(reader.zone):
            try:
                personal = feed.personal(reader)
            except RefusedError:
                continue
            if (key := (reader.zone, *personal.items())) not in versions:
                context = {**feed.shared, **personal}
                versions[key] = "".join(render_to_string(each, context) for each in feed.templates)
        yield reader, Rendering(versions[key], frozenset(feed.topics(reader)), feed.room)
