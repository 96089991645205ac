from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from game.admin import base, story
from game.live import direct
from game.live.entries import Closed, Entry
from game.live.inspection import check_may_inspect
from game.live.judging import seats
from game.live.scene import Scene
from game.models import Round, Seat, Table
from game.refusals import RefusedError
from game.web.pages import render_table


class SeatInline(base.ReadOnly, admin.TabularInline[Seat, Table]):
    model = Seat
    fields = ("user", "name", "kind", "left", "absent", "score", "won")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        return super().get_queryset(request).select_related("user")


class RoundInline(base.ReadOnly, admin.TabularInline[Round, Table]):
    model = Round
    fields = ("points", "blocked", "assisted", "finished_at", "replay")
    readonly_fields = ("replay",)
    ordering = ("number",)
    show_change_link = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        return super().get_queryset(request).select_related("table")

    def replay(self, round: Round) -> str:
        return base.replay_link(round) if round.finished_at else "-"


@admin.register(Table)
class TableAdmin(base.RecordAdmin):
    list_display = ("code", "watch", "status", "players", "scoring", "created_at")
    list_filter = ("status", "scoring", "created_at")
    ordering = ("-pk",)
    fields = (
        "code",
        "watch",
        "status",
        "players",
        "created_at",
        "finished_at",
        "chat_lines",
        "game",
    )
    inlines = (SeatInline, RoundInline)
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
        return base.players(table)

    def watch(self, table: Table) -> str:
        return base.watch_link(table)

    @admin.display(description="Chat")
    def chat_lines(self, table: Table) -> str:
        link = reverse("admin:game_chatline_changelist", query={"q": table.code})
        return format_html('<a href="{}">Read it, or remove a line</a>', link)

    def game(self, table: Table) -> str:
        return story.render(table)

    def hands(self, request: HttpRequest, pk: int) -> HttpResponse:
        table = get_object_or_404(Table, pk=pk)
        check_may_inspect(pk, request.user.pk)
        return render_table(request, table, f"/ws/tables/{table.code}/hands")

    def close(self, request: HttpRequest, pk: int) -> HttpResponse:
        def decide(scene: Scene) -> Entry:
            scene.check_unfinished()
            return Closed()

        warning = "The match ends with no winner, and there can be no rematch."
        return self._moderate(request, pk, "Close the table", warning, decide)

    def stand_in(self, request: HttpRequest, pk: int, seat: int) -> HttpResponse:
        def decide(scene: Scene) -> Entry:
            if entry := seats.stand_in_for(scene, seat):
                return entry
            raise RefusedError("illegal", "The computer is playing that seat already.")

        warning = "Smart plays it until its owner takes it back."
        return self._moderate(request, pk, f"Hand seat {seat + 1} to the computer", warning, decide)

    def _moderate(
        self,
        request: HttpRequest,
        pk: int,
        deed: str,
        warning: str,
        decide: Callable[[Scene], Entry | None],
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
            direct.change(table, decide, user_id=None)
        except RefusedError as refusal:
            self.message_user(request, refusal.message, messages.ERROR)
        else:
            self.log_change(request, table, f"{deed}.")
            self.message_user(request, f"{deed}: done.")
        return redirect("admin:game_table_change", pk)
