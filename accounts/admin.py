from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as StandardUserAdmin
from django.http import HttpRequest

from accounts.models import User


@admin.register(User)
class UserAdmin(StandardUserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "name", "is_guest", "is_staff", "date_joined")
    list_filter = ("is_guest", "is_staff", "is_active")
    search_fields = ("username", "name", "email")
    ordering = ("-date_joined",)
    readonly_fields = ("last_login", "date_joined")
    fieldsets = (
        (None, {"fields": ("username", "password", "name", "email")}),
        (
            "Permissions",
            {"fields": ("is_active", "is_staff", "is_superuser", "groups", "user_permissions")},
        ),
        ("Dates", {"fields": ("last_login", "date_joined")}),
    )

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """A seat with no owner would hold up its table for good."""
        *deleted, protected = super().get_deleted_objects(objs, request)
        for user in objs:
            seats = user.seats.filter(left=False, table__finished_at=None).select_related("table")
            protected += [f"{user}'s seat at the unfinished table {seat.table}" for seat in seats]
        return *deleted, protected
