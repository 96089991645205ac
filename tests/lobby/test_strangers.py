"""Quick games, listed tables, and what keeps strangers safe from each other."""

import pytest

from accounts import lifecycle
from accounts.models import User
from game.common.errors import RefusedError
from game.jobs import outbox_delivery
from game.models import Block, Report, SiteSettings, Table
from game.services.blocking_table import BlockingTable
from tests.support.family import JSON, Family, Member
from tests.support.games import Game
from tests.support.in_process import FakeClock

pytestmark = pytest.mark.usefixtures("fresh_site")


def ask(member):
    return member.client.post("/api/lobby/quick", {}, JSON).json()["code"]


def after(seconds):
    clock = FakeClock()
    clock.skip(seconds)
    for _ in range(4):
        outbox_delivery.deliver_due(clock)
        clock.skip(1)


def state_of(code):
    return BlockingTable(Table.objects.get(code=code)).context().state


def listed(deal=True):
    family = Family(deal=False)
    family.send(0, "list")
    if deal:
        family.send(0, "start")
    return family


def complain(member, table, action, seat, **more):
    return member.client.post(f"/api/tables/{table.code}/{action}", {"seat": seat, **more}, JSON)


def test_those_who_ask_together_share_a_table_of_up_to_four_which_deals_by_itself(present):
    people = [Member("Sam") for _ in range(5)]
    present.update(each.user.pk for each in people)
    codes = [ask(each) for each in (*people, people[0])]
    assert [code == codes[0] for code in codes] == [True] * 4 + [False, True]
    after(0)
    full, lone = state_of(codes[0]), state_of(codes[4])
    assert (full.phase, full.host, full.settings.clock, lone.phase) == (
        "playing",
        None,
        60,
        "waiting",
    )
    after(600)
    assert ask(Member("Li")) == codes[4]


def test_nobody_is_dealt_in_with_someone_who_has_gone(present):
    gone, rosa = Member("Gone"), Member("Rosa")
    present.add(rosa.user.pk)
    code = ask(gone)
    assert ask(rosa) == code
    after(20)
    assert (state_of(code).phase, list(state_of(code).people)) == ("waiting", [1])
    present.clear()
    after(40)
    assert state_of(code).phase == "finished"
    assert ask(gone) != code


def test_taking_the_computer_gives_up_the_seat_unless_the_deal_has_just_come(present):
    rosa, sam, li = (Member(name) for name in ("Rosa", "Sam", "Li"))
    present.update(each.user.pk for each in (rosa, sam, li))
    code = ask(rosa)
    assert code not in rosa.client.post("/lobby/computer").url
    assert ask(sam) == ask(li)
    after(6)
    assert len(state_of(ask(sam)).seats) == 2
    assert sam.client.post("/lobby/computer").url == f"/t/{ask(li)}"


def test_the_lobby_counts_honestly_and_lists_only_what_a_host_has_listed(monkeypatch):
    private, public, waiting, visitor = (
        Family(deal=False),
        listed(deal=False),
        Member("Li"),
        Member("Omar"),
    )
    quick = Table.objects.get(code=ask(waiting))
    rooms = {
        private.table.pk: {private.members[0].user.pk, User.create_guest("Bot", True).pk},
        quick.pk: {waiting.user.pk, visitor.user.pk},
    }
    monkeypatch.setattr("game.services.presence.source", lambda room: rooms)
    found = visitor.client.get("/api/lobby").json()
    assert found == {
        "about": 2,
        "waiting": 1,
        "tables": [{"code": public.table.code, "dealt": False}],
    }
    public.send(0, "list", listed=False)
    assert public.table.code not in visitor.client.get("/lobby").text


