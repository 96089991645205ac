"""Lessons and puzzles: the real rules and frames, in memory."""
