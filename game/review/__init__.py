"""Looks back over a finished round, with every hand known. Pure."""
