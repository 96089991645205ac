"""Lost their phone: signs a person's devices out, and gives a link for the new one."""

from typing import Any

import segno
from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts import devices
from accounts.models import ADMINS_HANDOVER_LASTS, Handover, User
from game.services.unfinished_games import unfinished_tables
from game.web.invites import invite


def page(
    request: HttpRequest, people: admin.ModelAdmin[User], person: User, context: dict[str, Any]
) -> HttpResponse:
    assert isinstance(request.user, User)
    here = request.session.session_key or ""
    others = person.devices.exclude(session=here)
    numbers = set(others.values_list("pk", flat=True))
    context |= {"title": "Lost their phone", "no_link": _why_no_link(request.user, person)}
    if request.method != "POST":
        listed = [device for device in devices.listed(person) if device.pk in numbers]
        context |= {"devices": listed, "newest": max(numbers, default=0)}
        return render(request, "admin/people/lost_phone.html", context)
    # Or reloading the page with the link would sign out the phone that has just used it.
    newest = str(max(numbers, default=0))
    if _is_later(newest, request.POST.get("newest", newest)):
        message = "A device has signed in since you opened that page, so nothing was done."
        messages.warning(request, message)
        return redirect("admin:accounts_user_change", person.pk)
    unticked = set(request.POST.getlist("offered")) - set(request.POST.getlist("lost"))
    kept = {number for number in numbers if str(number) in unticked}
    lost = [device.name for device in devices.listed(person) if device.pk in numbers - kept]
    with transaction.atomic():
        devices.sign_out(person, others.exclude(pk__in=kept))
        record = f"Lost their phone. Signed out: {', '.join(lost) or 'nothing'}."
        if not context["no_link"]:
            key = Handover.issue(person, ADMINS_HANDOVER_LASTS)
            context["link"] = invite(request, reverse("accept-handover", args=[key]))
            record += " Made a sign-in link."
        people.log_change(request, person, record)
    if link := context.get("link"):
        context["picture"] = segno.make_qr(link.url).svg_inline(border=2, omitsize=True)
    return render(request, "admin/people/sign_in_link.html", context | {"lost": lost})


def _is_later(number: str, other: str) -> bool:
    """Compares as numbers, without failing on anything else."""
    return (len(number), number) > (len(other), other)


def _why_no_link(admin: User, person: User) -> str:
    """Empty if there can be one."""
    if not person.is_active:
        return "They are banned, so there is no link."
    if person.is_staff or person.is_superuser:
        return "No link opens an account that can use the admin. They sign in with their password."
    dealt = unfinished_tables(admin).exclude(dealt_at=None)
    if not dealt.filter(pk__in=unfinished_tables(person)).exists():
        return ""
    meanwhile = (
        "Meanwhile they can open the table’s link and ask for their seat back. In a game over days,"
        " hand their seat to the computer on that game’s page, and then any player can let them in."
        if person.is_guest
        else "Or they can sign in with their password."
    )
    return (
        "You are in a game with them, and a link would show you their cards. Another admin can"
        f" make one, and so can you once that game is over. {meanwhile}"
    )
