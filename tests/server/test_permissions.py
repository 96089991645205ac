"""Every page, endpoint and command, tried as each kind of visitor."""

from types import SimpleNamespace
from typing import get_args

import pytest
from django.urls import get_resolver, resolve

from game.table.commands import Command
from tests.support.player import play_round
from tests.support.visitor import Visitor, owner_id, table_id
from tests.support.waiting import until

ROLES = ("stranger", "spectator", "seat", "host", "staff", "banned")
# y: allowed. in: sent to sign in. A number is any other HTTP status.
# The host organizes the club, and the seat is a member.
# The seat is a guest, and the spectator a guest with no seat. Staff have no permissions.
PAGES = """
                                            stranger spectator seat host staff banned
GET  /                                          y    y    y    y    y    403
GET  /manifest.webmanifest                      y    y    y    y    y    403
POST /installed/wrong                           y    y    y    y    y    403
GET  /rules                                     y    y    y    y    y    403
GET  /rules/find                                y    y    y    y    y    403
GET  /rules/find/5                              y    y    y    y    y    403
GET  /rules/sheet?rules=jokers:true             y    y    y    y    y    403
POST /rules/sheet                               y    y    y    y    y    403
POST /rules/remove                              in   y    y    y    y    403
GET  /far-away                                  y    y    y    y    y    403
GET  /learn                                     y    y    y    y    y    403
GET  /coach                                     y    y    y    y    y    403
GET  /coach/puzzle                              y    y    y    y    y    403
GET  /offline/learn                             y    y    y    y    y    403
POST /name                                      in   y    y    y    y    403
GET  /learn/2                                   y    y    y    y    y    403
GET  /join?code={code}                          y    y    y    y    y    403
GET  /play/computer                             y    y    y    y    y    403
POST /play/computer                             y    y    y    y    y    403
POST /play/rated                                y    y    y    y    y    403
POST /play/friends                              y    y    y    y    y    403
GET  /t/{code}                                  y    y    y    y    y    403
GET  /t/{code}/                                 y    y    y    y    y    403
GET  /t/{code}/qr.svg                           y    y    y    y    y    403
GET  /t/{code}/tv                               y    y    y    y    y    403
GET  /t/{daily}/tv                              403  403  403  y    403  403
GET  /tv?code={code}                            y    y    y    y    y    403
GET  /t/{code}/deals                            y    y    y    y    y    403
GET  /t/{code}/rounds/1                         y    y    y    y    y    403
GET  /t/{code}/rounds/2                         404  404  404  404  404  403
GET  {replay}                                   y    y    y    y    y    403
GET  {replay}/review                            y    y    y    y    y    403
POST {replay}/again                             y    y    y    y    y    403
GET  {unfinished_replay}/review                 404  404  404  404  404  403
POST {unfinished_replay}/again                  404  404  404  404  404  403
GET  /puzzles                                   y    y    y    y    y    403
GET  {replay}/turns/0                           y    y    y    y    y    403
GET  {replay}/turns/999                         404  404  404  404  404  403
GET  {unfinished_replay}/turns/0                404  404  404  404  404  403
GET  /t/{daily}                                 403  403  403  y    403  403
GET  /t/{daily}/deals                           403  403  403  y    403  403
GET  /daily                                     y    y    y    y    y    403
GET  /daily/2026-01-31                          y    y    y    y    y    403
GET  /daily/2026-02-31                          404  404  404  404  404  403
POST /daily/play                                y    y    y    y    y    403
GET  /offline                                   y    y    y    y    y    403
GET  /offline/files                             y    y    y    y    y    403
GET  /offline/engine-old.zip                    404  404  404  404  404  403
GET  /offline/home                              y    y    y    y    y    403
GET  /offline/play                              y    y    y    y    y    403
GET  /offline/rules                             y    y    y    y    y    403
GET  /offline/unavailable                       y    y    y    y    y    403
GET  /api/progress?table={code}                 401  y    y    y    y    403
GET  /api/puzzle-streak                         401  y    y    y    y    403
POST /api/puzzle-streak                         401  400  400  400  400  403
GET  /puzzles/1                                 y    y    y    y    y    403
GET  {unfinished_replay}                        404  404  404  404  404  403
GET  /replay/{round}-0123456789abcdef           404  404  404  404  404  403
GET  /t/{room}/rules                            in   403  403  y    403  403
POST /t/{room}/rules                            in   403  403  y    403  403
POST /t/{code}/rules                            in   403  400  400  403  403
GET  /t/{room}/call                             in   403  403  y    403  403
POST /t/{code}/call                             in   403  403  y    403  403
POST /t/{other}/clear                           in   y    y    y    y    403
GET  /clubs/new                                 y    y    y    y    y    403
POST /clubs/new                                 400  400  400  400  400  403
POST /t/{code}/club                             in   403  403  403  403  403
POST /t/{ended}/club                            in   403  y    y    403  403
GET  /c/{club}                                  y    y    y    y    y    403
GET  /c/{club}/                                 y    y    y    y    y    403
GET  /c/WRONG                                   404  404  404  404  404  403
GET  /c/{club}/qr.svg                           y    y    y    y    y    403
POST /c/{club}/games                            in   403  y    y    403  403
POST /c/{club}/deal-in                          in   403  y    y    403  403
POST /c/{club}/invite                           in   403  404  404  403  403
POST /c/{club}/night                            in   403  403  400  403  403
GET  /c/{club}/night.ics                        in   403  404  404  403  403
POST /c/{club}/call                             in   403  403  y    403  403
GET  /c/{club}/chat                             in   403  y    y    403  403
POST /c/{club}/chat                             in   403  y    y    403  403
GET  /c/{club}/standings                        in   403  y    y    403  403
GET  /c/{club}/standings.csv                    in   403  y    y    403  403
GET  /c/{club}/manage                           in   403  403  y    403  403
POST /c/{club}/manage                           in   403  403  400  403  403
POST /c/{club}/rules                            in   403  403  y    403  403
POST /c/{club}/season                           in   403  403  y    403  403
POST /c/{club}/organizer                        in   403  403  404  403  403
POST /c/{club}/remove                           in   403  403  y    403  403
POST /c/{club}/allow                            in   403  403  y    403  403
POST /c/{club}/tournaments                      in   403  403  y    403  403
POST /api/clubs/{club}/tournaments              401  403  403  y    403  403
GET  /tournaments/{event}                       y    y    y    y    y    403
GET  /tournaments/{event}/                      y    y    y    y    y    403
GET  /tournaments/{event}/tv                    y    y    y    y    y    403
GET  /tournaments/{event}/qr.svg                y    y    y    y    y    403
GET  /api/tournaments/{event}                   401  y    y    y    y    403
POST /tournaments/{event}/start                 in   403  403  400  403  403
POST /tournaments/{event}/end-round             in   403  403  y    403  403
POST /api/tournaments/{event}/start             401  403  403  400  403  403
POST /api/tournaments/{event}/end-round         401  403  403  y    403  403
POST /api/tournaments/{event}/join              401  y    y    y    y    403
POST /tournaments/{event}/leave                 in   y    y    y    y    403
POST /tournaments/{event}/end                   in   403  403  y    403  403
POST /api/clubs/{club}/join                     401  y    y    y    y    403
POST /c/{club}/renew                            in   403  403  y    403  403
POST /c/{club}/leave                            in   y    y    y    y    403
POST /api/clubs                                 401  y    y    y    y    403
GET  /lobby                                     y    y    y    y    y    403
GET  /api/lobby                                 401  y    y    y    y    403
POST /lobby/computer                            in   y    y    y    y    403
POST /api/lobby/quick                           401  y    y    y    y    403
POST /lobby/unblock                             in   y    y    y    y    403
POST /api/tables/{listed}/block                 401  404  y    404  404  403
POST /api/tables/{listed}/report                401  404  y    404  404  403
POST /api/tables/{code}/report                  401  404  403  403  404  403
GET  /leaderboard                               y    y    y    y    y    403
POST /leaderboard/choose                        in   403  403  y    y    403
GET  /api/tables/{code}                         401  404  y    y    404  403
GET  /api/tables/{code}/rounds/1                401  404  y    y    404  403
POST /language                                  y    y    y    y    y    y
GET  /history                                   in   y    y    y    y    403
GET  /profile                                   in   y    y    y    y    403
GET  /register                                  y    y    y    y    y    403
GET  /sign-in                                   y    y    y    y    y    y
POST /sign-in                                   y    y    y    y    y    y
POST /register                                  y    y    y    y    y    403
POST /account                                   in   y    y    y    y    403
POST /account/password                          in   y    y    y    y    403
GET  /account                                   in   y    y    y    y    403
GET  /account/password                          in   y    y    y    y    403
GET  /account/delete                            in   y    y    y    y    403
GET  /account/download                          in   y    y    y    y    y
GET  /account/forgot                            y    y    y    y    y    403
GET  /account/reset/MQ/wrong                    y    y    y    y    y    403
POST /account/sign-out-device                   in   y    y    y    y    403
POST /account/device                            in   y    y    y    y    403
POST /account/device/wrong                      404  404  404  404  404  403
GET  /notifications                             in   y    y    y    y    403
POST /notifications/confirm/wrong               404  404  404  404  404  403
POST /notifications/stop/wrong                  y    y    y    y    y    403
GET  /api/push                                  y    y    y    y    y    403
POST /api/push                                  401  400  400  400  400  403
GET  /api/tables                                401  y    y    y    y    403
POST /api/tables/{code}/seen                    401  y    y    y    y    403
POST /api/guests                                y    y    y    y    y    403
POST /api/session                               y    y    y    y    y    403
POST /api/tables                                401  y    y    y    y    403
POST /api/nothing                               404  404  404  404  404  403
GET  /admin/                                    in   in   in   in   y    403
POST /setup/wrong                               404  404  404  404  404  403
POST /setup/wrong/backup                        404  404  404  404  404  403
POST /setup/wrong/upload                        404  404  404  404  404  403
POST /setup/wrong/restore                       404  404  404  404  404  403
POST /welcome/who                               in   in   in   in   403  403
POST /welcome/where                             in   in   in   in   403  403
POST /welcome/link                              in   in   in   in   403  403
POST /admin/hosting/                            in   in   in   in   403  403
POST /admin/hosting/switch/wifi                 in   in   in   in   403  403
POST /admin/hosting/mail                        in   in   in   in   403  403
POST /admin/hosting/mail/remove                 in   in   in   in   403  403
POST /admin/hosting/copies                      in   in   in   in   403  403
POST /admin/hosting/back-up                     in   in   in   in   403  403
POST /admin/hosting/upload                      in   in   in   in   403  403
POST /admin/hosting/restore                     in   in   in   in   403  403
GET  /move                                      y    y    y    y    y    403
GET  /move/ask                                  y    y    y    y    y    403
GET  /move/vouch                                y    y    y    y    y    403
GET  /move/arrive                               y    y    y    y    y    403
POST /admin/backup/                             in   in   in   in   403  403
GET  /admin/game/table/                         in   in   in   in   403  403
GET  /admin/game/table/{id}/change/             in   in   in   in   403  403
GET  /admin/game/table/{id}/hands/              in   in   in   in   403  403
POST /admin/game/table/{id}/close/              in   in   in   in   403  403
POST /admin/game/table/{id}/stand-in/0/         in   in   in   in   403  403
POST /admin/game/table/{id}/remove-line/        in   in   in   in   403  403
GET  /admin/game/club/                          in   in   in   in   403  403
POST /admin/game/club/1/remove-line/            in   in   in   in   403  403
GET  /admin/game/tournament/                    in   in   in   in   403  403
GET  /admin/game/report/                        in   in   in   in   403  403
GET  /admin/game/sitesettings/                  in   in   in   in   403  403
POST /admin/accounts/user/                      in   in   in   in   403  403
POST /admin/accounts/user/1/lost-phone/         in   in   in   in   403  403
POST /admin/accounts/user/1/make-admin/         in   in   in   in   403  403
POST /sign-out                                  y    y    y    y    y    y
POST /account/delete                            in   y    y    in   in   in
"""
# The host is in seat 0 and has the turn. Seat 2 is a computer, and seat 3 is free or dropped.
# no: forbidden. Any other word is the refusal's code. Nobody banned gets a socket at all.
COMMANDS = """
                                    stranger spectator seat host staff
room sit                                no   y    y    y    y
room stir       nonce=a                 no   no   y    y    no
room share      name=Sam                no   no   y    y    no
room assign     seat=2 kind=easy        no   no   no   y    no
room help       seat=0                  no   no   no   y    no
room swap       seat=1 other=2          no   no   no   y    no
room configure  clock=30                no   no   no   y    no
room host       seat=1                  no   no   no   y    no
room list                               no   no   no   y    no
room start                              no   no   no   y    no
game play       card=KS to=NE           no   no   not_your_turn y no
game move       from=N to=NE            no   no   not_your_turn illegal no
game end                                no   no   not_your_turn y no
game undo                               no   no   illegal illegal no
game hint                               no   no   not_your_turn y no
game pace       pace=fast               no   no   no   y    no
game next                               no   no   illegal illegal no
game stand_in   seat=0                  no   no   no   y    no
game stop                               no   no   no   y    no
game rematch                            no   no   illegal illegal no
game leave                              no   no   y    y    no
game chat       text=Hi                 no   no   y    y    no
game nudge      seat=0                  no   no   y    illegal no
game ask        seat=2                  no   y    illegal illegal y
game withdraw                           no   y    y    y    y
game admit      request=asked           no   no   no   y    no
game decline    request=asked           no   no   no   y    no
game reclaim                            no   no   y    y    no
game disclaim                           no   y    y    y    y
game ping                               y    y    y    y    y
"""
# The host holds the king of spades, and North cannot move to a corner.
DEAL = "picture 354"
BODIES = {
    "/api/tables": {"seats": ["human", "easy"]},
    "/api/tables/{code}/seen": {},
    "/api/clubs/{club}/tournaments": {},
    "/api/tables/{code}/report": {"seat": 0},
    "/api/tables/{listed}/report": {"seat": 0},
    "/api/tables/{listed}/block": {"seat": 0},
}


