"""What each page and endpoint says of one person's game."""

import csv
import io
import re

from game.admin import overview
from game.common.translation import translate
from game.features.notifications.wording import result_for
from game.features.ratings import ladder
from tests.support.family import JSON

LABELS = {"Won": ("played", True), "Lost": ("played", False), "Away": ("excused", False)}
LABELS |= dict.fromkeys(["Left", "Gave up"], ("left", False))


def from_the_api(member, table):
    return member.client.get(f"/api/tables/{table.code}").json()["outcomes"]


def from_history(member):
    """By table: the ending, whether it is a win, and whether it is in the record."""
    games = member.client.get("/history").context["games"]
    shown = (game for game in games if game.outcome in LABELS and game.table.kind != "retry")
    return {game.table.pk: (*LABELS[game.outcome], not game.why_uncounted) for game in shown}


def from_the_profile(member):
    context = member.client.get("/profile").context
    return context["games"], context["wins"]


def from_a_notification(member, table):
    """The title of the push and of the email."""
    return translate(result_for(member.user.pk, list(table.seats.all())))


def from_the_admins_game_page(admin, table):
    page = admin.get(f"/admin/game/table/{table.pk}/change/").text
    said = r'(?s)<li class="outcome">.*?<small>(Won|Left the game|No result|Did not win)'
    return sorted(re.findall(said, page))


def as_the_admin_says(outcome):
    otherwise = {"left": "Left the game", "excused": "No result", "played": "Did not win"}
    return "Won" if outcome["won"] else otherwise[outcome["ending"]]


def from_the_admins_results(table):
    """The winning seats, or None if the first page does not list the game."""
    results = (each for each in overview.latest_results() if each.round.table == table)
    return next(([seat.number for _, seat in each.winners] for each in results), None)


def from_the_ladder(member):
    """Whether each game that it counts was won."""
    return [game.won for game in ladder._latest_solo_games(member.user)]


def rating_change(member, table):
    return member.client.get("/api/progress", {"table": table.code}).json()["change"]


def from_the_club(member, club):
    """Each name's games, wins and score, of all time."""
    text = member.client.get(f"/c/{club.code}/standings.csv").content.decode("utf-8-sig")
    rows = (row for row in csv.DictReader(io.StringIO(text)) if row["Season"] == "All time")
    return {row["Name"]: (int(row["Games"]), int(row["Wins"]), float(row["Score"])) for row in rows}


def from_the_tournament(member, tournament):
    answer = member.client.get(f"/api/tournaments/{tournament.code}", content_type=JSON).json()
    return {line["name"]: (line["points"], line["wins"]) for line in answer["standings"]}


def score(points):
    """A club's score for games with these points, by the manual's arithmetic."""
    return round((sum(points) + 4 * 60) / (len(points) + 4), 1)
