"""How long pages take with 100,000 finished rounds stored, beside a site with only a few."""

import os
import statistics
import sys
import time
from datetime import timedelta
from itertools import count
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, Final

import django
import httpx
import msgspec

from benchmarks.servers import running_site

ROUNDS: Final = 100_000
KEENEST_PLAYERS_SHARE: Final = 0.05
ROUNDS_PER_USER: Final = 5
REQUESTS: Final = 15
TARGET_MS: Final = 200
PAGES: Final = (
    "/",
    "/history",
    "/history?page=9999",
    "/profile",
    "/coach",
    "/coach/puzzle",
    "/admin/",
    "/admin/game/table/",
    "/admin/game/table/?status__exact=finished&p=2",
    "/admin/game/table/?q=keen",
    "/admin/game/table/1/change/",
    "/admin/accounts/user/",
)


def begin() -> str:
    """Plays a hundred games for real. Returns the session key of their host, an admin."""
    from django.test import Client

    from accounts.models import User
    from game.demo.games import play_games
    from game.server.migrate import migrate

    migrate()
    keen = User.objects.create_superuser("keen", name="Keen")
    play_games(keen, [User.create_guest("Guest") for _ in range(3)], 100, Random(0))
    add_reviews(Random(0))
    client = Client()
    client.force_login(keen)
    return str(client.session.session_key)


def fill(luck: Random) -> None:
    """Adds one-round games of two to four players, all in the last month. A log has one row."""
    from django.db import transaction
    from django.utils import timezone

    from accounts.models import User
    from game.models import ChatLine, LogRow, Outcome, Round, Seat, Table
    from game.table.entries import Opened, Settings

    keen, now, numbers = User.objects.get(username="keen"), timezone.now(), count()
    with transaction.atomic():
        users = User.objects.bulk_create(
            User(username=f"guest-{n}", name=f"Guest {n}", is_guest=True)
            for n in range(ROUNDS // ROUNDS_PER_USER)
        )
        moments = [now - timedelta(days=29) * (1 - n / ROUNDS) for n in range(ROUNDS)]
        tables = Table.objects.bulk_create(
            Table(
                code=f"A{next(numbers):05}",
                status="finished",
                scoring="single",
                dealt_at=at,
                finished_at=at,
            )
            for at in moments
        )
        rows: dict[Any, list[Any]] = {Seat: [], Outcome: [], Round: [], ChatLine: [], LogRow: []}
        for table, at in zip(tables, moments, strict=True):
            owners: list[User | None] = [*luck.sample(users, luck.randint(1, 3)), None]
            if luck.random() < KEENEST_PLAYERS_SHARE:
                owners = [keen, *luck.sample(users[:200], len(owners) - 2), None]
            winner = luck.randrange(len(owners))
            rows[Seat] += [
                Seat(
                    table=table,
                    number=n,
                    user=user,
                    name=user.name if user else "Smart",
                    is_person=user is not None,
                    kind="human" if user else "smart",
                    won=n == winner,
                )
                for n, user in enumerate(owners)
            ]
            same = {"table": table, "ending": "played", "counts": True, "settled_at": at}
            rows[Outcome] += [
                Outcome(number=n, seat=n, user=user, name=user.name, won=n == winner, **same)
                for n, user in enumerate(filter(None, owners))
            ]
            rows[Round].append(
                Round(table=table, number=1, winners=[winner], started_at=at, finished_at=at)
            )
            kinds: Any = ["human" if user else "smart" for user in owners]
            opened = msgspec.to_builtins(Opened(kinds, (*range(len(owners) - 1),), 0, Settings()))
            rows[LogRow].append(LogRow(table=table, version=1, entry=opened, created_at=at))
            rows[ChatLine].append(ChatLine(table=table, user=luck.choice(users), text="Good game"))
        for model, made in rows.items():
            model.objects.bulk_create(made, batch_size=2000)
        add_reviews(luck)


def add_reviews(luck: Random) -> None:
    """Each round that has none gets an empty review, and the keenest player three slips in it."""
    from game.features.coach.habit_words import WORDS
    from game.features.coach.stored_reviews import METHOD
    from game.models import Round, RoundReview, SeatReview, Slip

    lacking = Round.objects.filter(review=None).exclude(finished_at=None)
    own = lacking.filter(table__seats__user__username="keen").values_list("pk", "table__seats")
    reviews = SeatReview.objects.bulk_create(
        SeatReview(round_id=pk, seat_id=seat, accuracy=luck.randint(50, 100), luck=0)
        for pk, seat in own
    )
    same = {"card": "KS", "picture": {"piles": [["N", "KS 2H"]] * 9, "stock": 9, "hand": "KS"}}
    Slip.objects.bulk_create(
        Slip(review=each, step=step, habit=luck.choice([*WORDS]), loss=luck.random(), **same)
        for each in reviews
        for step in range(3)
    )
    ids = list(lacking.values_list("pk", flat=True))
    RoundReview.objects.bulk_create(RoundReview(round_id=pk, method=METHOD) for pk in ids)
    Round.objects.exclude(due_at=None).update(due_at=None)


def median_ms(client: httpx.Client, path: str, method: str = "GET", **body: Any) -> float:
    times, may_redirect = [], method == "POST" or path == "/coach/puzzle"
    for _ in range(REQUESTS):
        began = time.perf_counter()
        answer = client.request(method, path, **body)
        assert answer.is_success or (may_redirect and answer.is_redirect), (path, answer)
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


def main() -> None:
    with TemporaryDirectory() as data:
        database = sys.argv[1] if len(sys.argv) > 1 else ""
        os.environ.update(KINGS_CORNER_DATA_DIR=data, DATABASE_URL=database)
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
        django.setup()
        cookies = {"kings_corner_session": begin()}
        with (
            running_site(data, DATABASE_URL=database) as site,
            httpx.Client(base_url=site.url, cookies=cookies, trust_env=False) as client,
        ):
            few = [median_ms(client, path) for path in PAGES]
            fill(Random(0))
            many = [median_ms(client, path) for path in PAGES]
    print(f"{'Page':48} {'100 games':>10} {f'{ROUNDS:,} more':>13} {'Ratio':>6}")
    for path, before, after in zip(PAGES, few, many, strict=True):
        miss = "  over the target" if after > TARGET_MS else ""
        print(f"{path:48} {before:7.0f} ms {after:10.0f} ms {after / before:6.1f}{miss}")


if __name__ == "__main__":
    main()
