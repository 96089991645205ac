from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from accounts.guests import signed_in
from game.models import Seat


class AdminSite(admin.AdminSite):
    site_header = site_title = "Kings Corner"
    index_title = "Admin"

    def login(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        """Signing in replaces a guest's session, so the guest's games come along."""
        guest = signed_in(request)
        before = guest.pk if guest and guest.is_guest else None
        response = super().login(request, extra_context)
        user = signed_in(request)
        if guest and user and before not in (None, user.pk):
            Seat.objects.filter(user=before).update(user=user)
            user.name = user.name or guest.name
            user.save(update_fields=["name"])
        return response
