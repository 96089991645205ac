"""History, replays, the profile, the export and the check of a deal."""

import json
import re
from itertools import accumulate, chain, count
from operator import or_

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import lifecycle
from accounts.models import User
from game.engine.actions import End, Play
from game.engine.rules import Rules
from game.models import ChatLine, Inspection, Table
from game.services.blocking_table import BlockingTable
from game.table.entries import Acted, StoodIn
from tests.support.stored import store
from tests.support.tables import PaperTable

pytestmark = pytest.mark.usefixtures("fresh_site")

LOW, HIGH = "2C 3C 4C 5C 6C 7C 8C", "KD 2D 3D 4D 5D 6D 7D"
RUN = "KS QH JS TH 9S 8H 7S"


@pytest.fixture
def rosa(client):
    user = User.objects.create_superuser("rosa", name="<b>Rosa</b>")
    client.force_login(user)
    return user


def won_by(winner, *users, computers=()):
    """The winner holds a run that goes out in one turn."""
    kinds = ["human"] * len(users) + list(computers)
    hands = [LOW, "2S 3S 4S 5S 6S AS AH"][: len(kinds) - 1]
    hands.insert(winner, RUN)
    paper = PaperTable(*kinds).deal(" ".join(hands), "")
    for seat in range(winner):
        paper.append(Acted(seat, End()))
    for card in RUN.split():
        paper.append(Acted(winner, Play(card, "NE")))
    return store(paper, *users)


def second_round():
    paper = PaperTable(
        "human", "smart", secret="the-secret", rules=Rules(scoring="penalty", target=99)
    )
    paper.send(0, "start")
    first = paper.play_round().state
    paper.send(0, "next")
    return paper, first


def text_of(response):
    return response.getvalue().decode()


def steps_of(response):
    return list(accumulate(response.context["page"]["replay"]["steps"], or_))


def test_a_replay_has_every_step_of_a_finished_round_with_all_hands(client, rosa):
    paper, first = second_round()
    table = store(paper, rosa)
    steps = steps_of(client.get(f"/t/{table.code}/rounds/1", follow=True))
    assert [step["open_hands"] for step in steps] == [s.match.position.hands for s in first.steps]
    assert [step["phase"] for step in steps] == ["playing"] * (len(steps) - 1) + ["scored"]


def test_a_replay_leaves_out_what_was_undone(client, rosa):
    paper = PaperTable("human", "smart").deal(f"{RUN} {LOW}", "")
    paper.send(0, "play", card="KS", to="SW")
    paper.send(0, "undo")
    for card in RUN.split():
        paper.send(0, "play", card=card, to="NE")
    steps = steps_of(client.get(store(paper, rosa).rounds.get().replay_url))
    assert [event.get("to") for step in steps for event in step["events"]][1:-1] == ["NE"] * 7


def test_a_shared_replay_does_not_lead_strangers_to_the_table(client, rosa):
    table = won_by(0, rosa, computers=["easy"])
    link = table.rounds.get().replay_url
    assert table.code in client.get(link).text
    assert table.code not in link + Client().get(link).text


def test_a_live_game_gives_away_nothing_as_a_replay_an_export_or_a_check(client, rosa):
    paper, _ = second_round()
    table = store(paper, rosa)
    for path in ("/account/download", f"/t/{table.code}/deals", "/history", f"/t/{table.code}"):
        text = text_of(client.get(path))
        assert "the-secret" not in text
        assert re.findall(r'"[A2-9TJQK][SHDC]"', text) == []
    assert client.get(f"/t/{table.code}/rounds/2").status_code == 404
    assert client.get(table.rounds.get(number=2).replay_url).status_code == 404

    replay = client.get(table.rounds.get(number=1).replay_url)
    assert "the-secret" not in replay.text
    assert {step["round"] for step in steps_of(replay)} == {1}


def test_my_data_holds_my_account_my_chat_and_finished_logs_but_no_one_elses_chat(client, rosa):
    friend = User.create_guest("Sam")
    table = won_by(1, rosa, friend)
    for user in (rosa, friend):
        ChatLine.objects.create(table=table, user=user, text=f"From {user}", command=user.pk)
    data = json.loads(text_of(client.get("/account/download")))
    (game,) = data["games"]
    assert (data["account"]["username"], [line["text"] for line in data["chat"]]) == (
        "rosa",
        ["From <b>Rosa</b>"],
    )
    assert [(seat["name"], seat["won"]) for seat in game["seats"]] == [
        ("<b>Rosa</b>", False),
        ("Sam", True),
    ]
    assert [entry["type"] for entry in game["log"]] == ["opened", "dealt", *["acted"] * 8]


