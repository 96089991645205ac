"""First-run set-up: the admin's account, who the site is for, where they are, and the link."""

from copy import copy
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import devices
from accounts.forms import RegisterForm
from accounts.guests import signed_in
from accounts.models import User
from accounts.views.sign_in import go_on_as_registered
from game.common import news
from game.common.errors import RefusedError
from game.common.translation import translate
from game.common.views import form_page, posted, render_form
from game.hosting import setup_key, switches
from game.hosting.access import for_the_host, record, with_the_setup_key
from game.hosting.invitation import InvitationFeed
from game.hosting.restoring import upload_limits
from game.models import SiteSettings
from game.server import backups, reach


class AdminForm(RegisterForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["email"]


class AudienceForm(forms.Form):
    audience = forms.ChoiceField(choices=[("known", ""), ("anyone", "")])


class PlaceForm(forms.Form):
    place = forms.ChoiceField(choices=[("here", ""), ("wifi", ""), ("far", "")])


@with_the_setup_key
@form_page
def account(request: HttpRequest, _host: None) -> HttpResponse:
    """The player in this browser becomes the admin. One with an account keeps their password."""
    player = signed_in(request)
    has_account = player is not None and not player.is_guest
    form = (
        forms.Form(posted(request))
        if has_account
        else AdminForm(posted(request), instance=copy(player))
    )
    if not form.is_valid():
        context = {"has_account": has_account, "has_games": player and player.has_history}
        return render_form(request, "hosting/setup_account.html", form=form, step=1, **context)
    with transaction.atomic():
        if not setup_key.withdraw():
            raise Http404
        host = form.save() if isinstance(form, AdminForm) else player
        assert host
        User.objects.filter(pk=host.pk).update(is_staff=True, is_superuser=True)
        # A guest's other devices were let in by a link, and may be another person's.
        others = host.devices.exclude(session=request.session.session_key or "")
        if not has_account and others.exists():
            devices.sign_out(host, others)
        record(host, "Set the site up, and became its admin.")
    if not has_account:
        go_on_as_registered(request, host, player)
    return redirect("setup-audience")


@with_the_setup_key
@form_page
def backup(request: HttpRequest, _host: None) -> HttpResponse:
    context = upload_limits() | {"has_data": backups.site_has_data()}
    return render(request, "hosting/setup_backup.html", context)


@for_the_host
@form_page
def audience(request: HttpRequest, host: User) -> HttpResponse:
    form = AudienceForm(posted(request))
    if not form.is_valid():
        return render_form(request, "hosting/setup_audience.html", form=form, step=2)
    has_lobby = form.cleaned_data["audience"] == "anyone"
    if has_lobby != SiteSettings.current().lobby:
        SiteSettings.objects.update_or_create(pk=1, defaults={"lobby": has_lobby})
        record(host, "Opened the lobby." if has_lobby else "Closed the lobby.")
        news.announce(news.LOBBY)
    return redirect("setup-place")


@for_the_host
@form_page
def place(request: HttpRequest, host: User) -> HttpResponse:
    site, form = reach.running(), PlaceForm(posted(request))
    if site is None or (site.sharing_is_set_by and (site.is_shared or site.wifi_is_set_by)):
        return redirect("setup-done")  # The options that it was started with have answered this.
    if not form.is_valid():
        return render_form(request, "hosting/setup_place.html", form=form, step=3, site=site)
    chosen = form.cleaned_data["place"]
    try:
        if not site.wifi_is_set_by and chosen != "far":
            switches.set_wifi(host, chosen == "wifi")
        if not site.sharing_is_set_by:
            switches.set_sharing(host, chosen == "far")
    except RefusedError as refusal:
        messages.error(request, translate(refusal.message))
        return redirect("setup-place")
    return redirect("setup-done")


@for_the_host
@form_page
def done(request: HttpRequest, host: User) -> HttpResponse:
    context = InvitationFeed.context(request, "") | {"step": 4}
    return render(request, "hosting/setup_done.html", context)
