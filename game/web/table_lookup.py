"""Finds the table that a request names."""

from django.http import Http404, HttpRequest

from game.common.views import address_of
from game.models import Table
from game.services import lookup


def table_or_404(request: HttpRequest, code: str) -> Table:
    found = find_table(request, code)
    if found is None:
        raise Http404
    return found


def find_table(request: HttpRequest, typed: str) -> Table | None:
    found = lookup.find(typed, request.user.pk, address_of(request))
    if found:
        lookup.check_may_see(found.identity, request.user.pk)
    return found
