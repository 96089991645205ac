from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from game.admin import round_pictures
from game.models import Round, seat_names
from game.web import admin_base
from game.web.i18n import name_list


@admin.register(Round)
class RoundAdmin(admin_base.RecordAdmin):
    list_display = ("__str__", "watch", "players", "won_by", "scores", "started_at")
    list_filter = ("table__status", "blocked", "assisted", "started_at")
    table_field = "table"
    fields = (*list_display[1:], "table", "finished_at", "blocked", "assisted", "game")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        rounds = super().get_queryset(request)
        return rounds.select_related("table").prefetch_related("table__seats")

    def players(self, round: Round) -> str:
        return admin_base.players(round.table)

    def won_by(self, round: Round) -> str:
        names = seat_names(round.table.seats.all())
        return name_list([names[seat] for seat in round.winners]) or "-"

    @admin.display(description="Points")
    def scores(self, round: Round) -> str:
        return ", ".join(map(str, round.points)) or "-"

    def watch(self, round: Round) -> str:
        if round.finished_at:
            return format_html('<a href="{}">Replay</a>', round.replay_url)
        return admin_base.watch_link(round.table)

    def game(self, round: Round) -> str:
        return round_pictures.render(round.table, [round], with_plays=True)
