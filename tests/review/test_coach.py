"""Stored reviews, and the page and the puzzles that are made from them."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import msgspec
import pytest
from asgiref.sync import async_to_sync
from django.db.models import F
from django.test import Client

from accounts import lifecycle
from accounts.models import User
from game.common import workers
from game.engine.view import view
from game.features.coach import background_reviews, consumers, slip_puzzles, stored_reviews
from game.models import Outcome, Round, RoundReview, SeatReview, Slip
from game.protocol.decoding import decode
from game.review.comparison import Comparison
from game.store import checkpoints
from tests.support.family import Family, Member
from tests.support.in_process import FakeViewer, OneThreadDatabase

pytestmark = pytest.mark.usefixtures("fresh_site")


@pytest.fixture(autouse=True)
def reviews_made(monkeypatch):
    """The work that was given to the reviews' worker, which here is a thread."""
    made = []
    with ThreadPoolExecutor(1) as thread:
        monkeypatch.setattr(
            workers.REVIEWS, "submit", lambda *work: made.append(work) or thread.submit(*work)
        )
        monkeypatch.setattr(workers.TURNS, "submit", thread.submit)
        monkeypatch.setattr(background_reviews, "REST_PER_SECOND_OF_WORK", 0)
        yield made


def review_later(family):
    family.clock.skip(3600)
    background_reviews.review_due(family.clock)


def reviewed(**options):
    family = Family(**options)
    family.play_to_the_end()
    review_later(family)
    return family, family.members[0]


def page(member):
    return member.client.get("/coach").context


def test_a_round_is_reviewed_once_and_a_while_after_it_ends(
    reviews_made, django_assert_num_queries
):
    family = Family()
    family.play_turn()
    background_reviews.queue_outdated()
    review_later(family)
    family.play_to_the_end()
    background_reviews.review_due(family.clock)
    assert reviews_made == []

    review_later(family)
    answer = Client().get(f"{Round.objects.get().replay_url}/review", HTTP_ACCEPT_LANGUAGE="de")
    assert answer.json()["accuracy"] == [page(each)["accuracy"] for each in family.members]
    assert " the " not in json.dumps(answer.json()["moments"])
    background_reviews.queue_outdated()
    with django_assert_num_queries(1):
        review_later(family)
    assert len(reviews_made) == 1


def test_the_page_asks_for_what_it_lacks_and_the_job_does_not_repeat_that(reviews_made):
    family = Family()
    rosa = family.members[0]
    assert page(rosa)["unreviewed"] == []
    family.play_to_the_end()
    (lacking,) = page(rosa)["unreviewed"]
    assert rosa.client.get(lacking).status_code == 200
    assert page(rosa)["unreviewed"] == []
    assert page(rosa)["rounds"] == 1
    review_later(family)
    assert len(reviews_made) == 1
    assert "Play a round" in Client().get("/coach").text


def test_a_new_method_reviews_old_rounds_again_and_solved_puzzles_stay_solved(monkeypatch):
    family, rosa = reviewed()
    slip = slip_puzzles.next_for(rosa.user.pk)
    slip_puzzles.note_try(rosa.user.pk, slip.review.round_id, slip.step, is_right=True)
    before = page(rosa)["puzzles"]
    monkeypatch.setattr(stored_reviews, "METHOD", stored_reviews.METHOD + 1)
    background_reviews.queue_outdated()
    review_later(family)
    assert RoundReview.objects.get().method == stored_reviews.METHOD
    assert before["solved"] == 1
    assert page(rosa)["puzzles"] == before


def test_turns_that_the_clock_played_are_not_judged():
    family = Family()
    family.wait(days=1, seconds=30)
    timed_out = len(family.state.steps)
    assert family.state.turn == 1
    family.play_to_the_end()
    _, by_people = stored_reviews._replay(Round.objects.get())
    versions = [step.version for step in family.state.steps]
    assert by_people == set(versions[timed_out:])


def test_rounds_follow_their_player_and_are_nobody_elses():
    family, rosa = reviewed()
    sam, heir = family.members[1].user, Member("Li").user
    own = list(SeatReview.of_player(rosa.user.pk))
    download = json.loads(b"".join(rosa.client.get("/account/download").streaming_content))
    assert [each["accuracy"] for each in download["reviews"]] == [own[0].accuracy]

    # Sam's seat becomes a second player on Rosa's device.
    lifecycle.merging.send(User, user=rosa.user, guest=sam)
    assert list(SeatReview.of_player(rosa.user.pk)) == own
    lifecycle.merging.send(User, user=heir, guest=rosa.user)
    assert list(SeatReview.of_player(heir.pk)) == own
    Outcome.objects.filter(seat=0).update(ending="left", user=sam)
    assert not SeatReview.of_player(heir.pk)


def test_a_round_of_corners_has_a_review_but_no_accuracy():
    _, rosa = reviewed(rules={"scoring": "corners"})
    assert RoundReview.objects.exists()
    assert "rounds" not in page(rosa)
    assert page(rosa)["unreviewed"] == []


def test_a_slip_comes_back_until_its_own_player_gets_it_right(monkeypatch):
    hub = type("Hub", (), {"database": OneThreadDatabase()})
    monkeypatch.setattr(consumers, "running_hub", lambda: hub)
    family, rosa = reviewed()
    first = slip_puzzles.next_for(rosa.user.pk)
    end = checkpoints.end_of_round(family.table.pk, 1)
    start = end.steps[first.step].match
    right = Comparison(start, start.position, end.hint_level(0)).plays
    stop = view(start, 0).legal[-1]
    as_before = lambda table: table.frame().legal[0]  # noqa: E731

    @async_to_sync
    async def grade(member, socket, choose):
        exercise = await consumers.TurnConsumer().find(socket.rpartition("/")[2])
        table, viewer = exercise.table, FakeViewer(exercise, member.user.pk)
        while not table.is_over:
            command = {"id": "1", "version": table.state.version}
            action = msgspec.to_builtins(choose(table))
            await exercise.play(viewer, decode(json.dumps(action | command)))
        return viewer.latest("verdict")["grade"]

    def as_the_coach(table):
        return [*right, stop][table.state.version]

    socket = rosa.client.get("/coach/puzzle", follow=True).context["page"]["socket"]
    assert grade(family.members[1], socket, as_the_coach) == "best"
    assert grade(rosa, socket, as_before) == "same"
    assert slip_puzzles.next_for(rosa.user.pk) != first
    Slip.objects.update(missed_at=F("missed_at") - timedelta(hours=2))
    assert slip_puzzles.next_for(rosa.user.pk) == first
    assert grade(rosa, socket, as_the_coach) == "best"
    assert Slip.objects.exclude(solved_at=None).get() == first
    Slip.objects.update(solved_at=family.clock.now())
    assert rosa.client.get("/coach/puzzle").url == "/coach"
