"""Protects a visit through a tunnel as Django protects a site that is only on https.

Django's own settings would apply to the local addresses too, and nobody could sign in there.
"""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from game.common.public_address import HSTS_SECONDS, OBSERVED


class TunnelSecurityMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if OBSERVED.is_a_tunnels and request.is_secure():
            response["Strict-Transport-Security"] = f"max-age={HSTS_SECONDS}"
            response["Cross-Origin-Opener-Policy"] = "same-origin"
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response
