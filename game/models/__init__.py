from game.models.asides import ChatLine, Inspection, SeatRequest
from game.models.site import SiteSettings
from game.models.tables import LogRow, Round, Seat, Table, seat_names

__all__ = [
    "ChatLine",
    "Inspection",
    "LogRow",
    "Round",
    "Seat",
    "SeatRequest",
    "SiteSettings",
    "Table",
    "seat_names",
]
