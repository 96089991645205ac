"""The pages. Looking at one never makes a user or takes a seat."""

from http import HTTPStatus
from typing import Any

import msgspec
import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import signed_in, welcome
from game import codes, limits
from game.engine.rules import OPTIONS, differences
from game.live.recording import host_table
from game.models import Table, seat_names
from game.refusals import RefusedError
from game.web import errors
from game.web.forms import ComputerForm, FriendsForm, TableForm
from game.web.invites import invite
from game.web.unfinished import unfinished_games


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = ComputerForm(_last_choices(request, ComputerForm))
    form.full_clean()
    context = {
        "games": unfinished_games(user) if user else [],
        "form": form,
        "has_house_rules": bool(differences(form.settings().rules)),
    }
    return render(request, "home.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def play_computer(request: HttpRequest) -> HttpResponse:
    # The table's page deals at once when it sees this fragment.
    return _new_table(request, ComputerForm, "play_computer.html", fragment="#deal")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def play_friends(request: HttpRequest) -> HttpResponse:
    return _new_table(request, FriendsForm, "play_friends.html")


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    found = _find(typed)
    return redirect(found) if found else _wrong_code(request, typed)


@never_cache
@require_safe
@ensure_csrf_cookie
def table(request: HttpRequest, code: str) -> HttpResponse:
    found = _find(code)
    if found is None:
        return _wrong_code(request, code)
    # An old link leads on to the current game. A finished table adds ?stay to survive a reload.
    while "stay" not in request.GET and hasattr(found, "successor"):
        found = found.successor
    if request.path != found.get_absolute_url():
        return redirect(found.get_absolute_url() + ("?stay" if "stay" in request.GET else ""))
    user, link = signed_in(request), invite(request, found)
    seats = list(found.seats.select_related("user"))
    context = {
        "table": found,
        "invite": link,
        "players": [n for n, s in zip(seat_names(seats), seats, strict=True) if not s.is_free],
        "page": {
            "code": found.code,
            "invite": msgspec.to_builtins(link),
            "name": user.name if user else "",
        },
    }
    return render(request, "table.html", context)


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    found = _find(code)
    if found is None:
        raise Http404
    response = HttpResponse(content_type="image/svg+xml")
    picture = segno.make_qr(invite(request, found).url)
    picture.save(response, kind="svg", border=2, omitsize=True)  # type: ignore[arg-type]
    return response


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rules.html", {"options": [o for o in OPTIONS.values() if o.choices]})


def _find(typed: str) -> Table | None:
    code = codes.read_code(typed)
    return Table.objects.filter(code=code).first() if code else None


def _wrong_code(request: HttpRequest, typed: str) -> HttpResponse:
    context = {"typed": typed[:200], "well_formed": bool(codes.read_code(typed))}
    return render(request, "wrong_code.html", context, status=HTTPStatus.NOT_FOUND)


def _new_table(
    request: HttpRequest, form_class: type[TableForm], template: str, fragment: str = ""
) -> HttpResponse:
    last = _last_choices(request, form_class)
    if request.method != "POST":
        return render(request, template, {"form": form_class(initial=last)})
    form = form_class(last | request.POST.dict())
    if not form.is_valid():
        return render(request, template, {"form": form}, status=HTTPStatus.BAD_REQUEST)
    try:
        limits.TABLES.spend(request.META["REMOTE_ADDR"])
    except RefusedError as refusal:
        return errors.as_page(request, "One moment", refusal)
    user = welcome(request, form.cleaned_data.pop("name", ""))
    request.session[form_class.__name__] = form.cleaned_data
    created = host_table(user.pk, form.seats(), form.settings())
    return redirect(created.get_absolute_url() + fragment)


def _last_choices(request: HttpRequest, form_class: type[TableForm]) -> dict[str, Any]:
    user = signed_in(request)
    defaults = {name: field.initial for name, field in form_class().fields.items()}
    remembered: dict[str, Any] = request.session.get(form_class.__name__, {})
    return defaults | remembered | {"name": user.name if user else ""}
