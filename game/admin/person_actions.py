"""What an admin can do to a person, and who may do it to whom."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final

from django import forms
from django.contrib.auth.models import Permission
from django.db import transaction

from accounts import lifecycle
from accounts.forms import NameField, NewPasswordForm
from accounts.models import User
from game.common import names

# Those that do something here.
PERMISSIONS: Final = (
    *("view_table", "view_round", "moderate_table", "inspect_table", "view_inspection"),
    *("view_chatline", "delete_chatline", "change_sitesettings"),
    *("view_club", "delete_club", "view_tournament", "view_clubchatline", "delete_clubchatline"),
    *("view_report", "change_report"),
    *("view_user", "add_user", "change_user", "delete_user"),
)
NEW_HELPERS_PERMISSIONS: Final = (
    *("view_table", "view_round", "view_chatline", "view_user"),
    *("view_club", "view_tournament", "view_clubchatline", "view_report"),
)


def may_manage(admin: User, person: User) -> bool:
    """Only a superuser may change anyone with any power, or a helper could take theirs over."""
    if person.is_being_deleted:
        return False
    return admin.is_superuser or not (
        person.is_staff
        or person.is_superuser
        or person.user_permissions.exists()
        or person.groups.exists()
    )


class RenameForm(forms.Form):
    name = NameField("Name", names.clean_name, "off")

    def __init__(self, person: User, data: dict[str, Any] | None) -> None:
        super().__init__(data, initial={"name": person.name})


@dataclass(frozen=True)
class Action:
    label: str
    explanation: str
    record: str  # for the log, with {} for the person
    suits: Callable[[User, User], bool]  # given the admin and the person
    do: Callable[[User, Any], object]  # given the person and the valid form
    form: Callable[[User, Any], forms.Form] = lambda person, data: forms.Form(data)


def _lift_ban(person: User, form: object) -> None:
    User.objects.filter(pk=person.pk, is_being_deleted=False).update(is_active=True)


def _set_password(person: User, form: NewPasswordForm) -> None:
    with transaction.atomic():
        # Read again, so that saving does not undo a ban that came meanwhile.
        form.user = User.objects.select_for_update().get(pk=person.pk)
        form.save()
    person.refresh_from_db()


@transaction.atomic
def _set_role(person: User, is_staff: bool, is_superuser: bool = False) -> None:
    User.objects.filter(pk=person.pk).update(is_staff=is_staff, is_superuser=is_superuser)
    given = NEW_HELPERS_PERMISSIONS if is_staff and not is_superuser else ()
    person.user_permissions.set(Permission.objects.filter(codename__in=given))
    person.groups.clear()


def _may_promote(admin: User, person: User) -> bool:
    """Not a guest, who has no password to keep others out of the admin."""
    is_admin = person.is_staff and person.is_superuser
    return admin.is_superuser and person.is_active and not person.is_guest and not is_admin


# By the last part of each one's address. Nobody can ban or demote themselves, so an admin is left.
ACTIONS: Final = {
    "rename": Action(
        "Rename",
        "The name changes at all their tables, except those with strangers.",
        "Renamed {}.",
        lambda admin, person: True,
        lambda person, form: lifecycle.rename(person, form.cleaned_data["name"]),
        RenameForm,
    ),
    "remove-name": Action(
        "Remove the name",
        "It goes from all their games and chat, past ones too. They can choose another.",
        "Removed the name of {}.",
        lambda admin, person: True,
        lambda person, form: lifecycle.rename(person, ""),
    ),
    "password": Action(
        "Set a password",
        "Their devices are signed out. Tell them the password, which they can then change.",
        "Set a new password for {}.",
        lambda admin, person: not person.is_guest,
        _set_password,
        NewPasswordForm,
    ),
    "make-admin": Action(
        "Make an admin",
        "They can do all that you can, which includes taking that away from you.",
        "Made {} an admin.",
        _may_promote,
        lambda person, form: _set_role(person, is_staff=True, is_superuser=True),
    ),
    "make-helper": Action(
        "Make a helper",
        "They can look at games, people, clubs, chat and reports, and change nothing."
        " You can allow more under Permissions, on their page.",
        "Made {} a helper.",
        lambda admin, person: _may_promote(admin, person) and not person.is_staff,
        lambda person, form: _set_role(person, is_staff=True),
    ),
    "make-player": Action(
        "Make an ordinary player",
        "They lose the admin and every permission, and keep their games.",
        "Made {} an ordinary player.",
        lambda admin, person: admin.is_superuser and person != admin and person.is_staff,
        lambda person, form: _set_role(person, is_staff=False),
    ),
    "ban": Action(
        "Ban",
        "They are disconnected, and the computer takes their seats. Lifting the ban loses nothing.",
        "Banned {}.",
        lambda admin, person: person.is_active and person != admin,
        lambda person, form: lifecycle.ban(person),
    ),
    "lift-ban": Action(
        "Lift the ban",
        "They can play again, and take their seats back.",
        "Lifted the ban on {}.",
        lambda admin, person: not person.is_active,
        _lift_ban,
    ),
}
