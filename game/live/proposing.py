"""Turns a command, or the passing of time, into a change that is ready to be committed."""

from datetime import datetime

from django.core.exceptions import ValidationError
from msgspec.structs import replace

from accounts.names import clean_name
from game.engine.actions import Action
from game.live import autopilot, commands
from game.live.change import Change
from game.live.commands import AdmitCommand, ChangeCommand, ShareCommand, SitCommand
from game.live.entries import Entry, Row
from game.live.folding import advance
from game.live.judging import judge
from game.live.scene import Scene
from game.models import SiteSettings
from game.refusals import RefusedError


def of_entry(table_id: int, scene: Scene, entry: Entry, key: str = "") -> Change:
    row = Row(scene.state.version + 1, entry, key, scene.now)
    return Change(table_id, row, advance(scene.state, row), scene.user_id)


def by_command(table_id: int, scene: Scene, command: ChangeCommand) -> Change | None:
    """None if what is asked for is already so. Raises RefusedError."""
    entry = judge(scene, command)
    if entry is None:
        return None
    change = of_entry(table_id, scene, entry, commands.key(scene.user_id, command.id))
    match command:
        case AdmitCommand(request=request_id):
            request = scene.request_to_answer(request_id)
            vouched = scene.wanted(request) not in scene.seats
            return replace(change, user_id=request.user_id, name=request.name, vouched=vouched)
        case ShareCommand(name=name):
            return replace(change, name=name_or_refusal(name), shares_device=True)
        case SitCommand(name=str(name)):
            return replace(change, name=name_or_refusal(name))
    return change


def by_itself(
    table_id: int, scene: Scene, clock_runs_out: datetime | None, chosen: Action | None
) -> Change | None:
    if clock_runs_out and scene.now >= clock_runs_out:
        return of_entry(table_id, scene, autopilot.out_of_time(scene.state, scene.secret))
    entry = autopilot.next_entry(scene.state, scene.secret, chosen)
    return of_entry(table_id, scene, entry) if entry else None


def check_may_rematch(scene: Scene) -> None:
    if not scene.state.rematched:
        SiteSettings.check_may_create_tables(scene.user_id)


def name_or_refusal(name: str) -> str:
    try:
        return clean_name(name)
    except ValidationError as error:
        raise RefusedError("malformed", error.messages[0]) from error
