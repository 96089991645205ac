"""Seating a round of 100, and a club's pages with 10,000 games, each beside a small one."""

import os
import statistics
import sys
import time
from random import Random
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Final

import django
import httpx

from benchmarks.big_history import median_ms
from benchmarks.servers import running_site

if TYPE_CHECKING:
    from game.models import Club

MEMBERS: Final = 100
GAMES: Final = 10_000
SEASONS: Final = 20
ROUNDS: Final = 6
PAGES: Final = ("", "/standings", "/standings.csv")


def make_club() -> tuple["Club", str]:
    """Returns it with its organizer's session key."""
    from django.test import Client

    from accounts.models import User
    from game.features.clubs import membership
    from game.server.migrate import migrate

    migrate()
    users = [User.create_guest(f"Member {number}") for number in range(MEMBERS)]
    club = membership.create(users[0], None, "Club")
    for user in users:
        membership.join(club, user)
    client = Client()
    client.force_login(users[0])
    return club, str(client.session.session_key)


def add_games(club: "Club", numbers: range, luck: Random) -> None:
    """Finished games of four, with a chat line each. They have no logs, which no page reads."""
    from django.utils import timezone

    from game.models import ClubChatLine, Outcome, Table

    now, users = timezone.now(), [member.user for member in club.members]
    tables = Table.objects.bulk_create(
        Table(code=f"A{n:05}", status="finished", club=club, dealt_at=now, finished_at=now)
        for n in numbers
    )
    Outcome.objects.bulk_create(
        Outcome(
            club=club,
            season=n % SEASONS or None,
            table=table,
            number=seat,
            seat=seat,
            ending="played",
            settled_at=now,
            user=user,
            points=40 * seat,
            won=seat == 3,
        )
        for n, table in enumerate(tables)
        for seat, user in enumerate(luck.sample(users, 4))
    )
    ClubChatLine.objects.bulk_create(
        ClubChatLine(
            club=club, user=luck.choice(users), text="Good game", command=str(n), created_at=now
        )
        for n in numbers
    )
    club.season = SEASONS
    club.save()


def seating_ms(club: "Club", players: int, size: int) -> list[float]:
    """For each round, from asking for it until its tables are dealt and committed."""
    from game.common.clock import Clock
    from game.features.clubs import membership
    from game.features.tournaments import entries, rounds

    users, times = [member.user for member in club.members[:players]], []
    tournament = entries.create(club, users[0], None, ROUNDS, size, membership.USUAL)
    for user in users:
        entries.join(tournament, user)
    for number in range(1, ROUNDS + 1):
        began = time.perf_counter()
        if number == 1:
            rounds.start(tournament, users[0], Clock())
        else:
            rounds.go_on(tournament, Clock())
        times.append(1000 * (time.perf_counter() - began))
        rounds.end_round(tournament, users[0], number, Clock())
    return times


def main() -> None:
    with TemporaryDirectory() as data:
        database = sys.argv[1] if len(sys.argv) > 1 else ""
        os.environ.update(
            KINGS_CORNER_DATA_DIR=data, DATABASE_URL=database, KINGS_CORNER_RATE_LIMITS="off"
        )
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
        django.setup()
        club, session = make_club()
        paths = [club.get_absolute_url() + page for page in PAGES]
        with (
            running_site(data, DATABASE_URL=database) as site,
            httpx.Client(
                base_url=site.url, cookies={"kings_corner_session": session}, trust_env=False
            ) as client,
        ):
            add_games(club, range(100), Random(0))
            few = [median_ms(client, path) for path in paths]
            add_games(club, range(100, GAMES), Random(1))
            many = [median_ms(client, path) for path in paths]
        print(f"{'Page':24} {'100 games':>10} {f'{GAMES:,}':>10} {'Ratio':>6}")
        for page, before, after in zip(PAGES, few, many, strict=True):
            print(f"/c/CODE{page:17} {before:7.0f} ms {after:7.0f} ms {after / before:6.1f}")
        print(
            f"{'Seating a round':24} {'12 players':>10} {MEMBERS:>10} {'Ratio':>6} {'Slowest':>10}"
        )
        for size in (4, 2):
            small, large = seating_ms(club, 12, size), seating_ms(club, MEMBERS, size)
            before, after = statistics.median(small), statistics.median(large)
            figures = f"{before:7.0f} ms {after:7.0f} ms {after / before:6.1f} {max(large):7.0f} ms"
            print(f"{f'at tables of {size}':24} {figures}")


if __name__ == "__main__":
    main()
