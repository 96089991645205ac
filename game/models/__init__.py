from game.models.asides import ChatLine, Inspection, SeatRequest
from game.models.site import Installation, SiteSettings
from game.models.tables import FormerOwner, LogRow, PastWinner, Round, Seat, Table, seat_names

__all__ = [
    "ChatLine",
    "FormerOwner",
    "Inspection",
    "Installation",
    "LogRow",
    "PastWinner",
    "Round",
    "Seat",
    "SeatRequest",
    "SiteSettings",
    "Table",
    "seat_names",
]
