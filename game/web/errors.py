"""Failures, as JSON for programs and as pages for people."""

from http import HTTPStatus
from typing import Final

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from game.refusals import Code, RefusedError

_STATUSES: Final[dict[Code, HTTPStatus]] = {
    "forbidden": HTTPStatus.FORBIDDEN,
    "not_found": HTTPStatus.NOT_FOUND,
    "rate_limited": HTTPStatus.TOO_MANY_REQUESTS,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
}
_TITLES: Final[dict[Code, str]] = {"not_found": "Nothing here", "rate_limited": "One moment"}


def as_json(refusal: RefusedError, status: HTTPStatus | None = None) -> JsonResponse:
    return JsonResponse(
        {"code": refusal.code, "message": refusal.message},
        status=status or _STATUSES.get(refusal.code, HTTPStatus.BAD_REQUEST),
    )


def as_page(request: HttpRequest, refusal: RefusedError, title: str = "") -> HttpResponse:
    context = {
        "title": title or _TITLES.get(refusal.code, "That can’t be done"),
        "message": refusal.message,
    }
    status = _STATUSES.get(refusal.code, HTTPStatus.BAD_REQUEST)
    return render(request, "problem.html", context, status=status)


class RefusalsAsPages(MiddlewareMixin):
    """Lets any page raise RefusedError."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return as_page(request, error) if isinstance(error, RefusedError) else None


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return as_page(request, RefusedError("not_found", "There is no page at this address."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "That page was out of date, or cookies are off. Open it afresh and try again."
    refusal = RefusedError("forbidden", message)
    if request.path.startswith("/api/"):
        return as_json(refusal)
    return as_page(request, refusal, "That didn't go through")
