"""A table as data: its log entries, its state, and the rules for commands. Pure."""
