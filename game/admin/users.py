from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin as StandardUserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User
from game.live import people


@admin.register(User)
class UserAdmin(StandardUserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "name", "is_guest", "is_staff", "banned", "date_joined")
    list_filter = ("is_guest", "is_staff", "is_active")
    search_fields = ("username", "name", "email")
    ordering = ("-pk",)
    show_full_result_count = False
    actions = ("ban", "lift_ban", "remove_name")
    readonly_fields = ("last_login", "date_joined")
    fieldsets = (
        (None, {"fields": ("username", "password", "name", "email")}),
        (
            "Permissions",
            {"fields": ("is_active", "is_staff", "is_superuser", "groups", "user_permissions")},
        ),
        ("Dates", {"fields": ("last_login", "date_joined")}),
    )

    def banned(self, user: User) -> str:
        return "" if user.is_active else "Banned"

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        people.show_anew(obj)
        if "is_active" in form.changed_data and not obj.is_active:
            people.ban(obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Whoever may delete a user may delete what is only that user's, such as their chat."""
        deleted, counts, _, protected = super().get_deleted_objects(objs, request)
        return deleted, counts, set(), protected

    @admin.action(description="Ban", permissions=["change"])
    def ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            if user == request.user:
                self.message_user(request, "You can’t ban yourself.", messages.WARNING)
            else:
                people.ban(user)
                self._report(request, user, "Banned")

    @admin.action(description="Lift the ban", permissions=["change"])
    def lift_ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.filter(is_active=False):
            user.is_active = True
            user.save(update_fields=["is_active"])
            self._report(request, user, "Lifted the ban on")

    @admin.action(description="Remove the name", permissions=["change"])
    def remove_name(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            people.remove_name(user)
            self._report(request, user, "Removed the name of")

    def _report(self, request: HttpRequest, user: User, deed: str) -> None:
        self.log_change(request, user, f"{deed} {user.username}.")
        self.message_user(request, f"{deed} {user.username}.")
