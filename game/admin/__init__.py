"""The admin's pages. Those for games are read-only, and show what a spectator would see."""

from game.admin import asides, rounds, site_settings, tables, users

__all__ = ["asides", "rounds", "site_settings", "tables", "users"]
