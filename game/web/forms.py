"""The forms that open a table."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any, Final, cast, get_args

from django import forms
from django.forms import BoundField
from django.utils.functional import lazy

from accounts.forms import face_field, name_field
from game.common.messages import Message, Text, msg
from game.common.translation import translate
from game.computer.levels import LEVEL_DESCRIPTIONS, LEVEL_TITLES, line_up
from game.engine import card_values
from game.engine.choosing import OPTIONS, STANDARD, RulesError, bounds, read_form, read_rules
from game.engine.options import Group, Option, Value
from game.engine.rules import (
    GROUP_TITLES,
    MAX_PLAYERS,
    MIN_PLAYERS,
    PRESET_TITLES,
    PRESETS,
    USUAL_TARGETS,
)
from game.engine.scoring import SYSTEMS
from game.table.entries import Days, SeatKind, Settings, UndoMode
from game.web.rule_links import TABLE_SETTINGS, as_text, form_values

_lazily: Final = lazy(translate, str)


def _choice(label: Message, choices: Mapping[str, Text], initial: str) -> forms.ChoiceField:
    labelled = [(value, _lazily(text)) for value, text in choices.items()]
    return forms.ChoiceField(
        label=_lazily(label), choices=labelled, initial=initial, widget=forms.RadioSelect
    )


def _rule_field(name: str, option: Option) -> forms.Field:
    """Takes any text, since only `read_rules` says which rules are valid."""
    widget: forms.Widget
    if option.choices:
        choices = [(as_text(value), translate(text)) for value, text in option.choices.items()]
        widget = forms.RadioSelect(choices=choices)
    elif not option.sentence:
        widget = forms.HiddenInput()  # `parts/card_values.html` has the controls that fill it in
    else:
        limits = {"min": bounds(name).ge, "max": bounds(name).le}
        says = translate(option.describe("{}"))  # the page's script puts the number in
        widget = forms.NumberInput({**limits, "inputmode": "numeric", "data-says": says})
    label, initial = translate(option.title), as_text(getattr(STANDARD, name))
    return forms.CharField(label=label, widget=widget, initial=initial, required=False)


def _set_by(preset: Mapping[str, Value]) -> dict[str, str]:
    """A preset sets every way of play, and of the scoring only what it names."""
    values = form_values(read_rules(preset, MIN_PLAYERS))
    return {n: text for n, text in values.items() if n in preset or OPTIONS[n].group != "scoring"}


class TableForm(forms.Form):
    pace = _choice(
        msg("How fast computers play"),
        {
            "relaxed": msg("Relaxed"),
            "normal": msg("Normal"),
            "fast": msg("Fast"),
            "instant": msg("Instant"),
        },
        "normal",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update({name: _rule_field(name, option) for name, option in OPTIONS.items()})
        self.rules = STANDARD

    def clean(self) -> None:
        try:
            self.rules = read_form(self.cleaned_data, self.fewest_players())
        except RulesError as error:
            self.add_error(error.option, translate(error.reason))

    def fewest_players(self) -> int:
        return MIN_PLAYERS

    def seats(self) -> list[SeatKind]:
        raise NotImplementedError

    def settings(self) -> Settings:
        return Settings(self.rules, self.cleaned_data["pace"])

    def rule_groups(self) -> list[tuple[Group, str, list[BoundField]]]:
        groups = groupby(OPTIONS.items(), key=lambda item: item[1].group)
        return [
            (group, translate(GROUP_TITLES[group]), [self[name] for name, _ in items])
            for group, items in groups
        ]

    def rule_errors(self) -> list[BoundField]:
        return [self[name] for name in OPTIONS if name in self.errors]

    def presets(self) -> list[tuple[str, str]]:
        return [(name, translate(PRESET_TITLES[name])) for name in PRESETS]

    def card_values(self) -> dict[str, object]:
        tables = {as_text(costs): title for costs, title in card_values.USUAL_TABLES.items()}
        return {"tables": tables, "ranks": card_values.RANK_NAMES, "highest": card_values.HIGHEST}

    def for_script(self) -> dict[str, object]:
        """What the page needs to apply a preset and to tell what differs from the standard."""
        return {
            "standard": form_values(STANDARD),
            "presets": {name: _set_by(preset) for name, preset in PRESETS.items()},
            "applies": {n: [s for s in SYSTEMS if o.applies(s)] for n, o in OPTIONS.items()},
            "tableSettings": {
                n: self.fields[n].initial for n in TABLE_SETTINGS if n in self.fields
            },
            "targets": USUAL_TARGETS,
            "scoringTitles": {name: translate(system.title) for name, system in SYSTEMS.items()},
        }


class ComputerForm(TableForm):
    opponents = _choice(msg("Opponents"), {str(n): str(n) for n in range(1, MAX_PLAYERS)}, "1")
    level = _choice(msg("How they play"), LEVEL_TITLES, "smart")
    mix = _choice(
        msg("With several opponents"),
        {"same": msg("All that level"), "mixed": msg("Each a level lower")},
        "same",
    )

    def level_descriptions(self) -> Mapping[str, Message]:
        return LEVEL_DESCRIPTIONS

    def fewest_players(self) -> int:
        return 1 + int(self.cleaned_data.get("opponents", 1))

    def seats(self) -> list[SeatKind]:
        chosen = self.cleaned_data
        return [
            "human",
            *line_up(chosen["level"], int(chosen["opponents"]), chosen["mix"] == "mixed"),
        ]


class RulesForm(TableForm):
    """Everything that the host of a table for friends can choose."""

    when = _choice(
        msg("When will you play?"),
        {"now": msg("Play now"), "days": msg("Take turns over days")},
        "now",
    )
    days = _choice(
        msg("Days for each turn"), {str(days): str(days) for days in get_args(Days)}, "3"
    )
    clock = _choice(
        msg("Time for each turn"),
        {
            "none": msg("No clock"),
            "30": msg("30 s"),
            "60": msg("1 min"),
            "120": msg("2 min"),
            "300": msg("5 min"),
        },
        "none",
    )
    undo = _choice(
        msg("Taking back"),
        {
            "free": msg("A slip can be taken back within the turn."),
            "off": msg("A card laid is a card played."),
        },
        "free",
    )
    hints = _choice(
        msg("Hints"), {"auto": msg("No hints."), "on": msg("Anyone can ask for a hint.")}, "auto"
    )

    def __init__(self, *args: Any, players: int = MIN_PLAYERS, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._players = players

    @staticmethod
    def values_of(settings: Settings) -> dict[str, Any]:
        """The form's values for these settings. A clock that it lacks shows as the next one up."""
        clock = min((s for s in (30, 60, 120) if s >= (settings.clock or 0)), default=300)
        return form_values(settings.rules) | {
            "pace": settings.pace,
            "when": "days" if settings.days else "now",
            "days": str(settings.days or 3),
            "clock": str(clock) if settings.clock else "none",
            "undo": "off" if settings.undo == "off" else "free",
            "hints": "on" if settings.hints else "auto",
        }

    def fewest_players(self) -> int:
        return self._players

    def settings(self) -> Settings:
        """As the labels say, however many people play. Sessions remember the fields' values."""
        chosen = self.cleaned_data
        undo: UndoMode = "off" if chosen["undo"] == "off" else "turn"
        days = cast(Days, int(chosen["days"])) if chosen["when"] == "days" else None
        clock = None if days or chosen["clock"] == "none" else int(chosen["clock"])
        return Settings(self.rules, chosen["pace"], undo, chosen["hints"] == "on", clock, days=days)


class FriendsForm(RulesForm):
    name = name_field()
    face = face_field()

    def seats(self) -> list[SeatKind]:
        # Free seats are dropped at the deal, so the host need not count heads.
        return ["human"] * self.rules.most_players
