"""What the admin's lists and pages share."""

from collections.abc import Iterable
from typing import Any, ClassVar, Final, TypeVar, get_args

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from accounts.models import User
from game.common import codes
from game.computer.levels import Level
from game.models import Seat, Table, named_seats
from game.web.i18n import name_list

Shown = TypeVar("Shown", bound=Model)

STATUSES: Final = {
    "waiting": "Waiting for players",
    "playing": "In play",
    "finished": "Over",
    "abandoned": "Not finished",
}


class Listing(admin.ModelAdmin[Shown]):
    """A list of what can't be edited. It can be filtered only in the ways that it offers."""

    title: ClassVar[str]
    delete_permission = ""  # if rows can be deleted after all
    ordering: ClassVar[tuple[str, ...]] = ("-pk",)
    view_on_site: Any = False
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(self.delete_permission) and request.user.has_perm(self.delete_permission)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows a filter on any column, and ?secret__startswith= would spell out the secret.
        offered = [getattr(each, "parameter_name", each) for each in self.list_filter]
        return lookup in offered or lookup.rpartition("__")[0] in offered

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": self.title})


class ListingWithPages(Listing[Shown]):
    """Each row has a page that tells of it, in place of Django's form."""

    page_template: ClassVar[str]

    def page(self, request: HttpRequest, shown: Shown) -> dict[str, Any]:
        """The template's context."""
        raise NotImplementedError

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if request.method == "POST" or not self.has_view_permission(request):
            raise PermissionDenied
        if (shown := self.get_object(request, object_id)) is None:
            raise Http404
        context = self.admin_site.each_context(request) | self.page(request, shown)
        return render(request, self.page_template, context)

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        """Not for those who may see only a part of the page, such as its chat."""
        if not request.user.has_perm(f"game.view_{self.opts.model_name}"):
            raise PermissionDenied
        return super().history_view(request, object_id, extra_context)

    def deeds(self, shown: Shown) -> QuerySet[LogEntry]:
        """What admins have done to it, from Django's log."""
        kind = get_content_type_for_model(shown)
        return LogEntry.objects.filter(content_type=kind, object_id=shown.pk).select_related("user")


def tables_matching(text: str) -> Q:
    """By code, link or player. It uses subqueries, where Django's search would join every seat."""
    # Two of them, so that the search by user has its index and only the names are scanned.
    by_user = Seat.objects.filter(user__in=users_named(text)).values("table")
    named = Q(is_person=True, name__icontains=text)
    if text.lower() in get_args(Level):
        named |= Q(kind=text.lower())
    by_name = Seat.objects.filter(named).values("table")
    return Q(code=codes.read_code(text) or "") | Q(pk__in=by_user) | Q(pk__in=by_name)


def users_named(text: str) -> QuerySet[Any, Any]:
    return User.objects.filter(Q(name__icontains=text) | Q(username__iexact=text)).values("pk")


def people(names_and_faces: Iterable[tuple[object, str]]) -> SafeString:
    """As `parts/avatar.html` would draw them, which is too slow for a list of hundreds."""
    one = '<span class="with-face"><img class="avatar" src="{}" alt=""><bdi>{}</bdi></span>'
    pictured = ((static(f"art/{face or 'robot'}.svg"), name) for name, face in names_and_faces)
    return format_html(
        '<span class="faces-in-a-row">{}</span>', format_html_join(" ", one, pictured)
    )


def players(table: Table) -> SafeString:
    seated = people((name, seat.shown_face) for name, seat in named_seats(table))
    return seated if named_seats(table) else SafeString("Nobody")


def result(table: Table) -> str:
    winners = [name for name, seat in named_seats(table) if seat.won]
    return format_html("{} won", name_list(winners)) if winners else STATUSES[table.status]


def games(tables: QuerySet[Table]) -> list[tuple[Table, str, str]]:
    """For `admin/games.html`."""
    return [(table, players(table), result(table)) for table in tables.prefetch_related("seats")]


def watch_link(table: Table) -> SafeString:
    text = "See the end" if table.finished_at else "Watch live"
    return format_html('<a href="{}?stay">{}</a>', table.get_absolute_url(), text)


def link_to(model: str, pk: object, text: object) -> SafeString:
    """To a row's page in the admin. `model` is as in "game_table"."""
    return format_html('<a href="{}">{}</a>', reverse(f"admin:{model}_change", args=[pk]), text)
