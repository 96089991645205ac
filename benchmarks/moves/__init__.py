"""What a move costs: here, on a bare relay and on boardgame.io. docs/speed.md has the method."""