def test_between_strangers_there_is_no_typing_no_asking_for_a_seat_and_no_stopping():
    family = listed()
    family.send(1, "chat", text="Good game")
    family.members.append(Member("Li"))
    family.send(0, "list", listed=False)
    for number, command, fields in [
        (0, "chat", {"text": "Where do you live?"}),
        (0, "chat", {"text": "Hello! Call me"}),
        (2, "ask", {"seat": 1}),
        (0, "stop", {}),
        (0, "rematch", {}),
    ]:
        with pytest.raises(RefusedError) as refused:
            family.send(number, command, **fields)
        assert refused.value.code == "forbidden"


def test_a_block_keeps_two_people_apart_both_ways_even_after_signing_in():
    family = listed()
    rosa, sam = family.members
    for _ in range(2):
        assert complain(rosa, family.table, "block", 1).status_code == 200
    account = User.objects.create_user("sam", name="Sam")
    lifecycle.merge(sam.user, account)
    sam.user = account
    sam.client.force_login(account)
    assert ask(rosa) != ask(sam)

    family.members = [sam]
    table = family.open_another_table("human", deal=False)
    family.send(0, "list")
    assert table.code not in rosa.client.get("/lobby").text
    family.members.append(rosa)
    with pytest.raises(RefusedError, match="can’t join"):
        family.send(1, "sit")

    for member in (sam, rosa):
        assert Block.objects.exists()
        member.client.post("/lobby/unblock", {"number": Block.objects.get().pk})
    family.send(1, "sit")


def test_a_report_reaches_the_admins_queue_once_with_its_game(admin_client):
    family = listed()
    rosa = family.members[0]
    answers = [
        complain(Member("Li"), family.table, "report", 1),
        complain(rosa, family.table, "report", 0),
        *(complain(rosa, family.table, "report", 1, reason="name") for _ in range(2)),
    ]
    assert [answer.status_code for answer in answers] == [404, 404, 200, 200]
    assert Block.apart_from(rosa.user.pk) == {family.members[1].user.pk}
    assert "1 report" in admin_client.get("/admin/").text
    assert (
        f"/admin/game/table/{family.table.pk}/change/"
        in admin_client.get("/admin/game/report/").text
    )
    handled = {"action": "mark_handled", "_selected_action": Report.objects.get().pk}
    admin_client.post("/admin/game/report/", handled)
    assert "1 report" not in admin_client.get("/admin/").text


def test_a_bot_stays_out_of_quick_games_even_with_the_code(client):
    token = client.post("/api/guests", {"name": "Bot", "bot": True}, JSON).json()["token"]
    headers = {"Authorization": f"Bearer {token}"}
    assert client.post("/api/lobby/quick", {}, JSON, headers=headers).status_code == 403
    family = Family(1, "easy", deal=False)
    family.table = Table.objects.get(code=ask(Member("Sam")))
    family.members[0].user = User.objects.get(is_bot=True)
    with pytest.raises(RefusedError, match="seats and rules are fixed"):
        family.send(0, "sit")


def test_the_admin_can_turn_the_lobby_off(client):
    assert "/lobby" in client.get("/").text
    family = Family(deal=False)
    SiteSettings.objects.update_or_create(pk=1, defaults={"lobby": False})
    member = family.members[0].client
    answers = [member.get(path) for path in ("/lobby", "/api/lobby", "/leaderboard")]
    answers.append(member.post("/api/lobby/quick", {}, JSON))
    assert [answer.status_code for answer in answers] == [403] * 4
    assert "/lobby" not in client.get("/").text
    with pytest.raises(RefusedError):
        family.send(0, "list")


def test_a_new_name_is_no_way_to_type_to_a_stranger():
    family = listed()
    rosa, sam = family.members
    family.send(1, "chat", text="Hello!")
    complain(rosa, family.table, "block", 1)
    lifecycle.rename(sam.user, "Call 555 0100")
    assert [seat.name for seat in family.table.seats.all()] == ["Rosa", "Sam"]
    assert [line.name for line in sam.user.chat.all()] == ["Sam"]
    assert "555 0100" not in rosa.client.get("/lobby").text


