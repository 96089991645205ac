"""The small live tables on the admin's first page, and the one on a game's page."""

from collections.abc import Collection, Hashable, Iterable
from typing import Final, NamedTuple

from django.core.paginator import Paginator
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from game.admin.staff_feed import NO_PAGE, StaffFeed
from game.common import codes, names, news
from game.common.errors import RefusedError, require
from game.models import Table
from game.services import presence, small_tables
from game.services.feeds import Reader
from game.services.small_tables import SmallTable
from game.web.admin_base import tables_matching

TABLES_ON_A_PAGE: Final = 12


class Choice(NamedTuple):
    """Which tables the wall shows."""

    page: int
    search: str

    @classmethod
    def typed(cls, page: str, search: str) -> "Choice":
        """What is too long for a name can only be a link, and is cut down to fit a feed's name."""
        text, longest = " ".join(search.split()), names.MAX_NUMBERED_LENGTH
        if len(text) > longest:
            text = codes.read_code(text) or text[: longest + 1]
        return cls(int(page) if page.isdecimal() and len(page) < 7 else 1, text)

    @property
    def feed(self) -> str:
        return f"wall/{self.page}/{urlsafe_base64_encode(self.search.encode())}"


class WallFeed(StaffFeed[Choice]):
    """The games that someone has open come first, and of those the newest."""

    templates = ("admin/wall.html",)
    most_of_a_core = 0.015

    @classmethod
    def find(cls, name: str) -> Choice:
        page, _, search = name.partition("/")
        try:
            return Choice.typed(page, urlsafe_base64_decode(search).decode().replace("\0", ""))
        except ValueError:
            raise RefusedError("not_found", NO_PAGE) from None

    def __init__(self, choice: Choice, user_ids: Collection[int]) -> None:
        super().__init__(choice, user_ids)
        self._shown: tuple[SmallTable, ...] = ()
        if self.allowed:
            tables = Table.objects.filter(status=Table.Status.PLAYING)
            if choice.search:
                tables = tables.filter(tables_matching(choice.search))
            # Sorted here, since thousands of ids in a query cost far more.
            are_open = presence.who_is_where()
            ids = sorted(tables.values_list("pk", flat=True), key=lambda pk: (pk in are_open, pk))
            page = Paginator(ids[::-1], TABLES_ON_A_PAGE).get_page(max(1, choice.page))
            found = Table.objects.in_bulk(page.object_list)
            self._tables = [found[pk] for pk in page if pk in found]
            self.shared = {"choice": choice, "page": page}

    def for_staff(self, reader: Reader) -> dict[str, Hashable]:
        self._shown = small_tables.seen_by(reader.user_id, self._tables)
        # The page keeps a part for each place, so that a play draws only its own table again.
        return {"places": (*self._shown, *[None] * (TABLES_ON_A_PAGE - len(self._shown)))}

    def topics(self, reader: Reader) -> Iterable[str]:
        return news.TABLES, news.ONLINE, *small_tables.topics(self._shown)


class BoardFeed(StaffFeed[Table]):
    templates = ("admin/game/table/board.html",)
    permissions = ("game.view_table", "game.view_round")

    @classmethod
    def find(cls, name: str) -> Table:
        if name.isdecimal() and (found := Table.objects.filter(pk=name).first()):
            return found
        raise RefusedError("not_found", NO_PAGE)

    def for_staff(self, reader: Reader) -> dict[str, Hashable]:
        self._shown = small_tables.seen_by(reader.user_id, [self.subject])
        require(bool(self._shown), NO_PAGE)
        return {"small": self._shown[0]}

    def topics(self, reader: Reader) -> Iterable[str]:
        return small_tables.topics(self._shown)
