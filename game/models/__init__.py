from game.models.chat_and_requests import ChatLine, Inspection, SeatRequest
from game.models.jobs import OutboxMessage, PeriodicJob
from game.models.log import Checkpoint, LogRow
from game.models.seats import FormerOwner, PastWinner, Seat, seat_labels, seat_names
from game.models.site import Installation, SiteSettings
from game.models.tables import Round, Table

__all__ = [
    "ChatLine",
    "Checkpoint",
    "FormerOwner",
    "Inspection",
    "Installation",
    "LogRow",
    "OutboxMessage",
    "PastWinner",
    "PeriodicJob",
    "Round",
    "Seat",
    "SeatRequest",
    "SiteSettings",
    "Table",
    "seat_labels",
    "seat_names",
]
