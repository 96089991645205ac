"""The admin's pages. Those for games are read-only, and show what a spectator would see."""