def rows(table):
    return [line.split() for line in table.splitlines()[2:]]


async def open_table(people, deal, **settings):
    host, friend = people["host"], people["seat"]
    code = await host.table(["human", "human", "smart", "human"], hints=True, **settings)
    host.site.fix_secret(code, DEAL)
    sockets = [await host.connect(code), await friend.connect(code)]
    await sockets[1].do("sit")
    if deal:
        await sockets[0].do("start")
        await sockets[1].until(lambda state: state["round"])
    return sockets


@pytest.fixture
async def people(site):
    return await gather_people(site)


async def gather_people(site):
    people = {role: await Visitor.guest(site, role) for role in ("spectator", "seat", "banned")}
    people |= {
        "host": await Visitor(site).register("host"),
        "staff": await Visitor.staff(site, "none"),
    }
    banned = owner_id(site, await people["banned"].table(["human", "easy"]), 0)
    site.sql("UPDATE accounts_user SET is_active = 0 WHERE id = ?", banned)
    return people


async def places(site, people):
    rules = {"first": "host", "scoring": "penalty", "target": 500}
    host, friend = await open_table(people, deal=True, rules=rules)
    await play_round(host, friend)
    await host.do("start")
    replay = (await site.request("GET", f"/t/{host.code}/rounds/1")).headers["location"]
    first, second = site.sql(
        "SELECT id FROM game_round WHERE table_id = ? ORDER BY number", table_id(site, host.code)
    )
    club = (await people["host"].post("/api/clubs", json={"name": "Ours"})).json()["code"]
    await people["seat"].post(f"/c/{club}")
    event = await people["host"].post(f"/api/clubs/{club}/tournaments", json={"rounds": 5})
    listed, _ = await open_table(people, deal=False)
    await listed.do("list")
    ended = await open_table(people, deal=True)
    await play_round(*ended)
    return SimpleNamespace(
        ended=ended[0].code,
        club=club,
        event=event.json()["code"],
        listed=listed.code,
        code=host.code,
        id=table_id(site, host.code),
        room=(await open_table(people, deal=False))[0].code,
        other=(await site.game(["human", "easy"]))[0].code,
        daily=(await people["host"].post("/daily/play")).headers["location"][3:],
        round=first[0],
        replay=replay,
        unfinished_replay=replay.replace(f"/{first[0]}-", f"/{second[0]}-"),
    )


