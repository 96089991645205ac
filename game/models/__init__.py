from game.models.asides import ChatLine, Inspection, SeatRequest
from game.models.site import Installation, SiteSettings
from game.models.tables import LogRow, Round, Seat, Table, seat_names

__all__ = [
    "ChatLine",
    "Inspection",
    "Installation",
    "LogRow",
    "Round",
    "Seat",
    "SeatRequest",
    "SiteSettings",
    "Table",
    "seat_names",
]
