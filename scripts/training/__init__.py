"""Trains Expert. The site never imports this, and needs neither NumPy nor Numba."""
