"""The Hosting page's forms, in this process."""

import logging
import re

import pytest
from aiosmtpd.controller import Controller
from django.contrib.auth.models import Permission

from accounts import mail
from accounts.models import User
from game.admin import health
from game.hosting import access, restoring, urls
from game.models import HostingSettings
from game.services import backup_folder
from tests.support.mail_server import MailServer, mail_server
from tests.support.services import free_port

pytestmark = pytest.mark.usefixtures("fresh_site")
PAGE, SECRET = "/admin/hosting/", "Geheim#pü"
FOR_THE_HOST = [
    "/" + str(url.pattern).replace("<str:name>", "wifi")
    for url in urls.urlpatterns
    if str(url.pattern).startswith(("admin/", "welcome/"))
]


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()


@pytest.fixture
def smtp(tmp_path, monkeypatch, request):
    with mail_server(tmp_path, SECRET, getattr(request, "param", None)) as server:
        monkeypatch.setenv("SSL_CERT_FILE", server.authority)
        yield server


def send_a_test(client, port, **changes):
    form = {"mail_host": "127.0.0.1", "mail_port": port, "mail_username": "cards"}
    form |= {"mail_password": SECRET, "to": "rosa@example.org", "test": ""} | changes
    return client.post(f"{PAGE}mail", form, follow=True)


@pytest.mark.parametrize("path", FOR_THE_HOST)
def test_only_a_superuser_can_use_it(client, path):
    assert client.post(path).url.startswith("/admin/login/")
    helper = User.objects.create_user("helper", is_staff=True)
    helper.user_permissions.set(Permission.objects.all())
    client.force_login(helper)
    assert client.post(path).status_code == 403


def test_a_test_is_sent_and_the_password_is_never_shown_or_recorded(admin_client, smtp):
    page = send_a_test(admin_client, 1, mail_host=f" SMTP://127.0.0.1:{smtp.port}/ ")
    assert [message["To"] for message in smtp.inbox] == ["rosa@example.org"]
    assert "A test is on its way" in page.text
    assert SECRET not in page.text
    assert access.records().get().change_message == "Set the mail server to 127.0.0.1."


@pytest.mark.parametrize("to", ["", "rosa"])
def test_a_test_with_no_address_does_not_lose_the_password(admin_client, smtp, to):
    User.objects.update(email="")
    assert re.search('name="to"[^>]* autofocus', send_a_test(admin_client, smtp.port, to=to).text)
    send_a_test(admin_client, smtp.port, mail_password="", to="", mail_sender="me@example.org")
    assert [message["To"] for message in smtp.inbox] == ["me@example.org"]


def test_the_saved_password_is_kept_but_goes_to_no_other_server(admin_client, smtp):
    send_a_test(admin_client, smtp.port)
    send_a_test(admin_client, smtp.port, mail_password="")
    assert len(smtp.inbox) == 2
    page = send_a_test(admin_client, free_port(), mail_password="")
    assert "Type the password for this server" in page.text
    assert HostingSettings.current().mail_port == smtp.port


@pytest.mark.parametrize(
    ("smtp", "cause"),
    [
        ("login", "refused the name or password"),
        ("certificate", "certificate is not valid"),
        ("recipient", "won’t send to that address"),
        ("message", "refused the email"),
    ],
    indirect=["smtp"],
)
def test_a_test_that_fails_names_the_cause(admin_client, smtp, cause, caplog):
    with caplog.at_level(logging.WARNING):
        page = send_a_test(admin_client, smtp.port)
    assert cause in page.text
    assert SECRET not in page.text + caplog.text
    assert health.checks()["Mail"].verdict == "Failing"


def test_a_server_on_this_computer_needs_no_tls_or_password(admin_client):
    relay = Controller(received := MailServer(None, ""), "127.0.0.1", free_port())
    relay.start()
    try:
        send_a_test(admin_client, relay.port, mail_username="", mail_password="")
    finally:
        relay.stop()
    assert len(received.inbox) == 1


