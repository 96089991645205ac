"""Seats each tournament's next round when its break is over."""

from datetime import timedelta
from typing import Final

from game.common.clock import Clock
from game.jobs.claims import claim_due
from game.models import Tournament
from game.tournaments import rounds

LEASE: Final = timedelta(seconds=10)


def seat_due(clock: Clock) -> None:
    for tournament in claim_due(Tournament.objects.all(), clock, LEASE):
        rounds.go_on(tournament, clock)
