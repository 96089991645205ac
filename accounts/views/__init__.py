"""The pages of an account. Unlike the rest of this app, they know about games."""
