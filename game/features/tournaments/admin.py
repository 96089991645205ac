"""Tournaments. No page shows a code, which would let anyone join the club."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html

from game.features.tournaments import feeds
from game.models import Table, Tournament
from game.web import admin_base


@admin.register(Tournament)
class TournamentAdmin(admin_base.ListingWithPages[Tournament]):
    title = "Tournaments"
    page_template = "admin/game/tournament/page.html"
    list_display = ("tournament", "progress", "created_at")
    list_filter = ("phase",)
    list_select_related = ("club",)

    def tournament(self, tournament: Tournament) -> str:
        return format_html("<bdi>{}</bdi>", tournament.club)

    def progress(self, tournament: Tournament) -> str:
        if tournament.phase == Tournament.Phase.WAITING:
            return "Waiting for players"
        over = "Over after round" if tournament.phase == Tournament.Phase.FINISHED else "In round"
        return f"{over} {tournament.round} of {tournament.rounds}"

    def page(self, request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
        played = Table.objects.filter(pairings__entrant__tournament=tournament).distinct()
        return {
            "title": f"A tournament of {tournament.club}",
            "tournament": tournament,
            "progress": self.progress(tournament),
            "lines": feeds.lines(tournament),
            "games": admin_base.games(played.order_by("-pk")),
        }
