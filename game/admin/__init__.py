"""The admin's pages for games. They are read-only, and show what a spectator would see."""

from game.admin import rounds, tables

__all__ = ["rounds", "tables"]
