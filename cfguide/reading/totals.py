"""Rows and columns of a wide table that only sum up the others."""

import numpy as np

from ..labels import Array
from .headings import TOTAL


def totals(names: list[str], values: Array) -> Array:
    """Which rows of `values` are totals or averages, by their names or by their arithmetic."""
    found = np.array([bool(TOTAL.fullmatch(name)) for name in names], bool)
    for at in range(1, len(names)):  # Max and Min are people, unless they follow a total
        found[at] |= found[at - 1] and names[at].casefold() in ("max", "min")
    rest = np.flatnonzero(~found)
    if len(rest) > 3:
        found[rest[-1]] = _sums_up(values[rest[-1]], values[rest[:-1]])
    return found


def _sums_up(last: Array, above: Array) -> bool:
    filled = ~np.isnan(last) & ~np.isnan(above).all(axis=0)
    last, above = last[filled], above[:, filled]
    # Someone may well match the average by chance, but hardly with numbers that nobody else used.
    if len(last) < 2 or np.isin(last, above).all():
        return False
    sums = np.allclose(last, np.nansum(above, axis=0))
    return sums or np.allclose(last, np.nanmean(above, axis=0), rtol=0, atol=0.051)
