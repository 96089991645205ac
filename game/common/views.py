"""What the views of pages share."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any, TypeVar

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

View = TypeVar("View", bound=Callable[..., Any])


def uncached_page(view: View) -> View:
    return never_cache(require_safe(view))


def form_page(view: View) -> View:
    return never_cache(require_http_methods(["GET", "HEAD", "POST"])(view))


def address_of(request: HttpRequest) -> str:
    """The visitor's, as `server/gate.py` has worked it out. Limits are counted by it."""
    return str(request.META["REMOTE_ADDR"])


def origin_of(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def posted(request: HttpRequest, defaults: dict[str, Any] | None = None) -> dict[str, Any] | None:
    """A form's data, or None if it has yet to be sent."""
    return (defaults or {}) | request.POST.dict() if request.method == "POST" else None


def render_form(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    """With status 400 if a form in the context was sent and refused."""
    refused = any(isinstance(each, BaseForm) and each.errors for each in context.values())
    return render(request, template, context, status=HTTPStatus.BAD_REQUEST if refused else None)
