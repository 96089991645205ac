"""Deals that nobody can foresee, and that anyone can check once the secret is out."""

import hashlib
import hmac
from collections.abc import Sequence
from functools import lru_cache

from game.engine.cards import DECK, Cards


@lru_cache(maxsize=4096)
def commitment(secret: str) -> str:
    """The hash that is published before the first deal."""
    return hashlib.sha256(secret.encode()).hexdigest()


def shuffled(secret: str, round_number: int, nonces: Sequence[str], deck: Cards = DECK) -> Cards:
    """The deck for a round, top card first."""
    return tuple(sorted(deck, key=lambda card: _lot(secret, round_number, nonces, card)))


def first_player(secret: str, nonces: Sequence[str], players: int) -> int:
    return int.from_bytes(_lot(secret, 1, nonces, "first")) % players


def _lot(secret: str, round_number: int, nonces: Sequence[str], subject: str) -> bytes:
    message = f"{round_number}:{','.join(nonces)}:{subject}"
    return hmac.digest(secret.encode(), message.encode(), "sha256")
