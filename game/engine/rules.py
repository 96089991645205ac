"""The house rules. Validation, the forms and the rules page all read these definitions."""

from dataclasses import dataclass, field
from typing import Annotated, Final, Literal, get_type_hints

from msgspec import Meta, Struct

MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 6
HAND_SIZE: Final = 7


@dataclass(frozen=True, eq=False)
class Option:
    """How a house rule is put to players: a sentence for each value, or one for a number."""

    title: str
    choices: dict[str, str] = field(default_factory=dict)
    sentence: str = ""

    def describe(self, value: str | int) -> str:
        return self.choices[value] if isinstance(value, str) else self.sentence.format(value)


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """Every default is the standard game, so a deal stored before an option existed replays."""

    draw: Annotated[
        Literal["end", "start"],
        Option(
            "Drawing",
            {"end": "Draw when you end your turn.", "start": "Draw as your turn begins."},
        ),
    ] = "end"
    block: Annotated[
        Literal["passes", "stuck"],
        Option(
            "When the stock runs out",
            {
                "passes": "The round is blocked once everyone passes in a row.",
                "stuck": "The round goes on until nobody can play.",
            },
        ),
    ] = "passes"
    first: Annotated[
        Literal["random", "host"],
        Option(
            "Who starts",
            {"random": "The first player is picked at random.", "host": "The host plays first."},
        ),
    ] = "random"
    scoring: Annotated[
        Literal["single", "penalty"],
        Option(
            "Scoring",
            {
                "single": "One round: the first to go out wins.",
                "penalty": "Several rounds: a king left in hand costs 10, other cards 1.",
            },
        ),
    ] = "single"
    target: Annotated[
        int,
        Meta(ge=1, le=1000),
        Option("Target", sentence="The match ends when someone reaches {} points. Lowest wins."),
    ] = 25


OPTIONS: Final[dict[str, Option]] = {
    name: hint.__metadata__[-1] for name, hint in get_type_hints(Rules, include_extras=True).items()
}


def differences(rules: Rules) -> list[str]:
    """One sentence for each way in which `rules` differ from the standard game."""
    standard = Rules()
    names = [name for name in OPTIONS if getattr(rules, name) != getattr(standard, name)]
    names = [name for name in names if name != "target"]
    if rules.scoring != "single":
        names.append("target")
    return [OPTIONS[name].describe(getattr(rules, name)) for name in names]
