"""Who gets a push and when, through a push service that decrypts each one."""

import re
import time
from contextlib import closing, nullcontext
from datetime import timedelta
from types import SimpleNamespace

import pytest

from accounts import lifecycle
from accounts.models import User
from game.common.errors import RefusedError
from game.engine.cards import full_name
from game.engine.rules import Rules
from game.features.notifications import push_delivery, retries, subscriptions, web_push
from game.jobs import table_turns
from game.models import Notice, OutboxMessage, PushSubscription, ServiceStatus, Table
from game.store.outbox import CONSUMERS
from tests.support.family import JSON, Family, Member
from tests.support.push_service import PushService


def test_a_slow_player_is_told_after_twenty_seconds_even_with_a_tab_open(service, present):
    family = Family(service=service, days=3)
    present.update(member.user.pk for member in family.members)
    family.play_turn()
    family.wait(seconds=19)
    assert family.take_titles() == [[], []]
    family.wait(seconds=1)
    assert [phone.notices for phone in family.phones] == [
        [],
        [
            {
                "kind": "turn",
                "title": "Your turn",
                "body": "Kings Corner with Rosa. 3 days left.",
                "url": f"http://testserver/t/{family.table.code}",
                "tag": family.table.code,
            }
        ],
    ]


@pytest.mark.parametrize("what", ["looks", "plays", "leaves", "is banned"])
def test_nobody_is_told_of_a_turn_that_is_no_news_to_them(service, what):
    family = Family(service=service)
    family.wait(seconds=10)
    {
        "looks": lambda: family.look(0),
        "plays": lambda: family.send(0, "end"),
        "leaves": lambda: family.send(0, "leave"),
        "is banned": lambda: lifecycle.ban(family.members[0].user),
    }[what]()
    family.wait(hours=1)
    assert family.phones[0].titles == []


def test_a_look_from_before_the_turn_does_not_count(service):
    family = Family(service=service)
    family.look(1, version=10**12)
    family.play_turn()
    family.wait(seconds=20)
    assert family.phones[1].titles == ["Your turn"]


def test_a_player_who_never_comes_hears_of_each_turn_twice_and_then_no_more(service):
    family = Family(service=service, rules={"scoring": "penalty", "target": 500})
    family.wait(hours=18, seconds=-1)
    assert family.phones[0].titles == ["Your turn"]
    family.wait(seconds=1)
    assert family.phones[0].notices[-1]["body"].endswith("6 hours left.")
    family.wait(days=30)
    a_turn = ["Your turn", "Your time is running out"]
    assert family.take_titles() == [[*a_turn, *a_turn, "Smart is playing for you"]] * 2
    assert len({request["Topic"] for request in family.phones[0].requests}) == 1
    assert not OutboxMessage.objects.exists()


def test_an_extended_deadline_has_one_warning_at_its_new_time(service):
    family = Family(service=service)
    family.wait(hours=1)
    family.take_titles()
    family.outage(days=2)
    family.wait(hours=17)
    assert family.take_titles() == [[], []]
    family.wait(hours=2)
    assert family.take_titles() == [["Your time is running out"], []]


def test_a_whole_game_from_joining_to_the_rematch_names_no_card(service):
    family = Family(3, service=service, deal=False)
    family.wait(seconds=20)
    assert family.take_titles() == [["Li has joined"], [], []]
    family.send(0, "start")
    while family.state.phase != "finished":
        family.wait(seconds=20)
        family.play_turn()
        family.clock.skip(60)
    (winner,) = family.state.winners
    family.look(winner)
    family.wait(seconds=20)
    family.send(winner, "rematch")
    family.wait(seconds=20)

    said = " ".join(n["title"] + n["body"] for phone in family.phones for n in phone.notices)
    assert [c for c in Rules().deck if re.search(rf"\b{c}\b|{full_name(c)}", said)] == []
    name, rematch = family.members[winner].user.name, Table.objects.get(previous=family.table)
    for number, phone in enumerate(family.phones):
        news = [] if number == winner else [f"{name} wins", f"{name} wants a rematch"]
        assert [title for title in phone.titles if title != "Your turn"] == news
        assert number == winner or phone.notices[-1]["url"].endswith(rematch.code)


def test_in_a_live_game_only_someone_away_or_nudged_is_told(service, present):
    family = Family(3, service=service, days=None)
    rosa, sam, _ = (member.user.pk for member in family.members)
    present.update((rosa, sam))
    family.wait(seconds=30)
    assert family.take_titles() == [[], [], ["The game has begun"]]
    family.send(1, "nudge", seat=0)
    family.wait(seconds=1)
    assert family.take_titles() == [["Sam is waiting for you"], [], []]

    family.send(0, "end")
    family.wait(seconds=30)
    assert family.take_titles() == [[], [], []]
    present.remove(sam)
    family.wait(minutes=10)
    assert family.take_titles() == [[], ["Your turn"], []]


