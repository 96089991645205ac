"""A player's past games: their list, the profile, replays and the download."""
