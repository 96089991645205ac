"""Small things that every layer may use. Nothing here knows about tables."""
