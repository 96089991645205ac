"""Tournaments. No page shows a code, which would let anyone join the club."""

from django.contrib import admin
from django.utils.html import format_html_join
from django.utils.safestring import mark_safe

from game.features.tournaments import feeds
from game.models import Table, Tournament
from game.web import admin_base


@admin.register(Tournament)
class TournamentAdmin(admin_base.Listing):
    list_display = ("__str__", "phase", "round", "rounds", "table_size", "created_at")
    list_filter = ("phase",)
    list_select_related = ("club",)
    fields = ("club", "phase", "round", "rounds", "table_size", "created_at", "standings", "tables")

    def standings(self, tournament: Tournament) -> str:
        rows = ((line.place, line.name, line.points) for line in feeds.lines(tournament))
        return format_html_join(mark_safe("<br>"), "{}. <bdi>{}</bdi>: {}", rows)

    def tables(self, tournament: Tournament) -> str:
        played = Table.objects.filter(pairings__entrant__tournament=tournament).distinct()
        links = ([admin_base.link_to("game_table", t.pk, t)] for t in played.order_by("pk"))
        return format_html_join(", ", "{}", links)
