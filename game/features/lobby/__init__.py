"""Playing strangers: quick games, listed tables, blocks and reports."""
