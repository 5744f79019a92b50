"""Ratings from the files that people bring. `reader.py` is the place to start."""

from .reader import read_ratings

__all__ = ["read_ratings"]
