"""Puts the site on the internet through a tunnel, for `serve --share`."""
