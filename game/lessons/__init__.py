"""Learn to play: short lessons on the real table and the real engine."""
