"""A table on a television, and the page where its code is typed with a remote."""

from http import HTTPStatus

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game.common import codes
from game.common.views import uncached_page
from game.features.tournaments import entries
from game.services import lookup
from game.web.invites import invite
from game.web.table_lookup import find_table


@uncached_page
def ask_for_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if not typed.strip():
        return render(request, "television_code.html")
    if tournament := entries.by_code(typed):
        return redirect("television", tournament.code)
    found = find_table(request, typed)
    return redirect("table-television", found.code) if found else _wrong_code(request, typed)


@uncached_page
def television(request: HttpRequest, code: str) -> HttpResponse:
    """Any of a group's codes shows its current game."""
    found = find_table(request, code)
    if found is None:
        return _wrong_code(request, code)
    current, first = found.latest_rematch(), found.first or found
    lookup.check_may_see(current.identity, request.user.pk)
    page = {
        "code": current.code,
        "firstCode": first.code,
        "invite": msgspec.to_builtins(invite(request, first.get_absolute_url())),
    }
    return render(request, "television.html", {"page": page, "is_private": True})


def _wrong_code(request: HttpRequest, typed: str) -> HttpResponse:
    context = {"typed": typed[:200], "well_formed": bool(codes.read_code(typed))}
    return render(request, "television_code.html", context, status=HTTPStatus.NOT_FOUND)
