"""Lets any link work that has the punctuation of its sentence stuck to its end."""

from typing import Final

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path
from django.utils.http import escape_leading_slashes

# No address of the site's ends in any of these.
_STUCK: Final = ".,;:!?)]}>*\"'»“”’…。 \u00a0\u200b\t\r\n"


class PastedLinksMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        meant = request.path.rstrip(_STUCK)
        if request.method != "GET" or meant == request.path or meant.startswith("/api/"):
            return None
        query = request.META.get("QUERY_STRING", "")
        path = escape_leading_slashes(escape_uri_path(meant))
        return HttpResponseRedirect(f"{path}?{query}" if query else path)