@pytest.mark.parametrize("seats", [(2,), (1, "smart")], ids=["no phones", "alone"])
def test_a_live_turn_that_nobody_needs_to_hear_of_writes_no_row(service, seats):
    family = Family(*seats, service=service if len(seats) > 1 else None, days=None)
    OutboxMessage.objects.all().delete()
    for _ in range(2):
        family.send(family.state.turn, "end")
        family.clock.skip(5)
        table_turns.play_overdue(family.clock)
    assert not OutboxMessage.objects.exists()


@pytest.mark.parametrize(("days", "minutes"), [(7, 120), (None, 0.7)])
def test_every_nudge_that_is_taken_is_sent_and_they_are_no_flood(service, settings, days, minutes):
    settings.RATE_LIMITS = False
    family = Family(3, service=service, days=days)
    for tries in range(6):
        is_too_soon = tries % 3 > 0
        assert family.company(1).just_nudged == (0,) * is_too_soon
        with pytest.raises(RefusedError, match="nudged already") if is_too_soon else nullcontext():
            family.send(1 + tries % 2, "nudge", seat=0)
        # At a live table, someone who has it open hears each one.
        assert family.company(1, present=[0]).just_nudged == ((0,) if days else ())
        family.wait(minutes=minutes)
    nudges = [title for title in family.phones[0].titles if "waiting" in title]
    assert nudges == ["Sam is waiting for you", "Li is waiting for you"]


def test_past_the_limit_notices_wait_and_only_the_latest_of_a_table_is_sent(service, monkeypatch):
    monkeypatch.setattr(push_delivery.PUSHES, "most", 1)
    family = Family(service=service)
    for _ in range(3):
        family.wait(seconds=20)
        family.send(0, "end")
        family.send(1, "end")
    family.wait(seconds=20)
    assert family.phones[0].titles == ["Your turn"]
    monkeypatch.setattr(push_delivery.PUSHES, "most", 100)
    family.wait(minutes=30)
    assert family.phones[0].titles == ["Your turn"] * 2


def test_an_outbox_row_that_is_handled_twice_sends_once(service):
    family = Family(service=service)
    row = OutboxMessage.objects.get(consumer="tell_of_a_turn")
    family.wait(seconds=20)
    CONSUMERS[row.consumer].handle(row, family.clock)
    family.wait(seconds=20)
    assert family.phones[0].titles == ["Your turn"]


def test_a_failing_service_is_tried_again_and_one_phones_failure_repeats_no_other(service):
    family = Family(service=service)
    failing, working = family.phones[0], family.members[0].subscribe_elsewhere(service)
    failing.statuses = [503, 429]
    family.wait(seconds=21)
    assert ServiceStatus.objects.filter(name="push").exists()
    family.wait(minutes=1)
    assert (failing.titles, len(failing.requests), len(working.requests)) == (["Your turn"], 3, 1)
    assert ServiceStatus.objects.get().problem == ""


@pytest.mark.parametrize(("status", "tries"), [(500, retries.MOST_ATTEMPTS), (403, 1), (307, 1)])
def test_trying_again_has_a_bound_and_no_redirect_is_followed(service, status, tries):
    family = Family(service=service, days=7)
    family.phones[0].statuses = [status] * 100
    family.wait(days=2)
    assert service.paths == [family.phones[0].path] * tries
    assert ServiceStatus.objects.get().problem == f"127.0.0.1 answered {status}."


def test_a_retry_is_dropped_once_the_player_has_played(service):
    family = Family(service=service)
    family.phones[0].statuses = [503]
    family.wait(seconds=20)
    family.send(0, "end")
    family.wait(hours=1)
    assert len(family.phones[0].requests) == 1


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_is_dropped(service, status):
    family = Family(service=service)
    family.phones[0].statuses = [status]
    family.wait(seconds=20)
    assert [each.user.name for each in PushSubscription.objects.all()] == ["Sam"]
    assert not Notice.objects.exists()


def test_a_subscription_that_is_always_refused_is_dropped_too(service):
    family = Family(service=service)
    family.phones[0].statuses = [403] * 100
    family.wait(days=5)
    assert len(family.phones[0].requests) == push_delivery.MOST_REFUSALS
    assert [each.user.name for each in PushSubscription.objects.all()] == ["Sam"]


def test_the_public_address_signs_and_an_origin_no_longer_allowed_gets_nothing(service, settings):
    settings.PUBLIC_URL = "https://cards.example.org"
    family = Family(service=service)
    family.wait(seconds=20)
    assert family.phones[0].requests[0]["sub"] == "https://cards.example.org"
    assert family.phones[0].notices[0]["url"].startswith("https://cards.example.org/t/")
    settings.PUSH_ORIGINS = []
    family.send(0, "end")
    family.wait(seconds=20)
    assert len(service.paths) == 1


