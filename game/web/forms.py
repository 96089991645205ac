"""The forms that open a table."""

from collections.abc import Iterator
from typing import Any, get_args

import msgspec
from django import forms
from django.forms import BoundField

from accounts import names
from game.engine.rules import MAX_PLAYERS, OPTIONS, Rules
from game.live.entries import Pace, SeatKind, Settings


def _choice(label: str, choices: dict[str, str], initial: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=list(choices.items()), initial=initial, widget=forms.RadioSelect
    )


def _rule_fields() -> Iterator[tuple[str, forms.Field]]:
    shape = msgspec.inspect.type_info(Rules)
    assert isinstance(shape, msgspec.inspect.StructType)
    for rule in shape.fields:
        option = OPTIONS[rule.name]
        if isinstance(rule.type, msgspec.inspect.IntType):
            yield (
                rule.name,
                forms.IntegerField(
                    label=option.title,
                    help_text=option.sentence.format("this many"),
                    min_value=rule.type.ge,
                    max_value=rule.type.le,
                    initial=rule.default,
                ),
            )
        else:
            yield rule.name, _choice(option.title, option.choices, rule.default)


class TableForm(forms.Form):
    pace = _choice("How fast computers play", {p: p.title() for p in get_args(Pace)}, "normal")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update(_rule_fields())

    def rule_fields(self) -> list[BoundField]:
        return [self[name] for name in OPTIONS]

    def has_rule_errors(self) -> bool:
        return any(field.errors for field in self.rule_fields())

    def seats(self) -> list[SeatKind]:
        raise NotImplementedError

    def settings(self) -> Settings:
        chosen = self.cleaned_data
        rules = msgspec.convert({name: chosen[name] for name in OPTIONS}, Rules)
        hints = chosen.get("hints") == "on" or None
        return Settings(rules, chosen["pace"], chosen.get("undo", "free"), hints)


class ComputerForm(TableForm):
    opponents = _choice("Opponents", {str(n): str(n) for n in range(1, MAX_PLAYERS)}, "1")
    level = _choice("How they play", {"easy": "Easy", "smart": "Smart"}, "smart")

    def seats(self) -> list[SeatKind]:
        return ["human", *[self.cleaned_data["level"]] * int(self.cleaned_data["opponents"])]


class FriendsForm(TableForm):
    name = forms.CharField(
        label="Your name",
        required=False,
        widget=forms.TextInput({"autocomplete": "given-name", "dir": "auto", "required": True}),
    )
    undo = _choice(
        "Taking back",
        {
            "free": "A slip can be taken back within the turn.",
            "off": "A card laid is a card played.",
        },
        "free",
    )
    hints = _choice("Hints", {"auto": "No hints.", "on": "Anyone can ask for a hint."}, "auto")

    def clean_name(self) -> str:
        return names.clean_name(self.cleaned_data["name"])

    def seats(self) -> list[SeatKind]:
        # Free seats are dropped at the deal, so the host need not count heads.
        return ["human"] * MAX_PLAYERS
