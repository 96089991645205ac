"""The pages that create a table: Play the computer, and Play with friends."""

from functools import cache
from http import HTTPStatus
from typing import Any, Final, cast, get_args

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.guests import face_to_offer, signed_in, user_or_new_guest
from accounts.models import User
from game.common.errors import RefusedError
from game.common.translation import translate
from game.common.views import address_of, form_page
from game.engine.choosing import RulesError
from game.services.create_table import check_may_create, create_table
from game.table.entries import Pace, Settings
from game.web import errors
from game.web.forms import ComputerForm, FriendsForm, TableForm
from game.web.invites import invite
from game.web.rule_links import form_values, read_form_values, read_link, read_table_settings

# Where the session keeps the last choices. Both forms share them.
SESSION_KEY: Final = "choices"
PACE_COOKIE: Final = "kings_corner_pace"  # `device/pace.ts` writes it
# The table's page deals when it sees this at the end of its address.
DEAL_AT_ONCE: Final = "#deal"


@form_page
def play_computer(request: HttpRequest) -> HttpResponse:
    return _new_table(request, ComputerForm, "play_computer.html", fragment=DEAL_AT_ONCE)


@form_page
def play_friends(request: HttpRequest) -> HttpResponse:
    return _new_table(request, FriendsForm, "play_friends.html")


def last_choices(request: HttpRequest, form_class: type[TableForm]) -> dict[str, Any]:
    user = signed_in(request)
    defaults = _initial_values(form_class)
    remembered: dict[str, Any] = request.session.get(SESSION_KEY, {})
    choices = (
        defaults | remembered | {"name": user.name if user else "", "face": face_to_offer(user)}
    )
    choices["pace"] = usual_pace(request)
    if "opponents" in choices:
        # Rules chosen since, with friends, may leave room for fewer.
        most = read_form_values(choices).most_players - 1
        choices["opponents"] = str(min(int(choices["opponents"]), most))
    return choices


def usual_pace(request: HttpRequest) -> Pace:
    """How fast the player last had the computers play, in a form or during a game."""
    chosen = request.COOKIES.get(PACE_COOKIE) or request.session.get(SESSION_KEY, {}).get("pace")
    return cast(Pace, chosen) if chosen in get_args(Pace) else Settings().pace


@cache
def _initial_values(form_class: type[TableForm]) -> dict[str, Any]:
    return {name: field.initial for name, field in form_class().fields.items()}


def _new_table(
    request: HttpRequest, form_class: type[TableForm], template: str, fragment: str = ""
) -> HttpResponse:
    try:
        check_may_create(request.user.pk)
    except RefusedError as refusal:
        messages.info(request, translate(refusal.message))
        return redirect_to_login(request.get_full_path())
    choices = last_choices(request, form_class)
    context: dict[str, Any] = {"link": invite(request, request.path).url}
    if request.method == "POST":
        context["form"] = form = form_class(choices | request.POST.dict())
        if not form.is_valid():
            return render(request, template, context, status=HTTPStatus.BAD_REQUEST)
        try:
            return _open(request, form, fragment)
        except RefusedError as refusal:
            return errors.above_form(request, refusal, template, **context)
    try:
        if "rules" in request.GET:
            choices |= form_values(read_link(request.GET["rules"]))
            choices |= read_table_settings(request.GET, form_class())
    except RulesError as error:
        context["link_error"] = error
    status = HTTPStatus.BAD_REQUEST if "link_error" in context else HTTPStatus.OK
    return render(request, template, context | {"form": form_class(initial=choices)}, status=status)


def remember(request: HttpRequest, form: TableForm) -> None:
    chosen = {
        name: value for name, value in form.cleaned_data.items() if name not in ("name", "face")
    }
    earlier = request.session.get(SESSION_KEY, {})
    request.session[SESSION_KEY] = earlier | chosen | form_values(form.rules)


def _open(request: HttpRequest, form: TableForm, fragment: str) -> HttpResponse:
    user = user_or_new_guest(request)
    remember(request, form)
    if face := form.cleaned_data.get("face"):
        User.objects.filter(pk=user.pk).update(chosen_face=face)
    table = create_table(
        [user.pk],
        address_of(request),
        form.seats(),
        form.settings(),
        name=form.cleaned_data.get("name", ""),
    )
    return redirect(table.get_absolute_url() + fragment)
