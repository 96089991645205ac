"""The commands that a client can send. `protocol/decoding.py` reads them from JSON."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct, field

from game.common.errors import RefusedError
from game.engine.actions import Action, End, Move, PileName, Play
from game.engine.cards import RANKS, SUITS
from game.engine.choosing import RulesError, read_rules
from game.engine.rules import MAX_PLAYERS
from game.table.entries import Days, Help, Pace, SeatKind, Settings, UndoMode

CommandId: TypeAlias = Annotated[str, Meta(min_length=1, max_length=64)]
Nonce: TypeAlias = Annotated[str, Meta(max_length=128, pattern=r"^[ -~]*\Z")]
SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
Clock: TypeAlias = Annotated[int, Meta(ge=5, le=600)]


class BaseCommand(Struct, frozen=True, kw_only=True):
    id: CommandId


class GameCommand(BaseCommand, frozen=True, kw_only=True):
    """A play or an undo. It is valid only for the position that its sender saw."""

    version: int | None = None
    after: CommandId | None = None

    def __post_init__(self) -> None:
        if self.version is None and self.after is None:
            raise ValueError("Give `version` or `after`")


class PlayCommand(GameCommand, frozen=True, tag="play"):
    card: Annotated[str, Meta(pattern=rf"^([{RANKS}][{SUITS}]|X[12])\Z")]
    to: PileName
    stands_for: Annotated[str, Meta(pattern=rf"^[{RANKS}][{SUITS}]\Z")] | None = field(
        default=None, name="as"
    )

    @property
    def action(self) -> Action:
        return Play(self.card, self.to, self.stands_for)


class MoveCommand(GameCommand, frozen=True, tag="move"):
    source: PileName = field(name="from")
    to: PileName

    @property
    def action(self) -> Action:
        return Move(self.source, self.to)


class EndCommand(GameCommand, frozen=True, tag="end"):
    @property
    def action(self) -> Action:
        return End()


class UndoCommand(GameCommand, frozen=True, tag="undo"):
    pass


class SitCommand(BaseCommand, frozen=True, tag="sit"):
    nonce: Nonce = ""
    name: str | None = None
    face: str | None = None


class StartCommand(BaseCommand, frozen=True, tag="start"):
    nonce: Nonce = ""


class AssignCommand(BaseCommand, frozen=True, tag="assign"):
    seat: SeatNumber
    kind: SeatKind


class HelpCommand(BaseCommand, frozen=True, tag="help"):
    seat: SeatNumber
    hints: bool = True
    fewer_cards: Annotated[int, Meta(ge=0, le=3)] = 0

    @property
    def help(self) -> Help | None:
        return Help(self.hints, self.fewer_cards) if self.hints or self.fewer_cards else None


class PaceCommand(BaseCommand, frozen=True, tag="pace"):
    pace: Pace


class ListCommand(BaseCommand, frozen=True, tag="list"):
    listed: bool = True


class NextCommand(BaseCommand, frozen=True, tag="next"):
    pass


class RematchCommand(BaseCommand, frozen=True, tag="rematch"):
    pass


class LeaveCommand(BaseCommand, frozen=True, tag="leave"):
    pass


class StirCommand(BaseCommand, frozen=True, tag="stir"):
    nonce: Nonce


class ShareCommand(BaseCommand, frozen=True, tag="share"):
    name: str
    face: str | None = None


class SwapCommand(BaseCommand, frozen=True, tag="swap"):
    seat: SeatNumber
    other: SeatNumber


class TableChoices(Struct, frozen=True, kw_only=True):
    """The settings of a table, as a client gives them."""

    rules: dict[str, Any] = field(default_factory=dict)
    pace: Pace = "normal"
    undo: UndoMode = "free"
    hints: bool | None = None
    clock: Clock | None = None
    days: Days | None = None

    def __post_init__(self) -> None:
        if self.clock and self.days:
            raise ValueError("Give `clock` or `days`, not both")

    def settings(self, players: int) -> Settings:
        try:
            rules = read_rules(self.rules, players)
        except RulesError as error:
            raise RefusedError("malformed", error.message) from error
        return Settings(rules, self.pace, self.undo, self.hints, self.clock, days=self.days)


class ConfigureCommand(TableChoices, frozen=True, kw_only=True, tag="configure"):
    id: CommandId


class HostCommand(BaseCommand, frozen=True, tag="host"):
    seat: SeatNumber


class StandInCommand(BaseCommand, frozen=True, tag="stand_in"):
    seat: SeatNumber


class AdmitCommand(BaseCommand, frozen=True, tag="admit"):
    request: int


class ReclaimCommand(BaseCommand, frozen=True, tag="reclaim"):
    pass


class DisclaimCommand(BaseCommand, frozen=True, tag="disclaim"):
    pass


class StopCommand(BaseCommand, frozen=True, tag="stop"):
    pass


class ChatCommand(BaseCommand, frozen=True, tag="chat"):
    text: str


class NudgeCommand(BaseCommand, frozen=True, tag="nudge"):
    seat: SeatNumber


class AskCommand(BaseCommand, frozen=True, tag="ask"):
    seat: SeatNumber
    name: str | None = None


class WithdrawCommand(BaseCommand, frozen=True, tag="withdraw"):
    pass


class DeclineCommand(BaseCommand, frozen=True, tag="decline"):
    request: int


class HintCommand(BaseCommand, frozen=True, tag="hint"):
    pass


class PingCommand(BaseCommand, frozen=True, tag="ping"):
    pass


class SubscribeCommand(BaseCommand, frozen=True, tag="subscribe"):
    """For the site's own pages: one's feeds, the table that it shows if any, and its language."""

    feeds: Annotated[list[Annotated[str, Meta(pattern=r"^[\w/-]{1,200}$")]], Meta(max_length=8)]
    table: Annotated[str, Meta(max_length=12)] = ""
    language: Annotated[str, Meta(max_length=12)] = ""


ActionCommand: TypeAlias = PlayCommand | MoveCommand | EndCommand
SeatCommand: TypeAlias = (
    SitCommand
    | StirCommand
    | ShareCommand
    | AssignCommand
    | HelpCommand
    | SwapCommand
    | HostCommand
    | StandInCommand
    | AdmitCommand
    | ReclaimCommand
    | LeaveCommand
)
MatchCommand: TypeAlias = (
    ConfigureCommand
    | ListCommand
    | PaceCommand
    | StartCommand
    | NextCommand
    | StopCommand
    | RematchCommand
)
ChangeCommand: TypeAlias = ActionCommand | UndoCommand | HintCommand | SeatCommand | MatchCommand
ActivityCommand: TypeAlias = (
    ChatCommand | NudgeCommand | AskCommand | WithdrawCommand | DeclineCommand | DisclaimCommand
)
Command: TypeAlias = ChangeCommand | ActivityCommand | PingCommand | SubscribeCommand
