"""What the admin's lists share."""

from typing import Any, ClassVar, get_args

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import User
from game.common import codes
from game.computer.levels import Level
from game.models import Seat, Table, named_seats
from game.web.i18n import name_list


class ReadOnly:
    view_on_site: Any = False
    delete_permission = ""  # if rows can be deleted after all

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(self.delete_permission) and request.user.has_perm(self.delete_permission)


class Inline(ReadOnly, admin.TabularInline[Any, Any]):
    """Rows that anyone who can see their table or club can see too."""

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True


class Listing(ReadOnly, admin.ModelAdmin[Any]):
    """A plain list that can be filtered only in the ways that it offers."""

    ordering: ClassVar[tuple[str, ...]] = ("-pk",)
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows a filter on any column, and ?secret__startswith= would spell out the secret.
        return lookup in self.list_filter or lookup.rpartition("__")[0] in self.list_filter


class RecordAdmin(Listing):
    table_field: str
    search_fields = ("=code",)  # only turns the search box on: `matching` does the search
    search_help_text = "A table's code or link, or a player's name."
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """Search with subqueries. Django's own search joins every seat to every record."""
        text = " ".join(search_term.split())
        if not text:
            return queryset, False
        coded = Table.objects.filter(code=codes.read_code(text) or "").values("pk")
        return queryset.filter(self.at(coded) | self.matching(text)), False

    def at(self, tables: QuerySet[Any, Any]) -> Q:
        return Q((f"{self.table_field}__in", tables))

    def matching(self, text: str) -> Q:
        # Two subqueries, so that the search by user has its index and only the names are scanned.
        by_user = Seat.objects.filter(user__in=users_named(text))
        named = Q(is_person=True, name__icontains=text)
        if text.lower() in get_args(Level):
            named |= Q(kind=text.lower())
        by_name = Seat.objects.filter(named)
        return self.at(by_user.values("table")) | self.at(by_name.values("table"))


def users_named(text: str) -> QuerySet[Any, Any]:
    return User.objects.filter(Q(name__icontains=text) | Q(username__iexact=text)).values("pk")


def players(table: Table) -> SafeString:
    return name_list([name for name, _ in named_seats(table)])


def watch_link(table: Table) -> SafeString:
    text = "See the end" if table.finished_at else "Watch live"
    return format_html('<a href="{}?stay">{}</a>', table.get_absolute_url(), text)


def link_to(model: str, pk: object, text: object) -> SafeString:
    """To a row's page in the admin. `model` is as in "game_table"."""
    address = reverse(f"admin:{model}_change", args=[pk])
    return format_html('<a href="{}"><bdi>{}</bdi></a>', address, text)
