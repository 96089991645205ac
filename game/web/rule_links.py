"""Rules as the text that forms and links carry: ?rules=draw:start,jokers:true"""

import re
from collections.abc import Mapping
from typing import Any, Final

from django.forms import ChoiceField, Form

from game.common.messages import msg
from game.engine.choosing import OPTIONS, RulesError, changed_options, read_rules
from game.engine.options import Value
from game.engine.rules import MIN_PLAYERS, Rules

TABLE_SETTINGS: Final = ("when", "days", "clock", "undo", "hints")


def as_text(value: Value) -> str:
    if isinstance(value, tuple):
        return "/".join(map(str, value))
    return "" if value is None else str(value).lower()


def form_values(rules: Rules) -> dict[str, str]:
    return {name: as_text(getattr(rules, name)) for name in OPTIONS}


def read_form_values(values: dict[str, str]) -> Rules:
    return read_rules({name: values[name] for name in OPTIONS}, MIN_PLAYERS, from_text=True)


def link_text(rules: Rules) -> str:
    """What `read_link` reads. Rules that play alike get the same text."""
    pairs = (f"{name}:{as_text(getattr(rules, name))}" for name in changed_options(rules))
    return ",".join(pairs) or "classic"


def read_link(text: str) -> Rules:
    """The link's options on top of the standard game. Raises RulesError."""
    pairs = (
        part.partition(":")
        for part in re.split(r",(?![0-9])", "".join(text.lower().split()).strip("."))
    )
    chosen = {name: value for name, _, value in pairs if name not in ("", "classic")}
    return read_rules(chosen, MIN_PLAYERS, from_text=True)


def read_table_settings(query: Mapping[str, Any], form: Form) -> dict[str, str]:
    """The form's other choices, as in &clock=60. One left out is standard. Raises RulesError."""
    chosen = {}
    for name in TABLE_SETTINGS:
        if isinstance(field := form.fields.get(name), ChoiceField):
            chosen[name] = query.get(name, field.initial).strip(" .").lower()
            if not field.valid_value(chosen[name]):
                raise RulesError(name, msg("That is not one of the choices."))
    return chosen
