import json
import re
from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import lifecycle
from accounts.device_names import device_name
from accounts.models import Device, User
from game.models import PushSubscription
from tests.accounts.test_accounts import PASSWORD, register, sign_in, user_of
from tests.support.devices import ANDROID, IPHONE, MAC, link_in, new_guest, second_device

pytestmark = pytest.mark.usefixtures("fresh_site")


def names(client):
    return [device.name for device in client.get("/account").context["devices"]]


def sign_out(client, other):
    number = Device.objects.get(session=other.session.session_key).pk
    return client.post("/account/sign-out-device", {"number": number})


@pytest.mark.parametrize(
    ("user_agent", "name"),
    [
        (IPHONE, "Safari on iPhone"),
        (IPHONE.replace("Version/17.5 ", "").removesuffix(" Safari/604.1"), "Safari on iPhone"),
        (
            IPHONE.replace("iPhone; CPU iPhone", "iPad; CPU").replace("Version/", "CriOS/126.0."),
            "Chrome on iPad",
        ),
        (ANDROID, "Chrome on Android"),
        (MAC, "Safari on Mac or iPad"),
        (
            "Mozilla/5.0 (Windows NT 10.0; rv:128.0) Gecko/20100101 Firefox/128.0",
            "Firefox on Windows",
        ),
        ("", "A browser"),
        ("<b>" * 100, "A browser"),
    ],
)
def test_a_device_has_a_plain_name(user_agent, name):
    assert device_name(user_agent) == name


def test_a_player_signs_another_device_out_but_never_their_own(push_service, settings):
    settings.PUSH_ORIGINS = [push_service.origin]
    phone = new_guest()
    tablet, stranger = second_device(phone), new_guest("Sam")
    endpoints = []
    for client in (phone, tablet):
        subscription = push_service.phone(client.get("/api/push").json()["key"]).subscription
        client.post("/api/push", subscription, "application/json")
        endpoints.append(subscription["endpoint"])
    assert names(tablet) == names(phone)[::-1] == ["Chrome on Android", "Safari on iPhone"]
    assert phone.session.session_key not in tablet.get("/account").text

    sign_out(stranger, phone)
    for number in ("", "x", "9" * 30, "²"):
        assert tablet.post("/account/sign-out-device", {"number": number}).url == "/account"
    assert sign_out(tablet, tablet).status_code == 403
    assert len(names(tablet)) == 2

    sign_out(tablet, phone)
    assert (user_of(phone).pk, names(tablet)) == (None, ["Chrome on Android"])
    assert [each.endpoint for each in PushSubscription.objects.all()] == endpoints[1:]


@pytest.mark.parametrize("itself", [False, True])
def test_no_link_made_before_a_sign_out_undoes_it(itself):
    phone = new_guest()
    tablet = second_device(phone)
    links = [phone.get("/manifest.webmanifest").json()["start_url"]]
    links.append(link_in(phone.post("/account/device")))
    assert all("Continue as" in Client().get(link).text for link in links)
    if itself:
        register(phone)
        phone.post("/sign-out")
    else:
        sign_out(tablet, phone)
    for link in links:
        phone.post(link)
        assert user_of(phone).pk is None


def test_a_visit_is_written_down_once_an_hour():
    phone = new_guest()

    def writes():
        with CaptureQueriesContext(connection) as queries:
            phone.get("/")
        return [each for each in queries if re.match("UPDATE|INSERT|DELETE", each["sql"])]

    with time_machine.travel(timezone.now() + timedelta(minutes=59)):
        assert writes() == []
    with time_machine.travel(later := timezone.now() + timedelta(minutes=61)):
        assert (len(writes()), writes()) == (3, [])
    assert User.objects.get().last_seen == Device.objects.get().last_seen >= later


def test_devices_stay_through_registering_and_go_with_a_new_password():
    phone = new_guest()
    second_device(phone)
    register(phone)
    assert names(phone) == ["Safari on iPhone", "Chrome on Android"]
    new = {"new_password1": "a new password", "new_password2": "a new password"}
    phone.post("/account/password", {"old_password": PASSWORD, **new})
    assert names(phone) == ["Safari on iPhone"]


def test_signing_in_over_another_account_is_a_device_of_the_second_only(client):
    register(Client(), username="sam")
    register(client)
    sign_in(client, "sam")
    assert list(Device.objects.values_list("user__username", flat=True)) == ["sam", "sam"]


@pytest.mark.parametrize("is_staff", [False, True])
def test_a_guests_devices_follow_them_into_an_account_unless_it_is_an_admins(is_staff):
    register(Client(headers={"User-Agent": MAC}))
    User.objects.update(is_staff=is_staff)
    phone = new_guest()
    tablet = second_device(phone)
    sign_in(phone, bring_games="yes")
    assert user_of(tablet).pk == (None if is_staff else user_of(phone).pk)
    assert len(names(phone)) == Session.objects.count() == (2 if is_staff else 3)
    phone.post("/sign-out")
    assert user_of(phone).pk is None


def test_signing_out_works_where_the_guest_beneath_has_become_the_same_account():
    register(Client())
    phone = new_guest()
    tablet = second_device(phone)
    sign_in(tablet, bring_games="no")
    sign_in(phone, bring_games="yes")
    tablet.post("/sign-out")
    assert user_of(tablet).pk is None


def test_sending_someone_a_link_is_no_way_into_their_account(client):
    register(client)
    sender = new_guest("Sam")
    client.post(link_in(sender.post("/account/device")))
    assert (user_of(sender).pk, User.objects.count()) == (None, 1)


def test_devices_are_in_the_download_and_go_with_the_account():
    phone = new_guest()
    second_device(phone)
    data = json.loads(b"".join(phone.get("/account/download").streaming_content))
    assert [each["user_agent"] for each in data["account"]["devices"]] == [ANDROID, IPHONE]
    lifecycle.delete(User.objects.get())
    assert (Device.objects.count(), Session.objects.count()) == (0, 0)


def test_nothing_gives_a_guest_a_password(admin_client):
    phone = new_guest()
    guest = User.objects.get(is_guest=True)
    new = {"new_password1": "a new password", "new_password2": "a new password"}
    page = admin_client.post(f"/admin/accounts/user/{guest.pk}/password/", new, follow=True)
    assert "A guest has no password" in page.text
    for method in (phone.get, phone.post):
        assert "Make an account to choose one" in method("/account/password", follow=True).text
    with pytest.raises(CommandError, match="Lost their phone"):
        call_command("changepassword", guest.username)
    guest.set_password("a new password")
    with pytest.raises(ValueError, match="lock them out"):
        guest.save()
    assert user_of(phone) == guest
