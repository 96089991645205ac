"""A family's or a group's own page: its members, its chat, its games and its standings."""
