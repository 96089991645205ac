"""Clubs and their chat. No page shows a code, which would let anyone join."""

from typing import Any, Final

from django.contrib import admin
from django.db.models import Count, Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from game.models import Club, ClubChatLine, Membership
from game.web import admin_base
from game.web.admin_chat import ChatAdmin

MOST_FACES_LISTED, MOST_GAMES_SHOWN = 4, 10
MEMBERS_IN_ORDER: Final = ("removed", "-is_organizer", "pk")


@admin.register(Club)
class ClubAdmin(ChatAdmin[Club]):
    """Staff who may read only clubs' chat get the clubs' names and their chat, and no more."""

    title = "Clubs"
    page_template = "admin/game/club/page.html"
    list_display = ("club", "members", "created_at")
    search_fields = ("name",)
    search_help_text = "A club’s name, or words from its chat."
    delete_permission = "game.delete_club"
    actions = None
    chat_model = ClubChatLine

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_view_permission(request) or self.may_read_chat(request)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its chat, standings and tournaments go with it. Its games stay in history."""
        return [str(club) for club in objs], {"clubs": len(objs)}, set(), []

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        staying = Membership.objects.filter(removed=False).order_by(*MEMBERS_IN_ORDER)
        first = Prefetch("memberships", staying.select_related("user")[:MOST_FACES_LISTED], "first")
        count = Count("memberships", filter=Q(memberships__removed=False))
        return super().get_queryset(request).annotate(staying=count).prefetch_related(first)

    def get_list_display(self, request: HttpRequest) -> Any:
        return self.list_display if request.user.has_perm("game.view_club") else ("club",)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Club], search_term: str
    ) -> tuple[QuerySet[Club], bool]:
        if not (text := " ".join(search_term.split())):
            return queryset, False
        found = Q(name__icontains=text)
        if self.may_read_chat(request):
            found |= Q(pk__in=self.lines_matching(text).values("club"))
        return queryset.filter(found), False

    @admin.display(ordering="name")
    def club(self, club: Club) -> str:
        return format_html("<bdi>{}</bdi>", club.name)

    def members(self, club: Any) -> str:
        faces = admin_base.people((each.user, each.user.face) for each in club.first)
        more = club.staying - len(club.first)
        return format_html("{} and {} more", faces, more) if more else faces

    def page(self, request: HttpRequest, club: Club) -> dict[str, Any]:
        told = {"title": club.name, "club": club} | self.chat(request, club)
        if request.user.has_perm("game.view_club"):
            told["members"] = club.memberships.select_related("user").order_by(*MEMBERS_IN_ORDER)
            told["deeds"] = self.deeds(club)
        if request.user.has_perm("game.view_tournament"):
            told["tournaments"] = club.tournaments.order_by("-pk")[:MOST_GAMES_SHOWN]
        if request.user.has_perm("game.view_table"):
            told["games"] = admin_base.games(club.tables.order_by("-pk")[:MOST_GAMES_SHOWN])
        return told

    def lines_of(self, club: Club) -> QuerySet[Any]:
        return club.chat.all()
