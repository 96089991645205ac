"""What goes over a socket: reading commands, and building each viewer's frames. Pure."""