@pytest.mark.parametrize("how", ["leaves", "is removed"])
def test_nobody_sits_down_twice_at_a_listed_table(how):
    family = listed(deal=False)
    if how == "leaves":
        family.send(1, "leave")
    else:
        family.send(0, "assign", seat=1, kind="human")
    with pytest.raises(RefusedError, match="can’t join"):
        family.send(1, "sit", name="How old are you?")


def test_deleting_ones_account_does_not_erase_a_report(admin_client):
    family = listed()
    complain(family.members[0], family.table, "report", 1)
    lifecycle.delete(family.members[1].user)
    assert (
        "<bdi>Sam</bdi>, who has since been deleted" in admin_client.get("/admin/game/report/").text
    )


@pytest.mark.parametrize("kind", ["quick", "listed"])
def test_a_game_that_everyone_has_closed_ends_by_its_clock(kind):
    game = Game(kind)
    game.wait(minutes=5)
    assert (game.state.phase, game.state.settings.clock) == ("finished", 60)
    assert ask(game.members[0]) != game.table.code
    assert "The game ended without you" in game.members[0].client.get("/").text


def test_a_listed_table_keeps_a_clock_when_its_rules_change():
    game = Game("listed", deal=False)
    game.send(0, "configure", clock=None)
    assert game.state.settings.clock == 60


def test_a_report_reaches_the_person_even_once_another_has_their_seat():
    game = Game("listed", deal=False)
    rosa, sam = game.members
    player = game.frame(0)["seats"][1]["player"]
    game.send(1, "leave")
    game.members.append(Member("Li"))
    game.send(2, "sit")
    rosa.client.post(f"/api/tables/{game.table.code}/report", {"player": player}, JSON)
    assert [(each.reported, each.name) for each in Report.objects.all()] == [(sam.user, "Sam")]
    assert game.state.people == [0, 1]


@pytest.mark.parametrize("kind", ["quick", "listed"])
@pytest.mark.parametrize("leaver", [0, 1], ids=["the reporter", "the reported"])
def test_leaving_the_waiting_room_stops_no_report(kind, leaver):
    game = Game(kind, deal=False)
    game.send(leaver, "leave")
    assert complain(game.members[0], game.table, "report", 1).status_code == 200
    assert Report.objects.get().reported == game.members[1].user


def test_only_someone_who_was_at_the_table_can_be_reported():
    game, path = Game("listed"), "/api/tables/{}/report"
    for body, status in (({"player": Member("Li").user.pk}, 404), ({}, 400)):
        answer = game.members[0].client.post(path.format(game.table.code), body, JSON)
        assert answer.status_code == status


def test_a_second_report_is_kept_and_one_that_was_handled_is_reopened():
    game = Game("listed")
    complain(game.members[0], game.table, "report", 1, reason="name")
    Report.objects.update(handled=True)
    for reason in ("cheating", "name"):
        complain(game.members[0], game.table, "report", 1, reason=reason)
    waiting = Report.objects.filter(handled=False).values_list("reason", flat=True)
    assert sorted(waiting) == ["cheating", "name"]


@pytest.mark.parametrize(
    ("kind", "blocker", "blocked", "still_seated"),
    [
        ("quick", 0, 1, [0, 2]),
        ("listed", 0, 1, [0, 2]),
        ("listed", 1, 0, [0, 2]),
        ("listed", 2, 1, [0, 1]),
    ],
)
def test_a_block_in_a_waiting_room_parts_the_two(kind, blocker, blocked, still_seated):
    game = Game(kind, 3, deal=False)
    complain(game.members[blocker], game.table, "block", blocked)
    assert game.state.people == still_seated


def test_a_block_that_crosses_with_sitting_down_holds_at_a_quick_games_deal(present):
    game = Game("quick", 3, deal=False)
    Block.objects.create(user=game.members[0].user, other=game.members[1].user)
    present.update(member.user.pk for member in game.members)
    game.wait(seconds=8)
    assert [seat.name for seat in game.table.seats.all()] == ["Rosa", "Li"]
