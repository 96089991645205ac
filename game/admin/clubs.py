"""Clubs, their chat and their tournaments. No page shows a code, which would let anyone join."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import mark_safe

from game.admin import base
from game.models import Club, ClubChatLine, Membership, Table, Tournament
from game.web.clubs import tournament_page
from game.web.i18n import name_list


class MemberInline(base.ReadOnly, admin.TabularInline[Membership, Club]):
    model = Membership
    fields = ("user", "removed", "seen_at")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Membership]:
        return super().get_queryset(request).select_related("user", "club")


@admin.register(Club)
class ClubAdmin(base.Listing):
    list_display = ("name", "member_count", "season", "created_at")
    fields = ("name", "organizer", "season", "created_at")
    search_fields = ("name",)
    inlines = (MemberInline,)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("game.delete_club")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its chat, standings and tournaments go with it. Its games stay in history."""
        return [str(club) for club in objs], {"clubs": len(objs)}, set(), []

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        staying = Count("memberships", filter=Q(memberships__removed=False))
        clubs: QuerySet[Any] = super().get_queryset(request).annotate(staying=staying)
        return clubs

    @admin.display(description="Members")
    def member_count(self, club: Any) -> int:
        return int(club.staying)

    def organizer(self, club: Club) -> str:
        return name_list([str(member.user) for member in club.members[:1]])


@admin.register(ClubChatLine)
class ClubChatLineAdmin(base.Listing):
    list_display = fields = ("said", "user", "club", "created_at")
    list_select_related = ("user", "club")
    search_fields = ("text", "user__name", "club__name")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("game.delete_clubchatline")

    @admin.display(description="Text")
    def said(self, line: ClubChatLine) -> str:
        return name_list([line.text])


@admin.register(Tournament)
class TournamentAdmin(base.Listing):
    list_display = ("__str__", "phase", "round", "rounds", "table_size", "created_at")
    list_filter = ("phase",)
    list_select_related = ("club",)
    fields = ("club", "phase", "round", "rounds", "table_size", "created_at", "standings", "tables")

    def standings(self, tournament: Tournament) -> str:
        rows = ((line.place, line.name, line.points) for line in tournament_page.lines(tournament))
        return format_html_join(mark_safe("<br>"), "{}. <bdi>{}</bdi>: {}", rows)

    def tables(self, tournament: Tournament) -> str:
        played = (
            Table.objects.filter(pairings__entrant__tournament=tournament).distinct().order_by("pk")
        )
        links = ((reverse("admin:game_table_change", args=[table.pk]), table) for table in played)
        return format_html_join(", ", '<a href="{}">{}</a>', links)
