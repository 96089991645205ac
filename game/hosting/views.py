"""The admin's Hosting page, and its forms. It is in English, as the rest of the admin is."""

from typing import Final
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import admin, messages
from django.core.mail import EmailMessage
from django.forms import Form
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts import mail
from accounts.models import User
from game.admin import health
from game.common import addresses
from game.common.errors import RefusedError
from game.common.views import origin_of, render_form
from game.hosting import forms, restoring, switches
from game.hosting.access import for_the_host, record, records
from game.hosting.invitation import InvitationFeed
from game.models import HostingSettings, ServiceStatus
from game.server import autostart, reach
from game.services import backup_folder

CHUNK_BYTES: Final = 256 * 1024
CHANGES_SHOWN: Final = 15
SWITCHES: Final = {
    "wifi": switches.set_wifi,
    "sharing": switches.set_sharing,
    "autostart": switches.set_autostart,
}


@for_the_host
@require_safe
def page(request: HttpRequest, host: User) -> HttpResponse:
    if "restored" in request.GET:
        messages.success(
            request, "The backup is restored. What the site had before is under Backups."
        )
        return redirect("hosting")
    return _render(request, host)


def _render(request: HttpRequest, host: User, **sent_forms: Form | None) -> HttpResponse:
    # The page is long, so have the browser scroll to the first field that was refused.
    refused = (field for form in sent_forms.values() if form for field in form if field.errors)
    if first := next(refused, None):
        first.field.widget.attrs["autofocus"] = True
    saved = HostingSettings.current()
    context = {
        "title": "Hosting",
        "checks": {name.replace(" ", "_"): check for name, check in health.checks().items()},
        "site": reach.running(),
        "can_autostart": autostart.is_available(),
        "autostarts": autostart.is_on(),
        "backups": restoring.listed(),
        "copies_form": forms.CopiesForm(initial={"folder": saved.copies_folder}),
        "likely_folders": forms.likely_folders(),
        "mail_form": None if settings.SENDS_EMAIL else forms.MailForm(),
        "test_form": forms.TestMailForm(initial={"to": _own_address(host)}),
        "has_mail": bool(saved.mail_host),
        "sender_is_set": bool(settings.EMAIL_FROM),
        "changes": records()[:CHANGES_SHOWN],
    }
    shared = admin.site.each_context(request) | InvitationFeed.context(request, "")
    everything = shared | restoring.upload_limits() | context | sent_forms
    return render_form(request, "hosting/page.html", **everything)


@for_the_host
@require_POST
def switch(request: HttpRequest, host: User, name: str) -> HttpResponse:
    """The form says which way, so that a second tap changes nothing."""
    if name not in SWITCHES or request.POST.get("to") not in ("on", "off"):
        raise Http404
    is_on, came_by = request.POST["to"] == "on", origin_of(request)
    came_by_tunnel = came_by == settings.PUBLIC_URL
    came_by_wifi = not (came_by_tunnel or addresses.is_loopback(urlsplit(came_by).hostname or ""))
    try:
        SWITCHES[name](host, is_on)
    except RefusedError as refusal:
        messages.error(request, str(refusal.message))
    except autostart.AutostartError as error:
        messages.error(request, str(error))
    else:
        if not is_on and {"sharing": came_by_tunnel, "wifi": came_by_wifi}.get(name):
            context = {"title": "This address is closed", "site": switches.running_site()}
            return render(
                request, "hosting/closed.html", admin.site.each_context(request) | context
            )
    return redirect("hosting")


@for_the_host
@require_POST
def save_mail(request: HttpRequest, host: User) -> HttpResponse:
    """Saves the server, unless a variable has set one, and then sends a test if asked to."""
    form = None if settings.SENDS_EMAIL else forms.MailForm(request.POST.dict())
    test = forms.TestMailForm(request.POST)
    if form and form.errors:
        return _render(request, host, mail_form=form, test_form=test)
    # Even if the test's address is refused, since the page would come back without the password.
    if form and form.has_changed():
        HostingSettings.change(**form.cleaned_data)
        ServiceStatus.objects.filter(name="mail").delete()
        record(host, f"Set the mail server to {form.cleaned_data['mail_host']}.")
    if "test" not in request.POST:
        messages.success(request, "The mail server is saved.")
        return redirect("hosting")
    to = (test.cleaned_data["to"] or _own_address(host)) if test.is_valid() else ""
    if not to:
        if not test.errors:
            test.add_error("to", "Say where the test should go.")
        return _render(request, host, test_form=test)
    if problem := mail.problem_sending(_test_email(to)):
        messages.error(request, f"The test was not sent. {problem}")
    else:
        messages.success(request, f"A test is on its way to {to}.")
    return redirect("hosting")


def _own_address(host: User) -> str:
    """Where a test goes unless the host says otherwise. Empty if none is known."""
    server = forms.saved_mail_server()
    return host.email or (server.from_address if server else "")


def _test_email(to: str) -> EmailMessage:
    return EmailMessage(
        "A test from Kings Corner", "Your site can send email.", mail.sender(), [to]
    )


@for_the_host
@require_POST
def remove_mail(request: HttpRequest, host: User) -> HttpResponse:
    if HostingSettings.current().mail_host:
        HostingSettings.change(mail_host="", mail_username="", mail_password="", mail_sender="")
        record(host, "Removed the mail server.")
    return redirect("hosting")


@for_the_host
@require_POST
def save_copies_folder(request: HttpRequest, host: User) -> HttpResponse:
    form = forms.CopiesForm(request.POST)
    if not form.is_valid():
        return _render(request, host, copies_form=form)
    if (folder := form.cleaned_data["folder"]) != HostingSettings.current().copies_folder:
        HostingSettings.change(copies_folder=folder)
        ServiceStatus.objects.filter(name="backup copy").delete()
        record(host, f"Had backups copied to {folder}." if folder else "Stopped copying backups.")
    if not folder:
        messages.success(request, "Backups are not copied anywhere.")
    elif _back_up(request):
        messages.success(request, f"A backup is now in {folder}, and each new one will be.")
    return redirect("hosting")


@for_the_host
@require_POST
def back_up(request: HttpRequest, host: User) -> HttpResponse:
    if _back_up(request):
        record(host, "Made a backup.")
        messages.success(request, "The backup is made.")
    return redirect("hosting")


@for_the_host
@require_POST
def download(request: HttpRequest, host: User) -> HttpResponseBase:
    """A new one. It holds every hand and the secret key."""
    if problem := backup_folder.back_up_now("on-request"):
        messages.error(request, f"The backup failed. {problem}")
        return redirect("hosting")
    file = backup_folder.files("on-request")[0]
    record(host, f"Downloaded the backup {file.name}.")
    name = f"kings-corner-{file.name[:10]}.backup"
    response = FileResponse(file.open("rb"), as_attachment=True, filename=name)
    response.block_size = CHUNK_BYTES
    return response


def _back_up(request: HttpRequest) -> bool:
    """Returns whether it was made, and copied if it should be. Otherwise the page says why."""
    backup_folder.back_up_now("on-request")
    failed = ServiceStatus.objects.filter(name__startswith="backup").exclude(problem="").first()
    if failed:
        messages.error(request, f"The {failed.name} failed. {failed.problem}")
    return failed is None
