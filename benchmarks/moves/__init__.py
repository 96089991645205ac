"""What a move costs on this site, on a bare relay and on boardgame.io.

docs/contributors/benchmarks.md has the method.
"""
