"""The rules of Kings Corner, as pure functions over immutable values."""
