from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from game.admin import base, story
from game.models import Round, Seat, Table


class SeatInline(base.ReadOnly, admin.TabularInline[Seat, Table]):
    model = Seat
    fields = ("user", "kind", "left", "score", "won")


class RoundInline(base.ReadOnly, admin.TabularInline[Round, Table]):
    model = Round
    fields = ("points", "blocked", "assisted", "finished_at")
    ordering = ("number",)
    show_change_link = True


@admin.register(Table)
class TableAdmin(base.RecordAdmin):
    list_display = ("code", "watch", "status", "players", "scoring", "created_at")
    list_filter = ("status", "scoring", "created_at")
    search_fields = ("=code", "seats__user__name", "seats__user__username", "=seats__kind")
    ordering = ("-created_at",)
    fields = ("code", "watch", "status", "players", "created_at", "finished_at", "game")
    inlines = (SeatInline, RoundInline)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return super().get_queryset(request).prefetch_related("seats__user")

    def players(self, table: Table) -> str:
        return base.players(table)

    def watch(self, table: Table) -> str:
        return base.watch_link(table)

    def game(self, table: Table) -> str:
        return story.render(table)
