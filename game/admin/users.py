"""People in the admin: the list, each person's page, and the pages of their buttons."""

import unicodedata
from functools import partial
from typing import Any, Final

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.admin import UserAdmin as StandardUserAdmin
from django.contrib.auth.models import Group, Permission
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Case, Q, QuerySet, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.views.decorators.debug import sensitive_post_parameters

from accounts import lifecycle
from accounts.models import User
from game.admin import lost_phone, person_page
from game.admin.person_actions import ACTIONS, PERMISSIONS, Action, may_manage
from game.common.views import posted
from game.services import presence

NO_PASSWORD: Final = "A guest has no password. To let them back in, press Lost their phone."


class WhoFilter(admin.SimpleListFilter):
    title, parameter_name = "who", "who"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [
            ("here", "Here now"),
            ("guests", "Guests"),
            ("accounts", "Accounts"),
            ("staff", "Admins and helpers"),
            ("banned", "Banned"),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        kinds = {
            "here": Q(is_here=True),
            "guests": Q(is_guest=True),
            "accounts": Q(is_guest=False),
            "staff": Q(is_staff=True),
            "banned": Q(is_active=False),
        }
        return queryset.filter(kinds.get(self.value() or "", Q()))


class PermissionsField(forms.ModelMultipleChoiceField[Permission]):
    def label_from_instance(self, obj: Permission) -> str:
        return obj.name


@admin.register(User)
class UserAdmin(StandardUserAdmin):  # type: ignore[type-arg]
    list_display = ("person", "last_here", "role")
    list_filter = (WhoFilter,)
    list_per_page = 50
    search_fields = ("name",)  # only turns the search box on: `get_search_results` does the search
    search_help_text = "A name, a username or an email."
    ordering = ()  # `get_queryset` has it
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    actions = ("ban", "lift_ban", "remove_name")
    form = forms.ModelForm
    filter_horizontal = ()
    change_form_template = "admin/people/person.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        is_here = Case(When(pk__in=presence.online(), then=True), default=False)
        return User.objects.annotate(is_here=is_here).order_by("-is_here", "-last_seen", "-pk")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        text = unicodedata.normalize("NFC", " ".join(search_term.split()))
        if not text:
            return queryset, False
        # A guest's generated username would match nearly any letter from A to F.
        found = Q(is_guest=False, username__icontains=text.lower()) | Q(username=text)
        found |= Q(email__icontains=text)
        # SQLite ignores case only in ASCII.
        for spelling in {text} if text.isascii() else {text, text.lower(), text.title()}:
            found |= Q(name__icontains=spelling)
        return queryset.filter(found), False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows a filter on any column, which would spell out a session's hash.
        return lookup == WhoFilter.parameter_name

    @admin.display(description="Name", ordering="name")
    def person(self, person: User) -> str:
        return render_to_string("admin/people/name.html", {"person": person})

    @admin.display(description="Last here", ordering="last_seen")
    def last_here(self, person: Any) -> str:
        if person.is_here:
            return format_html('<span class="here-now">{}</span>', "here now")
        return person_page.last_here(person)

    def role(self, person: User) -> str:
        return person_page.role(person)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "People"})

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        allowed = super().has_change_permission(request, obj)
        return allowed and (obj is None or may_manage(_admin_of(request), obj))

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        allowed = super().has_delete_permission(request, obj)
        return allowed and (
            obj is None or (obj != request.user and may_manage(_admin_of(request), obj))
        )

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj is None:
            return [(None, {"fields": ("name", "username", "password1", "password2")})]
        if obj.is_guest:
            return []
        folded = {"Username and email": ["username", "email"]}
        if _admin_of(request).is_superuser and obj.is_staff and not obj.is_superuser:
            folded["Permissions"] = ["user_permissions", *["groups"] * Group.objects.exists()]
        return [(name, {"fields": each, "classes": ["collapse"]}) for name, each in folded.items()]

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        """Offers only the permissions that do something here, and any that someone already has."""
        options |= {"widget": forms.CheckboxSelectMultiple, "help_text": ""}
        if db_field.name == "user_permissions":
            offered = Q(codename__in=PERMISSIONS) | Q(
                pk__in=User.user_permissions.through.objects.values("permission")
            )
            options["queryset"] = Permission.objects.filter(offered)
            options |= {"form_class": PermissionsField, "label": "This helper"}
        return super().formfield_for_manytomany(db_field, request, **options)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        if person := options.get("obj"):
            may_change = self.has_change_permission(request, person)
            context |= person_page.context(request, person) | {
                "title": str(person),
                "subtitle": None,
                "person": person,
                "buttons": {
                    name: action.label
                    for name, action in ACTIONS.items()
                    if may_change and action.suits(_admin_of(request), person)
                },
            }
        return super().render_change_form(request, context, *args, **options)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        """Only the form's columns, so that a ban that came meanwhile is not undone."""
        obj.save(update_fields=["username", "email"] if change else None)

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        """After the view's transaction, which would otherwise hold up every move until the end."""
        transaction.on_commit(partial(lifecycle.delete, obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Lists only the users. What is theirs alone, such as chat, needs no permission to go."""
        refused = {str(user) for user in objs if not self.has_delete_permission(request, user)}
        return [str(user) for user in objs], {"people": len(objs)}, refused, []

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("<int:pk>/lost-phone/", guarded(self.lost_phone), name="accounts_user_lost_phone"),
            *(
                path(f"<int:pk>/{name}/", guarded(self.act), {"name": name}, f"person-{name}")
                for name in ACTIONS
            ),
            # Without Django's page for a password, which knows nothing of guests.
            *admin.ModelAdmin.get_urls(self),
        ]

    def lost_phone(self, request: HttpRequest, pk: int) -> HttpResponse:
        person = self._to_change(request, pk)
        return lost_phone.page(request, self, person, self._context(request, person))

    @method_decorator(sensitive_post_parameters())
    def act(self, request: HttpRequest, pk: int, name: str) -> HttpResponse:
        """Says what the action does, and does it once that is confirmed."""
        person, action = self._to_change(request, pk), ACTIONS[name]
        if name == "password" and person.is_guest:
            self.message_user(request, NO_PASSWORD, messages.ERROR)
            return redirect("admin:accounts_user_change", pk)
        form = action.form(person, posted(request))
        if action.suits(_admin_of(request), person) and not form.is_valid():
            context = {"title": action.label, "explanation": action.explanation, "form": form}
            return render(
                request, "admin/people/action.html", self._context(request, person) | context
            )
        self._do(request, action, person, form)
        if name == "password" and person == request.user:
            update_session_auth_hash(request, person)
        return redirect("admin:accounts_user_change", pk)

    @admin.action(description="Ban", permissions=["change"])
    def ban(self, request: HttpRequest, people: QuerySet[User]) -> None:
        for person in people:
            self._do(request, ACTIONS["ban"], person)

    @admin.action(description="Lift the ban", permissions=["change"])
    def lift_ban(self, request: HttpRequest, people: QuerySet[User]) -> None:
        for person in people:
            self._do(request, ACTIONS["lift-ban"], person)

    @admin.action(description="Remove the name", permissions=["change"])
    def remove_name(self, request: HttpRequest, people: QuerySet[User]) -> None:
        for person in people:
            self._do(request, ACTIONS["remove-name"], person)

    def _do(self, request: HttpRequest, action: Action, person: User, form: Any = None) -> None:
        me = _admin_of(request)
        if not (may_manage(me, person) and action.suits(me, person)):
            whom = "yourself" if person == me else f"{person} ({person_page.role(person).lower()})"
            self.message_user(request, f"You can’t do that to {whom}.", messages.WARNING)
            return
        action.do(person, form)
        self.log_change(request, person, action.record.format(person))
        self.message_user(request, action.record.format(person))

    def _to_change(self, request: HttpRequest, pk: int) -> User:
        person = User.objects.filter(pk=pk).first()
        if not self.has_change_permission(request, person):
            raise PermissionDenied
        if person is None:
            raise Http404
        return person

    def _context(self, request: HttpRequest, person: User) -> dict[str, Any]:
        return self.admin_site.each_context(request) | {"person": person}


def _admin_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user