def test_the_profile_counts_wins_streaks_and_head_to_head(client, rosa):
    sam = User.create_guest("Sam")
    for winner in (0, 0, 0, 1):
        won_by(winner, rosa, sam)
    won_by(2, rosa, sam, computers=["smart"])
    won_by(1, sam, rosa)
    won_by(0, rosa, computers=["smart", "smart"])
    won_by(0, sam, computers=["easy"])
    store(second_round()[0], rosa)

    context = client.get("/profile").context
    assert [context[name] for name in ("games", "wins", "streak", "best_streak")] == [7, 5, 2, 3]
    rows = [*context["page"], *(row for row in context["levels"] if "games" in row)]
    records = [(r.get("level") or r["name"], r["games"], r["wins"], r["losses"]) for r in rows]
    assert records == [("Sam", 6, 4, 1), ("smart", 2, 1, 1)]
    outcomes = [game.outcome for game in client.get("/history").context["games"]]
    assert outcomes == ["In play", "Won", "Won", "Lost", "Lost", "Won", "Won", "Won"]


def test_removing_a_name_does_not_change_a_shared_devices_record(client, rosa):
    won_by(1, rosa, rosa).seats.filter(number=1).update(name="Rude")
    lifecycle.rename(rosa, "")
    profile = client.get("/profile")
    assert (profile.context["games"], profile.context["wins"], "Rude" in profile.text) == (
        1,
        0,
        False,
    )


def test_clearing_a_game_ends_it_if_alone_and_otherwise_gives_up_the_seat(client, rosa):
    papers = [PaperTable("human", kind) for kind in ("smart", "human", "human")]
    for paper in papers[:2]:
        paper.send(0, "start")
    sam = User.create_guest("Sam")
    tables = [store(papers[0], rosa), store(papers[1], rosa, sam), store(papers[2], rosa, sam)]
    assert client.get("/").context["page"].paginator.count == 3
    for table in tables * 2:
        client.post(f"/t/{table.code}/clear")
    assert client.get("/").context["page"].paginator.count == 0
    states = [BlockingTable(table).context().state for table in tables]
    assert [(s.phase, s.people) for s in states] == [
        ("finished", [0]),
        ("playing", [1]),
        ("waiting", [1]),
    ]


def test_the_host_changes_the_rules_from_a_page(client, rosa):
    table = store(PaperTable(*["human"] * 5, clock=30), rosa)
    assert "At most 4 can play" in client.post(f"/t/{table.code}/rules", {"hand_size": "10"}).text
    client.post(f"/t/{table.code}/rules", {"scoring": "chips"})
    settings = BlockingTable(table).context().state.settings
    assert (settings.rules.scoring, settings.clock, Table.objects.get().scoring) == (
        "chips",
        30,
        "chips",
    )


LISTS = ("/", "/history", "/profile", "/admin/", "/admin/accounts/user/")
ADMIN_LISTS = [f"/admin/game/table/{query}" for query in ("", "?q=Hi", "?inspected=yes")]


def test_lists_are_paged_and_their_queries_do_not_grow(client, rosa):
    def add(games):
        for _ in range(games):
            friend = User.create_guest("<i>ليلى</i>")
            table = won_by(0, rosa, friend)
            store(PaperTable("human", "human", "human"), rosa, friend)
            ChatLine.objects.create(table=table, user=friend, text="<i>Hi</i>")
            Inspection.objects.create(table=table, username="<i>", until=table.created_at)

    def queries(path):
        client.get(path)  # reads the few small boards, which are then remembered
        with CaptureQueriesContext(connection) as made:
            page = client.get(path).text
        assert not re.search("<[bi]>", page)
        return len(made)

    add(2)
    client.get("/")  # renews the session
    few = {path: queries(path) for path in chain(LISTS, ADMIN_LISTS)}
    add(20)
    assert {path: queries(path) for path in few} == few
    for path, sizes in {"/": [5, 4], "/history": [20, 2], "/profile": [20, 2]}.items():
        pages = [client.get(path, {"page": page}).context["page"] for page in ("nonsense", 99)]
        assert list(map(len, pages)) == sizes
    history = client.get("/history").text
    assert (history.count('class="row-board"'), "/deals" in history) == (5, False)


def test_a_player_who_was_knocked_out_before_smart_stood_in_has_lost(client):
    rules = Rules(scoring="elimination", target=10, first="host")
    for secret in map(str, count()):
        paper = PaperTable("human", "human", "human", rules=rules, secret=secret)
        paper.send(0, "start")
        if paper.play_round().state.match.dropped_out == (1,):
            break
    paper.append(StoodIn((1,), by=0))
    while paper.state.phase != "finished":
        paper.send(0, "start")
        paper.play_round()
    users = [User.create_guest("Player") for _ in range(3)]
    store(paper, *users)
    client.force_login(users[1])
    assert client.get("/profile").context["games"] == 1
