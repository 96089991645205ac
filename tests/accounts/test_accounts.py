import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts import limits
from accounts.models import Handover, Token, User
from game.models import ChatLine, Seat, Table, seat_names
from game.services.blocking_table import BlockingTable
from tests.support.stored import store
from tests.support.tables import PaperTable

pytestmark = pytest.mark.usefixtures("fresh_site")

PASSWORD = "correct horse battery"


def register(client, **changes):
    form = {"name": "Rosa", "username": "rosa", "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/register", form | changes)


def sign_in(client, username="rosa", password=PASSWORD, **form):
    return client.post("/sign-in", {"username": username, "password": password, **form})


def user_of(client):
    return client.get("/").wsgi_request.user


def test_a_guest_registers_and_loses_nothing(client):
    client.post("/play/friends", {"name": "Rosa", "jokers": "true"})
    guest = user_of(client).pk
    assert "guest-" not in client.get("/register").text
    register(client)
    assert (user_of(client).pk, user_of(client).is_guest) == (guest, False)
    assert client.session["choices"]["jokers"] == "true"

    elsewhere = Client()
    sign_in(elsewhere)
    assert Table.objects.get().code in elsewhere.get("/").text


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"username": "ZOË"}, "is taken"),
        ({"username": "rosa lee"}, "no spaces"),
        ({"username": "a\0"}, "Null characters"),
        ({"name": "  "}, "Type a name"),
        ({"password2": "another password"}, "didn’t match"),
        ({"password1": "password", "password2": "password"}, "too common"),
        ({"email": "rosa"}, "valid email"),
    ],
)
def test_a_refused_registration_says_why_and_leaves_the_guest_as_they_were(client, changes, reason):
    register(Client(), username="Zoë")
    client.post("/play/friends", {"name": "Guest"})
    assert reason in register(client, **changes).text
    assert (user_of(client).is_guest, user_of(client).name) == (True, "Guest")


@pytest.mark.parametrize("typed", ["zoë", " ZOË ", "Zoe\u0308", "Zoe@Example.org"])
def test_a_username_is_taken_as_people_type_it(client, typed):
    register(Client(), username="Zoë", email="zoe@example.org")
    assert sign_in(client, typed).url == "/"


def test_signing_in_brings_a_guests_games_even_from_the_accounts_own_table(client):
    register(Client())
    client.post("/play/friends", {"name": "Sam", "jokers": "true"})
    account, guest = User.objects.get(username="rosa"), User.objects.get(name="Sam")
    shared, token = store(PaperTable("human", "human"), account, guest), Token.issue(guest)
    sign_in(client, bring_games="yes")
    assert {seat.user for seat in Seat.objects.exclude(user=None)} == {account}
    assert BlockingTable(shared).context().owners.names == ("Rosa", "Sam")
    assert (Token.bearer(f"Bearer {token}"), User.objects.count()) == (account, 1)
    assert client.get("/").wsgi_request.session["choices"]["jokers"] == "true"


def test_signing_in_as_someone_else_takes_nothing_from_a_registered_user(client):
    register(Client())
    register(client, username="sam")
    client.post("/play/computer")
    sign_in(client)
    assert Seat.objects.get(number=0).user.username == "sam"


@pytest.mark.parametrize("path", ["/sign-in", "/admin/login/"])
def test_wrong_passwords_are_throttled_without_locking_the_owner_out(client, path):
    User.objects.create_superuser("rosa", password=PASSWORD)
    for number in range(limits.WRONG_PASSWORDS.most):
        form = {"username": "ROSA" if number % 2 else "rosa", "password": "wrong"}
        assert "Too many" not in client.post(path, form).text
    right = {"username": "rosa", "password": PASSWORD}
    assert "Too many wrong passwords. Try again in 15 minutes." in client.post(path, right).text
    assert client.post(path, right, REMOTE_ADDR="10.0.0.2").status_code == 302


def test_right_passwords_are_not_counted(client):
    register(Client())
    for _ in range(limits.WRONG_PASSWORDS.most + 1):
        assert sign_in(Client()).status_code == 302


def test_someone_banned_is_told_so_only_with_the_right_password(client):
    User.objects.create_user("rosa", password=PASSWORD, is_active=False)
    assert "banned" in sign_in(client).text
    assert "banned" not in sign_in(client, password="wrong").text


def test_a_new_password_signs_out_the_other_devices(client):
    other = Client()
    client.post("/play/computer")
    register(client)
    sign_in(other)
    new = {"new_password1": "a new password", "new_password2": "a new password"}
    assert client.post("/account/password", new | {"old_password": "wrong"}).status_code == 200
    client.post("/account/password", new | {"old_password": PASSWORD})
    assert (user_of(client).is_authenticated, user_of(other).is_authenticated) == (True, False)


