"""A player's rating, and their place on the ladder of computers."""
