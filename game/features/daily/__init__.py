"""What is new each day: one deal for everyone, and the streak of daily puzzles."""