def test_a_guest_cannot_sign_out_and_so_lose_their_games(client):
    client.post("/play/computer")
    client.post("/sign-out")
    assert user_of(client).is_authenticated


@pytest.mark.parametrize(("mail", "url"), [(False, "https://cards.example.org"), (True, "")])
def test_without_both_mail_and_a_public_url_the_admin_resets_passwords(
    client, settings, mailoutbox, mail, url
):
    settings.SENDS_EMAIL, settings.PUBLIC_URL = mail, url
    register(Client(), email="rosa@example.org")
    assert (
        "Ask whoever runs it" in client.post("/account/forgot", {"email": "rosa@example.org"}).text
    )
    assert mailoutbox == []


def test_a_link_for_another_device_expires(client):
    client.post("/play/computer")
    link = re.search(r'value="http://[^/]+([^"]+)"', client.post("/account/device").text)[1]
    assert Client().get(link).status_code == 200
    Handover.objects.update(created_at="2020-01-01T00:00Z")
    assert Client().post(link).status_code == 404


def test_deleting_an_account_leaves_the_others_games_whole(client):
    register(client, name="Leaver")
    leaver, friend = User.objects.get(), User.create_guest("Sam")
    papers = [PaperTable("human", "human", secret=secret) for secret in "abc"]
    for paper in papers[:2]:
        paper.send(0, "start")
    papers[0].play_round()
    finished, playing, waiting = (store(paper, leaver, friend) for paper in papers)
    ChatLine.objects.create(table=playing, user=leaver, text="Hello")

    assert "not your password" in client.post("/account/delete", {"password": "wrong"}).text
    client.post("/account/delete", {"password": PASSWORD})
    assert (list(User.objects.all()), ChatLine.objects.count()) == ([friend], 0)
    assert BlockingTable(finished).context().state == papers[0].state
    assert seat_names(playing.seats.all()) == ["Smart for Player 1", "Sam"]
    assert (
        BlockingTable(waiting).context().state.players,
        BlockingTable(waiting).context().state.host,
    ) == (
        [1],
        1,
    )

    client.force_login(friend)
    for path in ("/history", finished.rounds.get().replay_url):
        page = client.get(path).text
        assert ("Player 1" in page, "Leaver" in page) == (True, False)
    assert "Deleted accounts" in client.get("/profile").text


@pytest.mark.parametrize("first_username", ["mum", "family@example.org"])
def test_accounts_that_share_an_email_are_told_apart_by_their_passwords(first_username):
    passwords = {first_username: "the first password", "kid": "the second password"}
    for username, password in passwords.items():
        email = "" if "@" in username else "Family@example.org"
        register(Client(), username=username, email=email, password1=password, password2=password)
    for username, password in passwords.items():
        client = Client()
        sign_in(client, "family@example.org", password)
        assert user_of(client).username == username


def test_accounts_that_share_an_email_and_a_password_are_asked_for_the_username(client):
    for username in ("mum", "kid"):
        register(Client(), username=username, email="family@example.org")
    assert "Sign in with your username" in sign_in(client, "family@example.org").text


def test_sharing_someones_email_buys_no_guesses_at_their_password_and_cannot_lock_them_out(client):
    register(Client(), username="pest", email="rosa@example.org")
    User.objects.create_user("rosa", "rosa@example.org", "her own password")
    for _ in range(limits.WRONG_PASSWORDS.most):
        assert sign_in(Client(), "rosa@example.org").status_code == 302
    assert "Too many" in sign_in(client, "rosa", "one more guess").text

    for _ in range(limits.WRONG_PASSWORDS_FOR_ACCOUNT.most):
        limits.WRONG_PASSWORDS_FOR_ACCOUNT.add("pest")
    at_home = Client(REMOTE_ADDR="10.0.0.2")
    assert sign_in(at_home, "rosa@example.org", "her own password").status_code == 302


def test_an_email_is_changed_only_with_the_password(client):
    register(client, email="rosa@example.org")
    details = {"name": "Rosa", "email": "thief@example.org"}
    assert "Type your password" in client.post("/account", details).text
    assert "not your password" in client.post("/account", details | {"password": "guess"}).text
    client.post("/account", {"name": "Rosie", "email": "rosa@example.org"})
    assert (user_of(client).name, user_of(client).email) == ("Rosie", "rosa@example.org")
    client.post("/account", details | {"password": PASSWORD})
    assert user_of(client).email == "thief@example.org"


def test_a_guest_who_is_set_aside_lasts_as_long_as_the_account_above_them_is_used(client):
    register(Client())
    client.post("/play/computer")
    guests_session = Session.objects.filter(pk=client.session.session_key)
    guests_session.update(expire_date=timezone.now() + timedelta(days=1))
    sign_in(client)
    assert guests_session.get().expire_date > timezone.now() + timedelta(days=364)
