"""Puts the site on the internet through a tunnel."""
