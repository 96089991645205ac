"""Who has, or had, each seat of a table."""

from collections.abc import Iterable
from typing import Protocol

from django.db import models

from accounts.models import User
from game.common import faces, names
from game.common.messages import Text, msg
from game.common.translation import translate
from game.computer.levels import LEVEL_TITLES
from game.models.tables import Table


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    kind = models.CharField("played by", max_length=16)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    next_user = models.ForeignKey(
        User,
        models.SET_NULL,
        null=True,
        related_name="promised_seats",
        help_text="Who gets the seat at the next deal or rematch.",
    )
    name = models.CharField(
        max_length=names.MAX_NUMBERED_LENGTH, blank=True, help_text="As given at this table."
    )
    face = models.CharField(max_length=32, blank=True)
    is_person = models.BooleanField(
        default=False, help_text="It is or was a person's, even if their account is gone."
    )
    shares_device = models.BooleanField(
        default=False, help_text="The player is not the user, but plays on the user's device."
    )
    left = models.BooleanField(default=False, help_text="The user gave up the seat mid-match.")
    score = models.IntegerField(default=0)
    won = models.BooleanField(default=False, help_text="The match went to it, whoever played it.")
    wins = models.PositiveIntegerField(default=0, help_text="In the group's tally.")
    seen_version = models.PositiveIntegerField(default=0, help_text="The last that they looked at.")
    read_line = models.BigIntegerField(default=0, help_text="The last chat line that they read.")
    result_unseen = models.BooleanField(default=False)

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["table", "number"], name="one_per_seat"),)

    def __str__(self) -> str:
        return f"Seat {self.number + 1}"

    @property
    def owner_id(self) -> int | None:
        return None if self.left else self.user_id

    @property
    def is_free(self) -> bool:
        return self.kind == "human" and not self.is_person

    @property
    def shown_face(self) -> str:
        return face_of(self)


class NamedSeat(Protocol):
    @property
    def number(self) -> int: ...
    @property
    def kind(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def left(self) -> bool: ...
    @property
    def face(self) -> str: ...


def seat_names(seats: Iterable[NamedSeat]) -> list[str]:
    """`seat_labels`, in the language of the request that is being answered."""
    return list(map(translate, seat_labels(seats)))


def named_seats(table: Table) -> list[tuple[str, Seat]]:
    """Those that are not free, each with its name."""
    seats = table.seats.all()
    return [pair for pair in zip(seat_names(seats), seats, strict=True) if not pair[1].is_free]


def seat_labels(seats: Iterable[NamedSeat]) -> list[Text]:
    """What the seats of one table are called. A name that is made up here gives way to the rest."""
    listed = list(seats)
    given = [seat.name for seat in listed if not seat.left]
    labels: list[Text] = []
    for seat in listed:
        label = seat.name or msg("Player {number}", number=seat.number + 1)
        if seat.left:
            label = msg("{computer} for {name}", computer=LEVEL_TITLES[seat.kind], name=label)
        if label != seat.name or label in labels:
            unique = names.numbered(str(label), [*given, *map(str, labels)])
            if number := unique.removeprefix(str(label)).strip():
                label = msg("{name} {number}", name=label, number=number)
        labels.append(label)
    return labels


def face_of(seat: NamedSeat) -> str:
    """Empty for a free seat."""
    return faces.STAND_IN_FACE if seat.left else seat.face


class FormerOwner(models.Model):
    """Someone whose seat was moved on another player's word, and who may take it back.

    Taking it back ends the claims of those who held it after them, whose rows have higher ids.
    """

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="former_owners")
    user = models.ForeignKey(User, models.CASCADE, related_name="lost_seats")
    from_last_game = models.BooleanField(default=False, help_text="It ends with this game.")

    class Meta:
        ordering = ("pk",)


class PastWinner(models.Model):
    """A person or a computer with wins in the group's tally, but no seat at this table."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="past_winners")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="past_wins")
    name = models.CharField(max_length=names.MAX_NUMBERED_LENGTH, blank=True)
    shares_device = models.BooleanField(default=False)
    wins = models.PositiveIntegerField()

    class Meta:
        ordering = ("pk",)

    @classmethod
    def from_seat(cls, seat: Seat) -> "PastWinner":
        same = ("table_id", "user_id", "name", "shares_device", "wins")
        return cls(**{field: getattr(seat, field) for field in same})
