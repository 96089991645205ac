"""Learning the game: lessons, puzzles, and the review of a round."""
