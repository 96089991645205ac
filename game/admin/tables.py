"""The list of all games, and what an admin can do at one."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path

from game.admin import game_page
from game.common.errors import RefusedError
from game.common.messages import msg
from game.models import ChatLine, Inspection, Table
from game.services import chat_and_requests
from game.services.blocking_table import BlockingTable
from game.services.inspections import check_may_inspect
from game.table.context import CommandContext
from game.table.decide import seats
from game.table.entries import Closed, Entry
from game.views.table import render_table
from game.web import admin_base
from game.web.admin_chat import ChatAdmin


class InspectedFilter(admin.SimpleListFilter):
    title, parameter_name = "admins", "inspected"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        may_ask = request.user.has_perm("game.view_inspection")
        return [("yes", "Watched with all hands")] if may_ask else []

    def queryset(self, request: HttpRequest, tables: QuerySet[Table]) -> QuerySet[Table]:
        return tables.filter(pk__in=Inspection.objects.values("table")) if self.value() else tables


@admin.register(Table)
class TableAdmin(ChatAdmin[Table]):
    """Staff who may read only chat or inspections get the games that have some, and no more."""

    title = "All games"
    page_template = "admin/game/table/page.html"
    list_display = ("players", "result", "code", "created_at", "watch")
    list_filter = ("status", "scoring", "created_at", InspectedFilter)
    sortable_by = ("created_at",)
    search_fields = ("=code",)  # only turns the search box on: `get_search_results` searches
    search_help_text = "A player’s name, a table’s code or link, or words from its chat."
    chat_model = ChatLine

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        parts = ("game.view_chatline", "game.view_inspection")
        return game_page.may_see_play(request) or any(map(request.user.has_perm, parts))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        tables = super().get_queryset(request)
        if game_page.may_see_play(request):
            return tables.prefetch_related("seats")
        allowed = Q(pk__in=[])
        if request.user.has_perm("game.view_chatline"):
            allowed |= Q(pk__in=ChatLine.objects.filter(nudged=None).values("table"))
        if request.user.has_perm("game.view_inspection"):
            allowed |= Q(pk__in=Inspection.objects.values("table"))
        return tables.filter(allowed)

    def get_list_display(self, request: HttpRequest) -> Any:
        return self.list_display if game_page.may_see_play(request) else ("code", "created_at")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Table], search_term: str
    ) -> tuple[QuerySet[Table], bool]:
        if not (text := " ".join(search_term.split())):
            return queryset, False
        found = admin_base.tables_matching(text)
        if self.may_read_chat(request):
            found |= Q(pk__in=self.lines_matching(text).values("table"))
        return queryset.filter(found), False

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("<int:pk>/hands/", guarded(self.hands), name="game_table_hands"),
            path("<int:pk>/close/", guarded(self.close), name="game_table_close"),
            path(
                "<int:pk>/stand-in/<int:seat>/", guarded(self.stand_in), name="game_table_stand_in"
            ),
            *super().get_urls(),
        ]

    def players(self, table: Table) -> str:
        return admin_base.players(table)

    def result(self, table: Table) -> str:
        return admin_base.result(table)

    def watch(self, table: Table) -> str:
        return admin_base.watch_link(table)

    def page(self, request: HttpRequest, table: Table) -> dict[str, Any]:
        told = game_page.context(request, table) | self.chat(request, table)
        if request.user.has_perm("game.view_table"):
            told["deeds"] = self.deeds(table)
        return told

    def lines_of(self, table: Table) -> QuerySet[Any]:
        return ChatLine.shown_at(table.pk).filter(nudged=None)

    def line_removed(self, table: Table) -> None:
        series = Q(pk=table.series) | Q(first=table.series)
        chat_and_requests.revise(Table.objects.filter(series))

    def hands(self, request: HttpRequest, pk: int) -> HttpResponse:
        table = get_object_or_404(Table, pk=pk)
        check_may_inspect(pk, request.user.pk)
        return render_table(request, table, f"/ws/tables/{table.code}/hands")

    def close(self, request: HttpRequest, pk: int) -> HttpResponse:
        def decide(context: CommandContext) -> Entry:
            context.check_unfinished()
            return Closed()

        warning = "The match ends with no winner, and there can be no rematch."
        return self._moderate(request, pk, "Close the table", warning, decide)

    def stand_in(self, request: HttpRequest, pk: int, seat: int) -> HttpResponse:
        def decide(context: CommandContext) -> Entry:
            if entry := seats.stand_in_for(context, seat):
                return entry
            raise RefusedError("illegal", msg("The computer is playing that seat already."))

        warning = "Smart plays it until its owner takes it back."
        return self._moderate(request, pk, f"Hand seat {seat + 1} to the computer", warning, decide)

    def _moderate(
        self,
        request: HttpRequest,
        pk: int,
        deed: str,
        warning: str,
        decide: Callable[[CommandContext], Entry | None],
    ) -> HttpResponse:
        if not request.user.has_perm("game.moderate_table"):
            raise PermissionDenied
        table = get_object_or_404(Table, pk=pk)
        if request.method != "POST":
            context: dict[str, Any] = {"title": deed, "warning": warning, "table": table}
            return render(
                request, "admin/confirm.html", self.admin_site.each_context(request) | context
            )
        try:
            BlockingTable(table).change(decide)
        except RefusedError as refusal:
            self.message_user(request, str(refusal.message), messages.ERROR)
        else:
            self.log_change(request, table, f"{deed}.")
            self.message_user(request, f"{deed}: done.")
        return redirect("admin:game_table_change", pk)
