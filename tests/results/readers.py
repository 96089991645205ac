"""What each page and endpoint says of one person's game."""

import csv
import io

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
