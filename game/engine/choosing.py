"""Reads the rules that someone chose, and says how they differ from the standard game."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Final, get_type_hints

import msgspec
from msgspec import Meta

from game.engine.options import Option
from game.engine.rules import MAX_PLAYERS, PRESETS, Rules
from game.engine.scoring import SYSTEMS

_HINTS: Final = get_type_hints(Rules, include_extras=True)
OPTIONS: Final[dict[str, Option]] = {name: hint.__metadata__[-1] for name, hint in _HINTS.items()}
STANDARD: Final = Rules()


class RulesError(ValueError):
    """Names the option at fault, and the reason."""

    def __init__(self, option: str, reason: str) -> None:
        super().__init__(f"{option}: {reason}")
        self.option = option
        self.reason = reason


def bounds(name: str) -> Meta:
    """The range of an option that is a number."""
    limits: Meta = _HINTS[name].__metadata__[0]
    return limits


def read_rules(chosen: Mapping[str, Any], players: int, from_text: bool = False) -> Rules:
    """`from_text` takes "2" for 2 and "true" for True, as a link or a form has them."""
    values = {}
    for name, value in chosen.items():
        if name not in OPTIONS:
            raise RulesError(name, f"There is no such option. Choose from {', '.join(OPTIONS)}.")
        try:
            values[name] = msgspec.convert(value, _HINTS[name], strict=not from_text)
        except msgspec.ValidationError as error:
            raise RulesError(name, f"It must be {_allowed(name)}.") from error
    rules = Rules(**values)
    if players > rules.most_players:
        reason = f"{rules.hand_size} cards each for {players} players would leave no stock."
        raise RulesError("hand_size", f"{reason} At most {rules.most_players} can play.")
    return rules


def changed_options(rules: Rules) -> list[str]:
    """The options that apply and are not the standard ones."""
    usual = Rules(scoring=rules.scoring)
    return [
        name
        for name, option in OPTIONS.items()
        if option.applies(rules.scoring)
        and getattr(rules, name) != getattr(STANDARD if name == "scoring" else usual, name)
    ]


@lru_cache(maxsize=1024)
def differences(rules: Rules) -> tuple[str, ...]:
    """One sentence for each way in which `rules` differ from the standard game."""
    sentences = [OPTIONS[name].describe(getattr(rules, name)) for name in _ways_of_play(rules)]
    if rules.most_players < MAX_PLAYERS:
        sentences.append(f"The deck is enough for {rules.most_players} players.")
    if rules.scoring != STANDARD.scoring:
        sentences += [
            OPTIONS["scoring"].describe(rules.scoring),
            SYSTEMS[rules.scoring].goal(rules),
        ]
    return tuple(sentences)


@lru_cache(maxsize=1024)
def rules_name(rules: Rules) -> str:
    """The preset that the rules are played by, whatever the scoring."""
    changes = {name: getattr(rules, name) for name in _ways_of_play(rules)}
    for name, preset in PRESETS.items():
        if changes == {
            o: value for o, value in preset.items() if OPTIONS[o].applies(rules.scoring)
        }:
            return name
    return "House rules"


def _ways_of_play(rules: Rules) -> list[str]:
    return [name for name in changed_options(rules) if OPTIONS[name].group != "Scoring"]


def _allowed(name: str) -> str:
    if choices := OPTIONS[name].choices:
        return " or ".join(msgspec.json.encode(value).decode() for value in choices)
    return f"a whole number from {bounds(name).ge} to {bounds(name).le}"
