import re
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client
from django.utils import timezone

from accounts.models import Device, User
from game.admin.person_actions import ACTIONS
from game.services import presence
from tests.accounts.test_accounts import PASSWORD, register, sign_in, user_of
from tests.support.devices import link_in, new_guest, second_device
from tests.support.family import Family
from tests.support.games import Game

pytestmark = pytest.mark.usefixtures("fresh_site")

PEOPLE = "/admin/accounts/user/"
NEW_PASSWORD = {"new_password1": "a new password", "new_password2": "a new password"}


def page_of(person, part="change"):
    return f"{PEOPLE}{person.pk}/{part}/"


def helper_with(*codenames):
    user, client = User.objects.create_user("helper", is_staff=True), Client()
    user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    client.force_login(user)
    return client


def test_people_are_listed_by_name_with_the_latest_first(admin_client, monkeypatch):
    for days, name in enumerate(["Élise", "", "<b>Sam</b>"], 2):
        guest = User.create_guest(name)
        User.objects.filter(pk=guest.pk).update(last_seen=timezone.now() - timedelta(days=days))
    monkeypatch.setattr(presence, "source", lambda room: {"site": [guest.pk]})

    def found(**query):
        return [each.name for each in admin_client.get(PEOPLE, query).context["cl"].result_list]

    page = admin_client.get(PEOPLE).text
    assert (page.count(">here now<"), "guest-" in page, "<b>" in page) == (1, False, False)
    assert found(who="guests") == ["<b>Sam</b>", "Élise", ""]
    assert found(q=" e\u0301LISE ") == found(q="lis") == ["Élise"]
    assert found(who="here") == found(q="sam") == ["<b>Sam</b>"]
    assert found(q="guest-") == []
    assert admin_client.get(PEOPLE, {"guest_session_hash__startswith": "a"}).status_code == 400


def test_a_persons_page_has_their_games_clubs_and_devices(admin_client):
    game = Game("tournament")
    rosa = game.members[0].user
    page = admin_client.get(page_of(rosa)).text
    facts = (game.table.code, f"<bdi>{game.club.name}</bdi>", "A browser", "Lost their phone")
    assert [fact in page for fact in facts] == [True] * 4
    assert not re.search(f"guest-|Set a password|Make an admin|{game.club.code}", page)
    page = helper_with("view_user").get(page_of(rosa)).text
    assert [fact in page for fact in facts] == [False, False, True, False]


def test_each_button_does_what_it_says_and_is_logged(admin_client, client):
    register(client)
    rosa = User.objects.get(username="rosa")

    def press(name, /, **form):
        assert page_of(rosa, name) in admin_client.get(page_of(rosa)).text
        assert ACTIONS[name].label in admin_client.get(page_of(rosa, name)).text
        assert admin_client.post(page_of(rosa, name), form).url == page_of(rosa)
        return User.objects.get(pk=rosa.pk)

    assert "Type a name" in admin_client.post(page_of(rosa, "rename"), {"name": " "}).text
    assert press("rename", name=" Rosa  M ").name == "Rosa M"
    assert press("remove-name").name == ""
    assert (press("ban").is_active, press("lift-ban").is_active) == (False, True)
    assert press("make-helper").has_perm("game.view_table")
    assert (client.get(PEOPLE).status_code, client.get(f"{PEOPLE}add/").status_code) == (200, 403)
    assert press("make-admin").is_superuser
    demoted = press("make-player")
    assert (demoted.is_staff, demoted.get_all_permissions()) == (False, set())
    assert press("password", **NEW_PASSWORD).check_password("a new password")
    assert user_of(client).pk is None
    assert LogEntry.objects.filter(object_id=rosa.pk).count() == len(ACTIONS)


def test_an_admin_adds_someone_and_chooses_a_helpers_permissions(admin_client, client):
    form = {"name": "Rosa", "username": "rosa", "password1": PASSWORD, "password2": PASSWORD}
    assert "Username" in admin_client.get(f"{PEOPLE}add/").text
    admin_client.post(f"{PEOPLE}add/", form)
    assert sign_in(client).url == "/"
    rosa = user_of(client)
    admin_client.post(page_of(rosa, "make-helper"))
    page = admin_client.get(page_of(rosa)).text
    assert ("Can view table" in page, "Can add log row" in page) == (True, False)
    chosen = Permission.objects.get(codename="moderate_table").pk
    admin_client.post(page_of(rosa), {"username": "rosa", "user_permissions": chosen})
    assert user_of(client).get_all_permissions() == {"game.moderate_table"}