def verdict(response):
    if response.headers.get("location", "").startswith(("/sign-in", "/admin/login/")):
        return "in"
    return "y" if response.status_code < 400 else str(response.status_code)


async def test_every_page_and_endpoint_as_everyone(site, people):
    at, found = await places(site, people), []
    for method, template, *_ in rows(PAGES):
        path = template.format(**vars(at))
        body = (
            {"json": BODIES.get(template, {"name": "A"})}
            if "/api/" in path
            else {"data": {"name": "A", "seat": "0", "text": "Hi"}}
        )
        visitors = [people.get(role) or Visitor(site) for role in ROLES]
        answers = [await visitor.request(method, path, **body) for visitor in visitors]
        found.append([method, template, *map(verdict, answers)])
    assert found == rows(PAGES)
    assert (await site.connect(at.other)).state["phase"] == "playing"

    tried = {resolve(row[1].format(**vars(at)).partition("?")[0]).route for row in found}
    top = get_resolver().url_patterns
    nested = [
        each
        for pattern in top
        if not str(pattern.pattern)
        for each in getattr(pattern, "url_patterns", ())
    ]
    routes = {str(p.pattern) for p in (*top, *nested) if not hasattr(p, "url_patterns")}
    assert routes - tried == set()


async def test_every_command_as_everyone(site, people):
    found = []
    for place, command, *rest in rows(COMMANDS):
        given = [word for word in rest if "=" in word]
        found.append([place, command, *given])
        sockets = None
        for role in ROLES[:-1]:
            sockets = sockets or await open_table(people, deal=place == "game")
            fields = {k: int(v) if v.isdigit() else v for k, v in (w.split("=") for w in given)}
            if "request" in fields:
                await (await site.connect(sockets[0].code, await site.guest())).do("ask", seat=2)
                asked = await sockets[0].until_told("company", lambda frame: frame["requests"])
                fields["request"] = asked["requests"][0]["id"]
            sender = await (people.get(role) or Visitor(site)).connect(sockets[0].code)
            answer = await sender.ask(command, **fields)
            found[-1].append(answer.get("code", "y").replace("forbidden", "no"))
            if answer["type"] == "state":
                sockets = None
        await site.hang_up()
    assert found == rows(COMMANDS)
    tried = {row[1] for row in found} | {"subscribe"}  # Each feed has its own check.
    assert tried == {c.__struct_config__.tag for c in get_args(Command)}


async def test_nobody_banned_gets_a_socket_and_nobody_else_here_gets_all_hands(site, people):
    code = (await open_table(people, deal=True))[0].code
    for path in (code, f"{code}/hands"):
        socket = await people["banned"].connect(path)
        assert (await until(lambda s=socket: s.socket.close_code), socket.states) == (4403, [])
    for role in ROLES[:-1]:
        socket = await (people.get(role) or Visitor(site)).connect(f"{code}/hands")
        assert (socket.frames[0]["code"], socket.states) == ("forbidden", [])
