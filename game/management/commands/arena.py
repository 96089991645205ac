import math
import os
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, Final

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from game.arena import contest
from game.arena.entrants import BUILT_IN, EntrantError, entrant
from game.engine.choosing import RulesError, read_rules
from game.engine.rules import MAX_PLAYERS, MIN_PLAYERS, PRESETS, Rules
from game.web.rule_links import form_values, read_link

MOST_GAMES: Final = 1_000_000
FEWEST_DEALS_TO_TRUST: Final = 100


class Command(BaseCommand):
    help = "Play computers and bots against each other on duplicate deals, and print who wins."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("players", nargs="+", help=f"{', '.join(BUILT_IN)} or bot.py:function")
        parser.add_argument("--games", type=int, default=1000, help="default: 1000")
        parser.add_argument(
            "--rules", default="", help="a preset, or such as must_play:cards,jokers:true"
        )
        parser.add_argument("--seed", default="arena", help="the same one gives the same deals")

    def handle(
        self, *args: Any, players: list[str], games: int, rules: str, seed: str, **options: Any
    ) -> None:
        if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
            raise CommandError(f"Name {MIN_PLAYERS} to {MAX_PLAYERS} players.")
        if not 2 * len(players) <= games <= MOST_GAMES:
            raise CommandError(f"--games must be between {2 * len(players)} and {MOST_GAMES}.")
        deals = [f"{seed} {number}" for number in range(math.ceil(games / len(players)))]
        try:
            for name in players:
                entrant(name)
            play = partial(contest.play_from_every_seat, players, _read(rules, len(players)))
            pool = ProcessPoolExecutor(os.cpu_count())
            try:
                played = pool.map(play, deals, chunksize=4)
                outcomes = list(
                    tqdm(played, total=len(deals), unit=" deals", disable=None, leave=False)
                )
            finally:
                pool.shutdown(cancel_futures=True)
        except (EntrantError, RulesError) as error:
            raise CommandError(error) from error
        self._report(players, outcomes)

    def _report(self, players: list[str], outcomes: list[contest.Outcome]) -> None:
        games, width = len(outcomes) * len(players), max(map(len, players))
        self.stdout.write(f"{games:,} games on {len(outcomes):,} deals, with 95% intervals")
        if len(outcomes) < FEWEST_DEALS_TO_TRUST:
            self.stdout.write(f"With under {FEWEST_DEALS_TO_TRUST} deals, the intervals are rough.")
        for place, name in enumerate(players):
            share, margin = contest.interval([outcome.shares[place] for outcome in outcomes])
            turns = sorted(t for outcome in outcomes for t in outcome.turn_seconds[place]) or [0]
            slow = 1000 * turns[len(turns) * 99 // 100]
            self.stdout.write(
                f"{name:{width}}  {share:6.1%} ± {100 * margin:.1f}"
                f"   99% of turns within {slow:.0f} ms"
            )


def _read(typed: str, players: int) -> Rules:
    def plain(name: str) -> str:
        return "".join(filter(str.isalnum, name.lower()))

    preset = next((p for name, p in PRESETS.items() if plain(name) == plain(typed)), None)
    if preset is None and typed.strip() and ":" not in typed:
        raise CommandError(f"--rules takes name:value pairs, or one of {', '.join(PRESETS)}.")
    if preset is None:
        return read_rules(form_values(read_link(typed)), players, from_text=True)
    return read_rules(preset, players)