@pytest.mark.parametrize(
    ("endpoint", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
        ("https://web.push.apple.com/abc", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2bb", True),
        ("http://fcm.googleapis.com/abc", False),
        ("https://fcm.googleapis.com:8443/abc", False),
        ("https://fcm.googleapis.com.example.org/abc", False),
        ("https://fcm.googleapis.com@example.org/abc", False),
        ("https://example.org\\@fcm.googleapis.com/abc", False),
        ("https://example.org#.push.apple.com/abc", False),
        ("https://storage.googleapis.com/abc", False),
        ("https://web.push.apple.com/abc\n", False),
        ("https://web.push.apple.com/" + "a" * 2000, False),
        ("http://127.0.0.1:1/abc", False),
    ],
)
def test_only_push_services_are_endpoints(endpoint, is_allowed):
    assert web_push.is_push_service(endpoint) == is_allowed


def test_a_subscription_needs_a_user_a_push_service_and_real_keys(service, client):
    rosa = Member("Rosa")
    good = service.phone("").subscription
    assert client.post("/api/push", good, JSON).status_code == 401
    for change in (
        {"endpoint": "https://example.org/push"},
        {"keys": good["keys"] | {"p256dh": "A" * 87}},
        {"keys": good["keys"] | {"auth": "short"}},
        {"keys": None},
    ):
        refused = rosa.client.post("/api/push", good | change, JSON)
        assert (refused.status_code, refused.json()["code"]) == (400, "malformed")
    assert not PushSubscription.objects.exists()


def test_a_subscription_follows_its_browser_and_ends_when_that_signs_out(service):
    rosa, sam = Member("Rosa"), Member("Sam")
    account = User.objects.create_user("rosa", password="a password")
    tablet, phone = sam.subscribe(service), rosa.subscribe_elsewhere(service)
    for _ in range(2):
        rosa.client.post("/api/push", tablet.subscription, JSON)
    sam.client.delete("/api/push", tablet.subscription, JSON)
    form = {"username": "rosa", "password": "a password", "bring_games": "yes"}
    rosa.client.post("/sign-in", form)
    assert [each.user for each in PushSubscription.objects.all()] == [account] * 2
    rosa.client.post("/sign-out")
    assert PushSubscription.objects.get().endpoint == phone.subscription["endpoint"]
    rosa.client.force_login(account)
    rosa.client.delete("/api/push", phone.subscription, JSON)
    assert not PushSubscription.objects.exists()


def test_a_new_password_stops_notifications_to_the_devices_that_it_signs_out(service):
    rosa, sam = Member("Rosa"), Member("Sam")
    account = User.objects.create_user("rosa", password="a password")
    rosa.client.force_login(account)
    lost_phone, sams = rosa.subscribe(service), sam.subscribe(service)
    assert account.push_subscriptions.get().endpoint == lost_phone.subscription["endpoint"]
    new = {"new_password1": "a new password", "new_password2": "a new password"}
    page = rosa.client.post("/account/password", new | {"old_password": "a password"}, follow=True)
    assert PushSubscription.objects.get().endpoint == sams.subscription["endpoint"]
    assert "Your password is changed" in page.text
    assert page.context["push"]["endpoint"] is None


def test_a_user_keeps_only_their_latest_browsers(service):
    rosa = Member("Rosa")
    phones = [rosa.subscribe_elsewhere(service) for _ in range(subscriptions.MOST_BROWSERS + 2)]
    kept = set(PushSubscription.objects.values_list("endpoint", flat=True))
    assert kept == {phone.subscription["endpoint"] for phone in phones[2:]}


def test_microsofts_throttling_is_waited_out_and_the_signature_is_reused(service):
    family = Family(service=service)
    phone = family.phones[0]
    phone.statuses = [406] * 4
    family.wait(hours=1)
    assert phone.titles == ["Your turn"]
    assert (len(phone.requests), len({each["Authorization"] for each in phone.requests})) == (5, 1)


@pytest.mark.parametrize("days", [400, -400])
def test_a_push_signed_just_before_the_clock_is_put_right_is_sent_again(service, monkeypatch, days):
    def now():
        return time.time() + (0 if service.paths else timedelta(days).total_seconds())

    monkeypatch.setattr(web_push, "time", SimpleNamespace(time=now))
    family = Family(service=service)
    family.wait(hours=1)
    assert (family.phones[0].titles, len(service.paths)) == (["Your turn"], 2)


def test_a_service_that_hangs_holds_up_no_push_to_another(service, settings, monkeypatch):
    family = Family(service=service)
    with closing(PushService()) as hanging:
        settings.PUSH_ORIGINS.append(hanging.origin)
        stuck = [Member("Li").subscribe(hanging) for _ in range(40)]
        for phone in stuck:
            phone.may_answer = family.phones[0].has_answered
        news = {
            "table": family.table,
            "kind": "turn",
            "version": 1,
            "created_at": family.clock.now(),
        }
        for each in PushSubscription.objects.order_by("-pk"):
            Notice.objects.create(
                push=each, due_at=news["created_at"] - timedelta(seconds=each.pk), **news
            )
        monkeypatch.setattr(push_delivery, "is_still_news", lambda notice, now: True)
        push_delivery.send_due(family.clock)
    assert [phone.titles for phone in stuck] == [["Your turn"]] * 40
    assert not Notice.objects.filter(attempts__gt=0)


def test_a_browser_whose_subscription_has_gone_is_told_to_make_another(service):
    family = Family(service=service)
    family.phones[0].statuses = [410]
    family.wait(minutes=1)
    pages = [member.client.get("/notifications").text for member in family.members]
    assert ['"wasDropped": true' in page for page in pages] == [True, False]
