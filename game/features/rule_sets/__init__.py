"""Find our rules, and the named sets of rules that a player keeps, sends and prints."""
