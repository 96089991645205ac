"""A club's game night: its time for each member, its reminder and its calendar file."""

from datetime import UTC, date, datetime, time, timedelta
from io import StringIO

import pytest
from dateutil import rrule, tz
from icalendar import Calendar

from game.common.clock import Clock
from game.common.time_zones import COOKIE
from game.features.clubs import game_nights, membership
from game.features.notifications import email_delivery, push_delivery
from game.models import EmailSubscription, GameNight
from tests.support.community import club_of

pytestmark = pytest.mark.usefixtures("fresh_site")

REMINDER = "Game night starts within the hour"


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.fixture
def club(time_machine, fresh_site):
    """Rosa organizes it from New York, where the clocks change two weeks before Sam's in Berlin."""
    time_machine.move_to(utc("2027-03-01 12:00"))
    club, rosa, sam = club_of("Rosa", "Sam")
    rosa.client.cookies[COOKIE], sam.client.cookies[COOKIE] = "America/New_York", "Europe/Berlin"
    club.rosa, club.sam = rosa, sam
    return club


def plan(club, day="2027-03-07", at="14:00", repeats="weekly"):
    form = {"day": day, "time": at, "repeats": repeats}
    return club.rosa.client.post(f"/c/{club.code}/night", form, follow=True)


@pytest.mark.parametrize(
    ("first", "at", "starts"),
    [
        ("2027-03-07", "19:00", ["03-08 00:00", "03-14 23:00", "03-21 23:00"]),
        ("2027-03-07", "02:30", ["03-07 07:30", "03-14 07:30", "03-21 06:30"]),  # skipped
        ("2027-03-14", "02:30", ["03-14 07:30", "03-21 06:30", "03-28 06:30"]),
        ("2027-10-31", "01:30", ["10-31 05:30", "11-07 05:30", "11-14 06:30"]),  # twice
    ],
)
def test_a_weekly_night_keeps_its_hour_and_happens_once_a_week(first, at, starts):
    day, at = date.fromisoformat(first), time.fromisoformat(at)
    night = GameNight(day=day, time=at, zone="America/New_York", is_weekly=True)
    moment = utc("2027-01-01")
    for week, start in enumerate(utc(f"2027-{each}") for each in starts):
        assert night.week_after(moment) == night.week_after(start - timedelta(seconds=1)) == week
        assert night.start(week) == start
        moment = start


def test_each_member_sees_it_by_their_own_clock(club, time_machine):
    assert ", 2 p.m." in plan(club).text
    for now, shown in (
        ("03-07 18:59", "March 7</span>, 8 p.m."),
        ("03-07 20:00", "Game night is on"),
        ("03-07 21:01", "March 14</span>, 7 p.m."),
        ("03-25 00:00", "March 28</span>, 8 p.m."),
    ):
        time_machine.move_to(utc(f"2027-{now}"))
        page = club.sam.client.get(club.get_absolute_url()).text
        assert shown in page
        assert "That is 2 p.m. in New York." in page


@pytest.mark.parametrize(
    ("day", "at", "told", "is_planned"),
    [
        ("2027-03-14", "02:30", "so it starts at 3:30 a.m.", True),
        ("2027-11-07", "01:30", "It starts at the first 1:30 a.m.", True),
        ("2027-02-28", "19:00", "That day and time have passed.", False),
        ("9999-12-31", "23:59", "Choose a day within the next year.", False),
        ("2027-03-07", "", "This field is required.", False),
    ],
)
def test_the_organizer_is_told_of_an_odd_time(club, day, at, told, is_planned):
    assert told in plan(club, day, at, "once").text
    assert GameNight.objects.exists() == is_planned


@pytest.fixture
def run_at(time_machine, push_service, settings):
    settings.PUSH_ORIGINS = [push_service.origin]

    def run(moment, jobs=(game_nights.remind_due, push_delivery.send_due)):
        time_machine.move_to(utc(f"2027-{moment}"))
        for job in jobs:
            job(Clock())

    return run


def test_the_reminder_comes_once_each_week(club, run_at, push_service):
    phone = club.sam.subscribe(push_service)
    plan(club)
    run_at("03-07 17:59")
    assert phone.titles == []
    run_at("03-07 18:01")
    plan(club)
    GameNight.objects.update(due_at=utc("2027-03-07"))  # as if a second process had it too
    run_at("03-07 18:05")
    assert phone.titles == [REMINDER]
    assert phone.notices[0]["url"].endswith(club.get_absolute_url())
    assert int(phone.requests[0]["TTL"]) <= 59 * 60
    run_at("03-07 19:01")
    run_at("03-14 17:01")
    assert phone.titles == [REMINDER] * 2


@pytest.mark.parametrize("cause", ["outage", "late_delivery", "removed", "called_off", "moved"])
def test_no_reminder_comes_that_is_no_longer_true(club, run_at, push_service, cause):
    phone = club.sam.subscribe(push_service)
    plan(club)
    if cause != "outage":
        run_at("03-07 18:01", [game_nights.remind_due])
    if cause == "removed":
        membership.set_removed(club, membership.of(club, club.sam.user.pk).pk, removed=True)
    if cause == "called_off":
        club.rosa.client.post(f"/c/{club.code}/night", {"call_off": ""})
    if cause == "moved":
        plan(club, at="20:00")
    run_at("03-07 19:01" if cause in ("outage", "late_delivery") else "03-07 18:02")
    assert phone.titles == []


def test_someone_with_only_email_is_reminded_by_that(club, run_at, settings, mailoutbox):
    settings.SENDS_EMAIL, settings.PUBLIC_URL = True, "http://testserver"
    EmailSubscription.objects.create(
        user=club.sam.user, address="sam@example.org", confirmed=True, language="en"
    )
    plan(club, repeats="once")
    run_at("03-07 18:01", [game_nights.remind_due, email_delivery.send_due])
    assert [message.subject for message in mailoutbox] == [f"{REMINDER} · Kings Corner"]


@pytest.mark.parametrize("zone", ["America/New_York", "Australia/Lord_Howe", "Asia/Kolkata", "UTC"])
def test_a_calendar_that_knows_no_zones_agrees_with_the_site_for_years(club, zone):
    club.rosa.client.cookies[COOKIE] = zone
    plan(club, at="19:00")
    text = club.sam.client.get(f"/c/{club.code}/night.ics").text
    listed = tz.tzical(StringIO(text)).get()
    event = text.partition("BEGIN:VEVENT")[2].splitlines()
    rule = "\n".join(line for line in event if line.startswith(("DTSTART", "RRULE")))
    starts = rrule.rrulestr(rule, tzids=lambda name: listed)[:160]
    night = GameNight.objects.get()
    assert [each.astimezone(UTC) for each in starts] == list(map(night.start, range(160)))


def test_the_file_keeps_text_as_text_and_a_new_plan_replaces_the_old(club):
    def event():
        (found,) = Calendar.from_ical(club.sam.client.get(f"/c/{club.code}/night.ics").text).events
        return found

    membership.change(club, name="Ü;a,b\\c END:VEVENT", call_link="https://meet.example.com/a")
    plan(club)
    old = event()
    plan(club, "2027-11-07", "01:30", "once")
    new = event()
    assert new["summary"] == "Game night: Ü;a,b\\c END:VEVENT"
    assert new.start == utc("2027-11-07 05:30")
    assert "rrule" not in new
    assert b"meet.example" not in new.to_ical()
    assert new["uid"] == old["uid"]
    assert new["sequence"] > old["sequence"]
