from game.models.chat_and_requests import ChatLine, Inspection, SeatRequest
from game.models.jobs import OutboxMessage, PeriodicJob
from game.models.log import Checkpoint, LogRow
from game.models.notifications import EmailSubscription, Notice, PushKey, PushSubscription
from game.models.progress import DailyTry, PuzzleAttempt, RatedGame, Rating
from game.models.seats import FormerOwner, PastWinner, Seat, face_of, seat_labels, seat_names
from game.models.site import Installation, ServiceStatus, SiteSettings
from game.models.tables import Round, Table

__all__ = [
    "ChatLine",
    "Checkpoint",
    "DailyTry",
    "EmailSubscription",
    "FormerOwner",
    "Inspection",
    "Installation",
    "LogRow",
    "Notice",
    "OutboxMessage",
    "PastWinner",
    "PeriodicJob",
    "PushKey",
    "PushSubscription",
    "PuzzleAttempt",
    "RatedGame",
    "Rating",
    "Round",
    "Seat",
    "SeatRequest",
    "ServiceStatus",
    "SiteSettings",
    "Table",
    "face_of",
    "seat_labels",
    "seat_names",
]
