from collections.abc import Callable
from typing import Any, Final

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.formats import localize
from django.utils.html import format_html

from game.admin import round_pictures
from game.common.errors import RefusedError
from game.common.messages import msg
from game.models import Outcome, Seat, Table, named_seats, seat_names
from game.services.blocking_table import BlockingTable
from game.services.inspections import check_may_inspect
from game.table.context import CommandContext
from game.table.decide import seats
from game.table.entries import Closed, Entry
from game.views.table import render_table
from game.web import admin_base
from game.web.i18n import name_list

MOST_ROUNDS_SHOWN: Final = 10


class SeatInline(admin_base.Inline):
    model = Seat
    fields = ("user", "name", "kind", "score")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        return super().get_queryset(request).select_related("user")


class OutcomeInline(admin_base.Inline):
    model = Outcome
    fields = ("name", "ending", "place", "won", "rated")


@admin.register(Table)
class TableAdmin(admin_base.RecordAdmin):
    list_display = ("code", "watch", "status", "players", "won_by", "scoring", "created_at")
    list_filter = ("status", "scoring", "created_at")
    fields = (*list_display, "finished_at", "kind", "waiting_on", "chat_lines", "latest_rounds")
    inlines = (SeatInline, OutcomeInline)
    table_field = "pk"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return super().get_queryset(request).prefetch_related("seats")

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

    def watch(self, table: Table) -> str:
        return admin_base.watch_link(table)

    @admin.display(description="Chat")
    def chat_lines(self, table: Table) -> str:
        link = reverse("admin:game_chatline_changelist", query={"q": table.code})
        return format_html('<a href="{}">Read it, or remove a line</a>', link)

    def won_by(self, table: Table) -> str:
        return name_list([name for name, seat in named_seats(table) if seat.won]) or "-"

    @admin.display(description="Waiting for")
    def waiting_on(self, table: Table) -> str:
        names = seat_names(table.seats.all())
        until = f", until {localize(timezone.localtime(table.deadline))}" if table.deadline else ""
        return format_html("{}{}", name_list([names[n] for n in table.waiting_for]) or "-", until)

    @admin.display(description="Rounds")
    def latest_rounds(self, table: Table) -> str:
        rounds = table.rounds.order_by("-number")[:MOST_ROUNDS_SHOWN]
        return round_pictures.render(table, list(rounds)[::-1])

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
