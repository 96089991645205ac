"""The house rules. Validation, the forms and the rules page all read these definitions."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from game.common.messages import Message, msg
from game.engine.card_values import RankCosts
from game.engine.cards import DECK, JOKERS, Cards
from game.engine.options import Group, Option, Value

MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 6

USUAL_TARGETS: Final = {"penalty": 25, "card_values": 100, "elimination": 25, "pot": 100}

GROUP_TITLES: Final[dict[Group, Message]] = {
    "deal": msg("The deal"),
    "drawing": msg("Drawing"),
    "playing": msg("Playing"),
    "ending": msg("Ending a round"),
    "scoring": msg("Scoring"),
}

PRESET_TITLES: Final = {
    "Classic": msg("Classic"),
    "Draw first": msg("Draw first"),
    "Must play": msg("Must play"),
    "Four-card": msg("Four-card"),
    "Boxed game": msg("Boxed game"),
}
# One that names no way of scoring goes with any.
PRESETS: Final[dict[str, dict[str, Value]]] = {
    "Classic": {},
    "Draw first": {"draw": "start", "block": "stuck", "first": "host"},
    "Must play": {"must_play": "cards"},
    "Four-card": {"hand_size": 4, "play_on": True},
    "Boxed game": {"must_play": "kings", "drawn_kings": "corner", "scoring": "pot"},
}


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """Every default is the standard game, so a deal stored before an option existed replays."""

    hand_size: Annotated[
        int,
        Meta(ge=4, le=10),
        Option("deal", msg("Cards each"), sentence=msg("Everyone is dealt {number} cards.")),
    ] = 7
    jokers: Annotated[
        bool,
        Option(
            "deal",
            msg("Jokers"),
            {False: msg("No jokers."), True: msg("Two jokers stand for any card you name.")},
            ruling=msg(
                "A joker stays the card it was named, wherever the real one is, and cannot be"
                " taken back. One turned up in the deal goes under the stock. Left in hand it"
                " costs as much as the costliest card. It never counts as a king that must be"
                " played."
            ),
        ),
    ] = False
    dealt_kings: Annotated[
        Literal["stay", "corner"],
        Option(
            "deal",
            msg("A king dealt to a side"),
            {
                "stay": msg("A king dealt to a side waits for a player to move it."),
                "corner": msg("A king dealt to a side goes straight to a corner."),
            },
        ),
    ] = "stay"
    first: Annotated[
        Literal["random", "host"],
        Option(
            "deal",
            msg("Who starts"),
            {
                "random": msg("The first player is picked at random."),
                "host": msg("The host plays first."),
            },
        ),
    ] = "random"
    draw: Annotated[
        Literal["end", "start"],
        Option(
            "drawing",
            msg("When to draw"),
            {"end": msg("Draw when you end your turn."), "start": msg("Draw as your turn begins.")},
        ),
    ] = "end"
    draw_count: Annotated[
        Literal[1, 2],
        Option(
            "drawing",
            msg("Cards per draw"),
            {1: msg("Draw one card a turn."), 2: msg("Draw two cards a turn.")},
        ),
    ] = 1
    draw_until_play: Annotated[
        bool,
        Option(
            "drawing",
            msg("With nothing to play"),
            {
                False: msg("With nothing to play, just end your turn."),
                True: msg(
                    "If your turn begins with no card to play and no pile to move, draw extra"
                    " cards until you can play one, then play."
                ),
            },
        ),
    ] = False
    drawn_kings: Annotated[
        Literal["hand", "corner"],
        Option(
            "drawing",
            msg("A king that you draw"),
            {
                "hand": msg("A king that you draw goes into your hand."),
                "corner": msg("A king that you draw goes straight to an empty corner."),
            },
            ruling=msg(
                "Such a king is not replaced, and does not count as your play. Drawing until you"
                " can play goes on past it, and an empty hand that plays on draws again."
            ),
        ),
    ] = "hand"
    must_play: Annotated[
        Literal["none", "kings", "cards"],
        Option(
            "playing",
            msg("Holding cards back"),
            {
                "none": msg("You may hold back any card."),
                "kings": msg("You must play a king while a corner is empty."),
                "cards": msg("You must play every card you can."),
            },
            ruling=msg("This never makes anyone move a pile."),
        ),
    ] = "none"
    must_fill: Annotated[
        bool,
        Option(
            "playing",
            msg("An empty side"),
            {
                False: msg("You may leave a side empty."),
                True: msg("You must fill every empty side before you end your turn."),
            },
        ),
    ] = False
    sides: Annotated[
        Literal["color", "suit"],
        Option(
            "playing",
            msg("Building on sides"),
            {
                "color": msg("Sides alternate in color."),
                "suit": msg("Sides are built down in one suit."),
            },
        ),
    ] = "color"
    corners: Annotated[
        Literal["color", "suit"],
        Option(
            "playing",
            msg("Building on corners"),
            {
                "color": msg("Corners alternate in color."),
                "suit": msg("Corners are built down in one suit."),
            },
            ruling=msg(
                "A side pile may join a suit corner when its bottom card fits, and the corner"
                " goes on in the suit of its new top card."
            ),
        ),
    ] = "color"
    play_on: Annotated[
        bool,
        Option(
            "ending",
            msg("An empty hand"),
            {
                False: msg("Playing your last card wins at once."),
                True: msg("Until the stock is gone, an empty hand draws a card and plays on."),
            },
            not_with=("corners",),
            ruling=msg("That draw is one card, and the same turn goes on."),
        ),
    ] = False
    block: Annotated[
        Literal["passes", "stuck"],
        Option(
            "ending",
            msg("When the stock runs out"),
            {
                "passes": msg("The round is blocked once everyone passes in a row."),
                "stuck": msg("The round goes on until nobody can play."),
            },
            ruling=msg(
                "Where the round goes on, a player who can play or move must do so after"
                " three full circuits of passes."
            ),
        ),
    ] = "passes"
    scoring: Annotated[
        Literal["single", "penalty", "card_values", "elimination", "chips", "pot", "corners"],
        Option(
            "scoring",
            msg("How to score"),
            {
                "single": msg("One round: the first to go out wins."),
                "penalty": msg("Penalty points: a king left in hand costs 10, other cards 1."),
                "card_values": msg(
                    "Card values: an ace costs 25, a picture 10, others their number."
                ),
                "elimination": msg("Elimination: a king costs 10, a jack or queen 2, others 1."),
                "chips": msg(
                    "Chips: ante 1, and pay 1 for a draw with no play. Go out to take the pot,"
                    " plus 10 for each king and 1 for each other card still held."
                ),
                "pot": msg(
                    "Pot: ante 1, and add 1 for a turn with no play or move. Go out to score the"
                    " pot, plus 1 for each card still held."
                ),
                "corners": msg(
                    "Corners: put the ace on a corner to collect it. Most corners wins."
                ),
            },
        ),
    ] = "single"
    target: Annotated[
        int,
        Meta(ge=1, le=1000),
        Option(
            "scoring",
            msg("Target score"),
            sentence=msg("The target is {number} points."),
            only_with=tuple(USUAL_TARGETS),
        ),
    ] = 0  # filled in with the scoring system's usual one
    rounds: Annotated[
        int,
        Meta(ge=1, le=50),
        Option(
            "scoring",
            msg("Rounds"),
            sentence=msg("Rounds to play: {number}."),
            only_with=("chips",),
        ),
    ] = 5
    values: Annotated[
        RankCosts | None,
        Option(
            "scoring",
            msg("What cards cost"),
            only_with=("penalty", "card_values", "elimination"),
            ruling=msg("A joker costs the highest of them."),
        ),
    ] = None

    def __post_init__(self) -> None:
        if not self.target:
            force_setattr(self, "target", USUAL_TARGETS.get(self.scoring, 25))

    @property
    def deck(self) -> Cards:
        return DECK + JOKERS if self.jokers else DECK

    @property
    def suits_matter(self) -> bool:
        """If not, two cards of one rank and color play alike."""
        return self.corners == "suit" or self.sides == "suit"

    @property
    def most_players(self) -> int:
        """A deal must leave four cards for the sides and at least one for the stock."""
        return min(MAX_PLAYERS, (len(self.deck) - 5) // self.hand_size)
