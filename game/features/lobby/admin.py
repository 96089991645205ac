"""The queue of players' reports."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from game.models import Report
from game.web import admin_base


@admin.register(Report)
class ReportAdmin(admin_base.Listing[Report]):
    title = "Reports"
    list_display = fields = ("about", "reason", "by", "created_at", "game", "state")
    list_display_links = None
    list_filter = ("handled", "reason")
    list_select_related = ("table", "reporter", "reported")
    ordering = ("handled", "-pk")
    actions = ("mark_handled",)

    def about(self, report: Report) -> str:
        if report.reported is None:
            return format_html("<bdi>{}</bdi>, who has since been deleted", report.name)
        person = admin_base.people([(report.name or report.reported, report.reported.face)])
        return admin_base.link_to("accounts_user", report.reported_id, person)

    @admin.display(description="From")
    def by(self, report: Report) -> str:
        return format_html("from <bdi>{}</bdi>", report.reporter or "someone who has been deleted")

    def game(self, report: Report) -> str:
        link = admin_base.link_to("game_table", report.table_id, report.table)
        return format_html("{} · {}", link, admin_base.watch_link(report.table))

    @admin.display(ordering="handled")
    def state(self, report: Report) -> str:
        return "Handled" if report.handled else format_html("<strong>{}</strong>", "To look at")

    def has_handle_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("game.change_report")

    @admin.action(description="Mark as handled", permissions=["handle"])
    def mark_handled(self, request: HttpRequest, reports: QuerySet[Any]) -> None:
        self.message_user(request, f"Marked as handled: {reports.update(handled=True)}.")
