from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from game import codes
from game.models import Table, seat_names


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class RecordAdmin(ReadOnly, admin.ModelAdmin[Any]):
    search_help_text = "A table's code or link, or a player's name."

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows a filter on any column, and ?secret__startswith= would spell out the secret.
        field = lookup.rpartition("__")[0]
        return lookup in self.list_filter or field in self.list_filter

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        search = super().get_search_results
        found, _ = search(request, queryset, search_term.replace("\0", ""))
        if code := codes.read_code(search_term):
            found |= search(request, queryset, code)[0]
        return found, True


def isolated(names: list[str]) -> SafeString:
    """Names in a row, each isolated so that a right-to-left one does not scramble the line."""
    return format_html_join(", ", "<bdi>{}</bdi>", ((name,) for name in names))


def players(table: Table) -> SafeString:
    seats = table.seats.all()
    named = zip(seat_names(seats), seats, strict=True)
    return isolated([name for name, seat in named if not seat.is_free])


def watch_link(table: Table) -> SafeString:
    text = "See the end" if table.finished_at else "Watch live"
    return format_html('<a href="{}?stay">{}</a>', table.get_absolute_url(), text)
