"""Lessons, puzzles and turns tried again: the real rules and frames, in memory. Pure."""
