"""All that strangers can say. Each is sent in English, and shown in the reader's language."""

from typing import Final

PHRASES: Final = frozenset(
    ("Hello!", "Nice one!", "Oops!", "So close!", "One moment", "Good game", *"👋👍😂😮😢🎉")
)
