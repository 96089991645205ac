"""What is done after something happens at a table. See `store/outbox.py`."""

from game.common.clock import Clock
from game.models import OutboxMessage, SeatRequest
from game.store.outbox import consumer


@consumer("drop_seat_requests", "match_ended")
def drop_seat_requests(message: OutboxMessage, clock: Clock) -> None:
    """Nobody can answer them now, and each would keep its guest from being tidied away."""
    SeatRequest.objects.filter(seat__table=message.table_id).delete()
