"""Failures, as JSON for programs and as pages for people."""

import codecs
import sys
from http import HTTPStatus
from typing import Final

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from game.common import metrics
from game.common.errors import Code, RefusedError
from game.common.messages import Message, msg
from game.common.outages import is_outage, note_failed_write
from game.common.translation import translate

_STATUSES: Final[dict[Code, HTTPStatus]] = {
    "forbidden": HTTPStatus.FORBIDDEN,
    "not_found": HTTPStatus.NOT_FOUND,
    "rate_limited": HTTPStatus.TOO_MANY_REQUESTS,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
    "internal": HTTPStatus.INTERNAL_SERVER_ERROR,
}
_TITLES: Final[dict[Code, Message]] = {
    "not_found": msg("Nothing here"),
    "rate_limited": msg("One moment"),
    "unavailable": msg("One moment"),
    "internal": msg("Something went wrong"),
}
_FORM_TYPES: Final = ("application/x-www-form-urlencoded", "multipart/form-data")
OUTAGE: Final = msg(
    "The site can’t reach its database, or can’t save to it. Try again in a moment."
)
_BUG: Final = msg(
    "The fault is the site’s, not yours. Every move you made is saved. Try again in a moment."
)


def as_json(refusal: RefusedError, status: HTTPStatus | None = None) -> JsonResponse:
    return JsonResponse(
        {"code": refusal.code, "message": translate(refusal.message)},
        status=status or _STATUSES.get(refusal.code, HTTPStatus.BAD_REQUEST),
    )


def as_page(
    request: HttpRequest, refusal: RefusedError, title: Message | None = None
) -> HttpResponse:
    status = _STATUSES.get(refusal.code, HTTPStatus.BAD_REQUEST)
    return render(request, "problem.html", _page_context(refusal, title), status=status)


def above_form(
    request: HttpRequest, refusal: RefusedError, template: str, **context: object
) -> HttpResponse:
    """The page of a valid form that was then refused, with the reason and all that was typed."""
    status = _STATUSES.get(refusal.code, HTTPStatus.BAD_REQUEST)
    return render(request, template, context | {"refusal": refusal.message}, status=status)


class RefusalsAsPages(MiddlewareMixin):
    """Lets any page raise RefusedError."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return as_page(request, error) if isinstance(error, RefusedError) else None


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return as_page(request, RefusedError("not_found", msg("There is no page at this address.")))


def server_error(request: HttpRequest) -> HttpResponse:
    """Answers any exception that nothing else has handled, from a view or from middleware."""
    error = sys.exception()
    if error and is_outage(error):
        (metrics.READING.failed if request.method in ("GET", "HEAD") else note_failed_write)(error)
        return _without_the_database(request, RefusedError("unavailable", OUTAGE))
    return _without_the_database(request, RefusedError("internal", _BUG))


class RefuseOtherCharsets(MiddlewareMixin):
    """Refuses a form that is not in UTF-8. Django would use any codec that the request names."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.encoding:
            is_utf8 = codecs.lookup(request.encoding).name == "utf-8"
            if request.content_type in _FORM_TYPES and not is_utf8:
                refusal = RefusedError("malformed", msg("A form must be sent in UTF-8."))
                return _without_the_database(request, refusal)
            request.encoding = "utf-8"
        return None


def _without_the_database(request: HttpRequest, refusal: RefusedError) -> HttpResponse:
    """Rendered with no request, so that neither the user nor the admin's notice is looked up."""
    if _wants_json(request):
        return as_json(refusal)
    page = render_to_string("problem.html", _page_context(refusal))
    return HttpResponse(page, status=_STATUSES.get(refusal.code, HTTPStatus.BAD_REQUEST))


def _wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _page_context(refusal: RefusedError, title: Message | None = None) -> dict[str, object]:
    return {
        "is_problem": True,
        "title": translate(title or _TITLES.get(refusal.code, msg("That can’t be done"))),
        "message": translate(refusal.message),
    }


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = msg("That page was out of date, or cookies are off. Open it afresh and try again.")
    refusal = RefusedError("forbidden", message)
    if _wants_json(request):
        return as_json(refusal)
    return as_page(request, refusal, msg("That didn't go through"))
