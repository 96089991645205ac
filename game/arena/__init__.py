"""Plays computers and bots against each other, with no server and nothing stored."""
