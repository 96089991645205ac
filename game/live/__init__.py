"""Tables in play: the log, the one path that changes it, and the sockets that follow it."""
