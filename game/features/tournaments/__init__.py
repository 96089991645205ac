"""A club's tournaments. `pairing` and `standings` are pure."""
