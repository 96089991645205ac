"""Each page that costs something spends a limit, and is refused once that is used up."""

import pytest

from game.common import limits
from game.services.create_table import create_table
from game.table.entries import Settings
from tests.support.community import club_of
from tests.support.family import JSON

LIMITED = """
COSTLY_PAGES GET  /t/{table}/qr.svg /t/{table}/rules /t/{table}/deals /api/tables/{table} /profile
COSTLY_PAGES GET  /c/{club} /c/{club}/chat /c/{club}/standings /c/{club}/standings.csv /leaderboard
COSTLY_PAGES GET  /c/{club}/qr.svg /tournaments/{event}/qr.svg
LIVE_PAGES   GET  /c/{club} /tournaments/{event} /tournaments/{event}/tv /lobby
LIVE_PAGES   GET  /tournaments/{event}/tv /api/tournaments/{event} /api/lobby
CLUB_AND_LOBBY_CHANGES GET  /c/{club}/manage /c/{club}/rules /c/{club}/tournaments
CLUB_AND_LOBBY_CHANGES POST /tournaments/{event}/join /api/tournaments/{event}/leave
CLUB_AND_LOBBY_CHANGES POST /c/{club}/allow /lobby/unblock /c/{club}/leave /api/clubs/{club}/join
QUICK_GAMES  POST /api/lobby/quick
TABLES       POST /c/{club}/games
CLUBS        POST /api/clubs/{club}/tournaments
"""
CASES = [
    (limit, method, path)
    for limit, method, *paths in map(str.split, LIMITED.strip().splitlines())
    for path in paths
]


@pytest.mark.parametrize(("limit", "method", "path"), CASES)
def test_a_page_past_its_limit_is_refused(fresh_site, settings, monkeypatch, limit, method, path):
    club, rosa = club_of("Rosa")
    table = create_table([rosa.user.pk], None, ["human", "human"], Settings())
    event = rosa.client.post(f"/api/clubs/{club.code}/tournaments", {"rounds": 2}, JSON).json()
    path = path.format(table=table.code, club=club.code, event=event["code"])
    settings.RATE_LIMITS = True
    monkeypatch.setattr(getattr(limits, limit), "most", 0)
    assert rosa.client.generic(method, path, "{}", JSON).status_code == 429