def test_an_admin_cannot_lock_themselves_out(admin_client, admin_user):
    for name in ("ban", "make-player", "make-helper", "delete", "lost-phone"):
        admin_client.post(page_of(admin_user, name), {"post": "yes"})
    admin_client.post(page_of(admin_user, "password"), NEW_PASSWORD)
    assert user_of(admin_client).is_superuser
    assert user_of(admin_client).check_password("a new password")


def test_a_helper_gains_no_power_by_changing_people(
    admin_client, admin_user, django_capture_on_commit_callbacks
):
    helper = helper_with("view_user", "add_user", "change_user", "delete_user")
    player = User.objects.create_user("rosa")
    dormant = User.objects.create_user("dormant", is_superuser=True)
    more = {"is_staff": "on", "is_superuser": "on", "post": "yes", **NEW_PASSWORD}
    more["user_permissions"] = Permission.objects.get(codename="inspect_table").pk

    def everyone():
        return list(
            User.objects.order_by("pk").values()
        ), User.user_permissions.through.objects.count()

    before = everyone()
    with django_capture_on_commit_callbacks(execute=True):
        for person in (admin_user, dormant, user_of(helper)):
            for part in (*ACTIONS, "change", "delete", "lost-phone"):
                form = {"username": "taken", "email": "me@example.org", "name": "A", **more}
                assert helper.post(page_of(person, part), form).status_code == 403
            for action in ("ban", "remove_name", "delete_selected"):
                helper.post(PEOPLE, {"action": action, "_selected_action": person.pk, **more})
        for part in ("make-admin", "make-helper", "change"):
            helper.post(page_of(player, part), {"username": "rosa", **more})
    assert everyone() == before
    form = {"username": "new", "password1": PASSWORD, "password2": PASSWORD, **more}
    helper.post(f"{PEOPLE}add/", form)
    assert not User.objects.get(username="new").get_all_permissions()


@pytest.mark.parametrize("has_account", [False, True])
def test_a_lost_phone_is_signed_out_and_a_new_one_signed_in_once(admin_client, has_account):
    lost, new = new_guest(), Client()
    tablet = second_device(lost)
    if has_account:
        register(lost)
    rosa = User.objects.get(name="Rosa")
    path = page_of(rosa, "lost-phone")
    form = {
        "newest": admin_client.get(path).context["newest"],
        "offered": list(rosa.devices.values_list("pk", flat=True)),
        "lost": Device.objects.get(session=lost.session.session_key).pk,
    }
    replaced, page = link_in(admin_client.post(path, form)), admin_client.post(path, form)
    assert "<svg" in page.text.partition("QR code of the link")[2]
    assert (user_of(lost).pk, user_of(tablet)) == (None, rosa)
    assert admin_client.post(link_in(page)).status_code == 403
    assert [new.post(link).status_code for link in (replaced, link_in(page))] == [404, 302]
    assert lost.post(link_in(page)).status_code == 404
    assert admin_client.post(path, form).url == page_of(rosa)  # as a reload does
    assert user_of(new) == rosa
    history = admin_client.get(page_of(rosa, "history")).text
    assert "Signed out: Safari on iPhone. Made a sign-in link." in history


@pytest.mark.parametrize("then", ["password", "make-helper", "ban"])
def test_an_accounts_link_ends_with_a_change_to_it(admin_client, client, then):
    register(Client())
    register(client, username="sam")
    rosa = User.objects.get(username="rosa")
    link = link_in(admin_client.post(page_of(rosa, "lost-phone")))
    assert "signed in to another account" in client.post(link).text
    admin_client.post(page_of(rosa, then), NEW_PASSWORD)
    assert Client().post(link).status_code == 404


def test_staff_are_signed_out_but_get_no_link(admin_client):
    helper = helper_with()
    page = admin_client.post(page_of(user_of(helper), "lost-phone"))
    assert (link_in(page), user_of(helper).pk) == (None, None)


def test_an_admin_gets_no_link_to_the_cards_of_someone_they_are_playing():
    family = Family(deal=False)
    host, sam = family.members
    User.objects.filter(pk=host.user.pk).update(is_guest=False, is_staff=True, is_superuser=True)
    path = page_of(sam.user, "lost-phone")
    assert host.client.get(path).context["no_link"] == ""
    family.send(0, "start")
    page = host.client.post(path)
    assert "You are in a game with them" in page.text
    assert (link_in(page), user_of(sam.client).pk) == (None, None)
    family.play_to_the_end()
    assert link_in(host.client.post(path))
