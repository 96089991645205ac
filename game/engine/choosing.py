"""Reads the rules that someone chose, and says how they differ from the standard game."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Final, get_type_hints

import msgspec
from msgspec import Meta

from game.common.messages import Message, Text, msg
from game.engine import card_values
from game.engine.options import Option
from game.engine.rules import MAX_PLAYERS, PRESET_TITLES, PRESETS, Rules
from game.engine.scoring import SYSTEMS, scoring_of

_HINTS: Final = get_type_hints(Rules, include_extras=True)
OPTIONS: Final[dict[str, Option]] = {name: hint.__metadata__[-1] for name, hint in _HINTS.items()}
STANDARD: Final = Rules()
_THOUSANDS: Final = re.compile(r"[0-9]{1,3}([., '’][0-9]{3})+")
HOUSE_RULES: Final = msg("House rules")


class RulesError(ValueError):
    """Names the option at fault, and the reason."""

    def __init__(self, option: str, reason: Message) -> None:
        super().__init__(f"{option}: {reason}")
        self.message = msg("rules.{option}: {reason}", option=option, reason=reason)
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
            raise RulesError(
                name,
                msg("There is no such option. Choose from {options}.", options=", ".join(OPTIONS)),
            )
        if from_text and isinstance(value, str):
            value = unicodedata.normalize("NFKC", value).strip()
            if name == "values":
                value = card_values.split_typed(value)
            elif _THOUSANDS.fullmatch(value):
                value = re.sub(r"\D", "", value)  # As a decimal, 1.000 would pass for 1.
        try:
            values[name] = msgspec.convert(value, _HINTS[name], strict=not from_text)
        except msgspec.ValidationError as error:
            raise RulesError(name, _what_is_allowed(name)) from error
    rules = Rules(**values)
    if rules.values and not any(rules.values):
        raise RulesError("values", card_values.WHAT_IS_ALLOWED)
    if players > rules.most_players:
        reason = msg(
            "{cards} cards each for {players} players would leave no stock."
            " At most {most} can play.",
            cards=rules.hand_size,
            players=players,
            most=rules.most_players,
        )
        raise RulesError("hand_size", reason)
    return rules


def read_form(typed: Mapping[str, str], players: int) -> Rules:
    """Skips the options that do not apply. A form hides them, so an error could not be mended."""
    scoring = typed.get("scoring", "")
    chosen = {
        n: typed[n] for n, option in OPTIONS.items() if typed.get(n) and option.applies(scoring)
    }
    return read_rules(chosen, players, from_text=True)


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
def differences(rules: Rules) -> tuple[Message, ...]:
    """One sentence for each way in which `rules` differ from the standard game."""
    sentences = [OPTIONS[name].describe(getattr(rules, name)) for name in _ways_of_play(rules)]
    if rules.most_players < MAX_PLAYERS:
        sentences.append(msg("The deck is enough for {most} players.", most=rules.most_players))
    if rules.scoring != STANDARD.scoring:
        sentences += [scoring_summary(rules), SYSTEMS[rules.scoring].goal(rules)]
    return tuple(sentences)


def scoring_summary(rules: Rules) -> Message:
    """How a round is scored, in a sentence."""
    system = scoring_of(rules)
    if system.values:
        costs = card_values.describe(system.values, rules.jokers)
        return msg("{system}. Cards left in hand cost: {costs}.", system=system.title, costs=costs)
    summary = system.summary_with_jokers if rules.jokers else None
    return summary or OPTIONS["scoring"].describe(rules.scoring)


@lru_cache(maxsize=1024)
def rules_name(rules: Rules) -> Message:
    """The preset that the rules are played by. Scoring counts only if the preset has one."""
    changes = {name: getattr(rules, name) for name in _ways_of_play(rules)}
    for name, preset in PRESETS.items():
        own = changes | {"scoring": rules.scoring} if "scoring" in preset else changes
        if own == {o: value for o, value in preset.items() if OPTIONS[o].applies(rules.scoring)}:
            return PRESET_TITLES[name]
    return HOUSE_RULES


def _ways_of_play(rules: Rules) -> list[str]:
    return [name for name in changed_options(rules) if OPTIONS[name].group != "scoring"]


def _what_is_allowed(name: str) -> Message:
    if name == "values":
        return card_values.WHAT_IS_ALLOWED
    if choices := OPTIONS[name].choices:
        allowed: Text
        allowed, *others = (msgspec.json.encode(value).decode() for value in choices)
        for other in others:
            allowed = msg("{first} or {second}", first=allowed, second=other)
        return msg("It must be {allowed}.", allowed=allowed)
    limits = bounds(name)
    return msg("It must be a whole number from {least} to {most}.", least=limits.ge, most=limits.le)
