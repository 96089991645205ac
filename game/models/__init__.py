"""Every model, to be imported from here."""

from game.models.chat_and_requests import ChatLine, Inspection, Mute, SeatRequest
from game.models.clubs import (
    Club,
    ClubChatLine,
    FormerClubCode,
    Invitation,
    Membership,
    SeasonStanding,
)
from game.models.game_nights import GameNight
from game.models.hosting import HostingSettings
from game.models.jobs import OutboxMessage, PeriodicJob
from game.models.log import Checkpoint, LogRow
from game.models.moderation import Block, Departure, Report
from game.models.notifications import EmailSubscription, Notice, PushKey, PushSubscription
from game.models.outcomes import Outcome
from game.models.progress import DailyTry, PuzzleAttempt, RatedGame, Rating
from game.models.reviews import RoundReview, SeatReview, Slip
from game.models.rule_sets import RuleSet
from game.models.seats import (
    FormerOwner,
    PastWinner,
    Seat,
    face_of,
    named_seats,
    seat_labels,
    seat_names,
)
from game.models.site import Heartbeat, Installation, Outage, ServiceStatus, SiteSettings
from game.models.tables import Round, Table
from game.models.tournaments import Entrant, Pairing, Tournament
