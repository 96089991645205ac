from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from game.models import ChatLine, Inspection, Table
from game.services import chat_and_requests
from game.web import admin_base
from game.web.i18n import name_list


@admin.register(ChatLine)
class ChatLineAdmin(admin_base.RecordAdmin):
    list_display = ("said", "by", "table", "created_at")
    list_select_related = ("table", "user")
    search_help_text = "Some of the words, a table's code or link, or a player's name."
    fields = ("said", "by", "table", "created_at")
    table_field = "table"
    delete_permission = "game.delete_chatline"

    def get_queryset(self, request: HttpRequest) -> QuerySet[ChatLine]:
        return super().get_queryset(request).filter(nudged=None)

    def matching(self, text: str) -> Q:
        return Q(text__icontains=text) | Q(user__in=admin_base.users_named(text))

    def delete_model(self, request: HttpRequest, obj: ChatLine) -> None:
        self.delete_queryset(request, ChatLine.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[ChatLine]) -> None:
        tables = {table.series for table in Table.objects.filter(chat__in=queryset)}
        queryset.delete()
        chat_and_requests.revise(Table.objects.filter(Q(pk__in=tables) | Q(first__in=tables)))

    @admin.display(description="Text")
    def said(self, line: ChatLine) -> str:
        return name_list([line.text])

    def by(self, line: ChatLine) -> str:
        return admin_base.link_to("accounts_user", line.user_id, line.user)


@admin.register(Inspection)
class InspectionAdmin(admin_base.Listing):
    """The log of who has watched with all hands showing."""

    list_display = fields = ("table", "username", "started_at", "until")
    list_select_related = ("table",)
