"""Whether someone may chat, nudge, or ask for a seat. None of these enters the log."""

from game.live.scene import Scene
from game.refusals import RefusedError


def check_chat(scene: Scene) -> None:
    scene.own_seat()
    if scene.state.ended_early == "closed":
        raise RefusedError("forbidden", "An admin has closed this table.")


def check_nudge(scene: Scene, seat: int) -> None:
    scene.own_seat()
    if seat not in scene.state.holding_up or seat in scene.seats:
        raise RefusedError("illegal", "The game is not waiting for them.")


def check_ask(scene: Scene, seat: int) -> None:
    scene.check_named()
    scene.check_unfinished()
    scene.check_exists(seat)
    scene.check_may_ask(seat)
    if scene.state.seats[seat].is_free:
        raise RefusedError("illegal", "That seat is free, so there is no need to ask.")
    if scene.state.seats[seat].taken and seat not in scene.extras.guests:
        raise RefusedError("forbidden", "That player has an account. Sign in to take the seat.")
