from functools import partial
from typing import Any, Final

from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin as StandardUserAdmin
from django.contrib.auth.models import Permission
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts import lifecycle
from accounts.models import ADMINS_HANDOVER_LASTS, Handover, User
from game.services import unfinished_games
from game.web.invites import invite

PERMISSIONS: Final = (
    *("view_table", "view_round", "moderate_table", "inspect_table", "view_inspection"),
    *("view_chatline", "delete_chatline", "change_sitesettings"),
    *("view_club", "delete_club", "view_tournament", "view_clubchatline", "delete_clubchatline"),
    *("view_report", "change_report"),
    *("view_user", "add_user", "change_user", "delete_user"),
)


@admin.register(User)
class UserAdmin(StandardUserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "name", "is_guest", "is_bot", "is_staff", "banned", "date_joined")
    list_filter = ("is_guest", "is_staff", "is_active")
    search_fields = ("username", "name", "email")
    ordering = ("-pk",)
    show_full_result_count = False
    actions = ("ban", "lift_ban", "remove_name", "make_sign_in_link")
    readonly_fields = ("last_login", "date_joined")
    fieldsets = (
        (None, {"fields": ("username", "password", "name", "email")}),
        (
            "Permissions",
            {"fields": ("is_active", "is_staff", "is_superuser", "groups", "user_permissions")},
        ),
        ("Dates", {"fields": ("last_login", "date_joined")}),
    )

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        """Offers only the permissions that do something here, and any that someone already has."""
        if db_field.name == "user_permissions":
            offered = Q(codename__in=PERMISSIONS) | Q(
                pk__in=User.user_permissions.through.objects.values("permission")
            )
            options["queryset"] = Permission.objects.filter(offered).select_related("content_type")
        return super().formfield_for_manytomany(db_field, request, **options)

    def banned(self, user: User) -> str:
        return "" if user.is_active else "Banned"

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "name" in form.changed_data:
            lifecycle.rename(obj, obj.name)
        if "is_active" in form.changed_data and not obj.is_active:
            transaction.on_commit(partial(lifecycle.ban, obj))

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        """After the view's transaction, which would otherwise hold up every move until the end."""
        transaction.on_commit(partial(lifecycle.delete, obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Lists only the users. What is theirs alone, such as chat, needs no permission to go."""
        return [str(user) for user in objs], {"users": len(objs)}, set(), []

    @admin.action(description="Ban", permissions=["change"])
    def ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            if user == request.user:
                self.message_user(request, "You can’t ban yourself.", messages.WARNING)
            else:
                lifecycle.ban(user)
                self._report(request, user, "Banned")

    @admin.action(description="Lift the ban", permissions=["change"])
    def lift_ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.filter(is_active=False, is_being_deleted=False):
            user.is_active = True
            user.save(update_fields=["is_active"])
            self._report(request, user, "Lifted the ban on")

    @admin.action(description="Remove the name", permissions=["change"])
    def remove_name(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            lifecycle.rename(user, "")
            self._report(request, user, "Removed the name of")

    @admin.action(description="Make a sign-in link for a guest", permissions=["change"])
    def make_sign_in_link(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        guest, *others = users[:2] or [None]
        if others or guest is None or not guest.is_guest or not guest.is_active:
            self.message_user(request, "Choose one guest, who is not banned.", messages.ERROR)
            return None
        if isinstance(request.user, User) and unfinished_games.play_each_other(request.user, guest):
            message = "You are in a game with that guest, and the link would show their hand."
            self.message_user(request, message, messages.ERROR)
            return None
        path = reverse("accept-handover", args=[Handover.issue(guest, ADMINS_HANDOVER_LASTS)])
        self.log_change(request, guest, f"Made a sign-in link for {guest.username}.")
        context = {"title": "Sign-in link", "guest": guest, "link": invite(request, path).url}
        return render(
            request, "admin/sign_in_link.html", self.admin_site.each_context(request) | context
        )

    def _report(self, request: HttpRequest, user: User, deed: str) -> None:
        self.log_change(request, user, f"{deed} {user.username}.")
        self.message_user(request, f"{deed} {user.username}.")
