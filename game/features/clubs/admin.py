"""Clubs and their chat. No page shows a code, which would let anyone join."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest

from game.models import Club, ClubChatLine, Membership
from game.web import admin_base
from game.web.i18n import name_list


class MemberInline(admin_base.Inline):
    model = Membership
    fields = ("user", "removed", "seen_at")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Membership]:
        return super().get_queryset(request).select_related("user", "club")


@admin.register(Club)
class ClubAdmin(admin_base.Listing):
    list_display = ("name", "member_count", "season", "created_at")
    fields = ("name", "organizer", "season", "created_at")
    search_fields = ("name",)
    inlines = (MemberInline,)
    delete_permission = "game.delete_club"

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
class ClubChatLineAdmin(admin_base.Listing):
    list_display = fields = ("said", "user", "club", "created_at")
    list_select_related = ("user", "club")
    search_fields = ("text", "user__name", "club__name")
    delete_permission = "game.delete_clubchatline"

    @admin.display(description="Text")
    def said(self, line: ClubChatLine) -> str:
        return name_list([line.text])
