"""Sockets, and the tables that this process has open for them."""
