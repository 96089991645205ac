"""First-run set-up, in this process."""

import re

import pytest
from django.test import Client

from accounts.models import Handover, User
from game.hosting import access, setup_key
from game.models import SiteSettings
from tests.support.browser import PASSWORD

pytestmark = pytest.mark.usefixtures("fresh_site")
ACCOUNT = {"name": "Rosa", "username": " Rosa ", "password1": PASSWORD, "password2": PASSWORD}


def test_the_key_is_long_and_stays_the_same_until_it_is_used():
    link = setup_key.first_page()
    assert re.fullmatch("/setup/[0-9a-f]{32}", link)
    assert setup_key.first_page() == link


@pytest.mark.parametrize("ending", ["", "/backup", "/upload", "/restore"])
def test_a_wrong_or_spent_key_is_not_found(client, ending):
    link = setup_key.first_page()
    assert client.post(f"/setup/{'0' * 32}{ending}", ACCOUNT).status_code == 404
    assert not User.objects.exists()
    client.post(link, ACCOUNT)
    assert Client().post(link + ending, ACCOUNT | {"username": "other"}).status_code == 404
    User.objects.update(is_superuser=False)
    assert Client().post(link + ending, ACCOUNT | {"username": "other"}).status_code == 404


def test_an_admin_made_in_another_way_ends_the_key(client):
    link = setup_key.first_page()
    User.objects.create_superuser("other")
    assert client.post(link, ACCOUNT).status_code == 404
    assert setup_key.first_page() == "/"


def test_a_link_that_has_been_used_says_so(client):
    link = setup_key.first_page()
    client.post(link, ACCOUNT)
    page = client.get(link)
    assert page.status_code == 404
    assert "has been used" in page.text


def test_a_guests_other_device_does_not_become_an_admins(client):
    client.post("/play/computer")
    tablet = Client()
    tablet.post(f"/account/device/{Handover.issue(User.objects.get())}")
    assert User.objects.get().devices.count() == 2
    client.post(setup_key.first_page(), ACCOUNT)
    assert tablet.get("/admin/hosting/").status_code == 302
    assert client.get("/admin/hosting/").status_code == 200


def test_no_page_gives_the_key_away(client):
    key = setup_key.first_page().rpartition("/")[2]
    for path in ("/", "/far-away", "/setup/", "/welcome/who", "/admin/", "/admin/hosting/"):
        page = client.get(path, follow=True)
        assert key not in page.text + str(page.redirect_chain)


def test_the_guest_in_this_browser_becomes_the_admin_with_their_games(client):
    client.post("/play/computer")
    guest = User.objects.get()
    assert client.post(setup_key.first_page(), ACCOUNT).url == "/welcome/who"
    host = User.objects.get()
    assert (host.pk, host.username, host.is_guest) == (guest.pk, "rosa", False)
    assert host.seats.exists()
    assert host.check_password(PASSWORD)
    assert client.get("/admin/hosting/").status_code == 200
    assert access.records().get().user == host


def test_a_player_with_an_account_keeps_its_password(client):
    client.post("/register", ACCOUNT)
    link = setup_key.first_page()
    assert "password1" not in client.get(link).text
    client.post(link)
    assert User.objects.get(is_superuser=True).check_password(PASSWORD)


def test_a_refused_form_keeps_the_key_and_what_was_typed(client):
    link = setup_key.first_page()
    page = client.post(link, ACCOUNT | {"password2": "another"})
    assert page.status_code == 400
    assert 'value="Rosa"' in page.text
    assert (
        client.get(link.replace(link[7:], link[7:].upper()) + ".", follow=True).status_code == 200
    )


def test_a_site_for_people_you_know_has_no_lobby(client):
    client.post(setup_key.first_page(), ACCOUNT)
    client.post("/welcome/who", {"audience": "known"})
    assert not SiteSettings.current().lobby
    client.post("/welcome/who", {"audience": "anyone"})
    assert SiteSettings.current().lobby


def test_it_is_in_the_hosts_language(client):
    page = client.get(setup_key.first_page(), headers={"Accept-Language": "de"})
    assert "Ich habe eine Sicherung" in page.text
