"""Learning the game: lessons, puzzles, reviews, and the habits that they add up to."""