def test_players_get_mail_by_the_saved_server_until_it_is_removed(
    admin_client, client, smtp, settings
):
    settings.PUBLIC_URL = "http://testserver"
    send_a_test(admin_client, smtp.port, mail_sender="cards@example.org")
    User.objects.create_user("tom", "tom@example.org", "a password")
    client.post("/account/forgot", {"email": "tom@example.org"})
    assert (smtp.inbox[-1]["From"], smtp.inbox[-1]["To"]) == (
        "cards@example.org",
        "tom@example.org",
    )
    admin_client.post(f"{PAGE}mail/remove")
    assert not mail.is_set_up()
    assert HostingSettings.current().mail_password == ""


def test_the_variable_wins_over_the_form_and_the_page_says_so(admin_client, settings, mailoutbox):
    settings.SENDS_EMAIL = True
    page = send_a_test(admin_client, 1)
    assert "KINGS_CORNER_EMAIL_URL" in page.text
    assert len(mailoutbox) == 1
    assert HostingSettings.current().mail_host == ""


@pytest.fixture
def quick_backups(monkeypatch):
    """The real command would run on another database, since this one is in a transaction."""
    monkeypatch.setattr(backup_folder, "_run_backup_command", lambda file: file.write_text("games"))


@pytest.mark.usefixtures("quick_backups")
def test_backups_are_copied_to_a_second_folder_but_never_to_a_missing_disk(admin_client, tmp_path):
    disk = tmp_path / "My Dïsk"
    disk.mkdir()
    (disk / "2020-daily.backup").write_text("someone else's")
    admin_client.post(f"{PAGE}copies", {"folder": f' "{disk}/"\n'})
    (copy,) = disk.glob("*/*")
    assert copy.read_text() == "games"
    for day in range(10, 20):
        (copy.parent / f"2020-01-{day}-000000-daily.backup").touch()
    backup_folder.back_up_now()
    assert len(backup_folder.files("daily", copy.parent)) == 7
    assert (disk / "2020-daily.backup").exists()
    assert len(restoring.listed()) == 8

    disk.rename(tmp_path / "unplugged")
    assert backup_folder.back_up_now() == ""
    assert not disk.exists()
    assert "Plug its disk in" in health.checks()["Backups"].text


def test_the_page_opens_when_the_second_folder_cannot_be_read(admin_client, tmp_path):
    HostingSettings.change(copies_folder=str(tmp_path / ("too long " * 40)))
    assert admin_client.get(PAGE).status_code == 200


@pytest.mark.parametrize("typed", ["backups", "/no/such/folder", "~nobody-at-all/x", "{data}"])
def test_a_folder_that_cannot_hold_copies_is_refused(admin_client, settings, typed):
    page = admin_client.post(f"{PAGE}copies", {"folder": typed.format(data=settings.DATA_DIR)})
    assert page.status_code == 400
    assert HostingSettings.current().copies_folder == ""


def send_piece(client, offset, piece, size=10):
    path, headers = f"{PAGE}upload?upload=abcdefgh&size={size}", {"Upload-Offset": str(offset)}
    return client.post(path, piece, "application/octet-stream", headers=headers)


def test_a_piece_can_be_sent_twice_but_not_skipped(admin_client, settings):
    statuses = [send_piece(admin_client, at, b"abc").status_code for at in (0, 3, 3, 7, 6, 9)]
    assert statuses == [204, 204, 204, 400, 204, 400]
    assert (settings.DATA_DIR / "upload-abcdefgh").read_bytes() == b"abc" * 3
    form = {"upload": "abcdefgh", "size": 10, "password": "password"}
    assert "did not arrive" in admin_client.post(f"{PAGE}restore", form).json()["message"]


def test_an_upload_past_the_limit_is_refused_at_its_first_piece(admin_client):
    assert "at most 4 GB" in send_piece(admin_client, 0, b"a", 5 * 1024**3).json()["message"]


def test_a_restore_needs_the_password_and_a_backup_from_the_list(admin_client):
    assert admin_client.post(f"{PAGE}restore", {"password": "wrong"}).status_code == 403
    form = {"password": "password", "backup": "../secret-key"}
    assert admin_client.post(f"{PAGE}restore", form).json()["message"] == "Choose a backup."
