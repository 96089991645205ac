"""Failures, as JSON for programs and as pages for people."""

from http import HTTPStatus
from typing import Final

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from game.refusals import Code, RefusedError

_STATUSES: Final[dict[Code, HTTPStatus]] = {
    "forbidden": HTTPStatus.FORBIDDEN,
    "not_found": HTTPStatus.NOT_FOUND,
    "rate_limited": HTTPStatus.TOO_MANY_REQUESTS,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
}


def as_json(refusal: RefusedError, status: HTTPStatus | None = None) -> JsonResponse:
    return JsonResponse(
        {"code": refusal.code, "message": refusal.message},
        status=status or _STATUSES.get(refusal.code, HTTPStatus.BAD_REQUEST),
    )


def as_page(request: HttpRequest, title: str, refusal: RefusedError) -> HttpResponse:
    context = {"title": title, "message": refusal.message}
    return render(request, "problem.html", context, status=_STATUSES[refusal.code])


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    refusal = RefusedError("not_found", "There is no page at this address.")
    return as_page(request, "Nothing here", refusal)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "That page was out of date, or cookies are off. Open it afresh and try again."
    refusal = RefusedError("forbidden", message)
    if request.path.startswith("/api/"):
        return as_json(refusal)
    return as_page(request, "That didn't go through", refusal)
