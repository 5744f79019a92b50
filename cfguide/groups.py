"""Sums, means and orderings of many small groups of numbers at once."""

from functools import cached_property

import numpy as np

from . import loops
from .labels import Array


class Groups:
    """Reduces an array group by group, where `group[i]` is the group of its i-th value."""

    def __init__(self, group: Array, groups: int) -> None:
        self.group, self.groups = group, groups

    def sum(self, values: Array) -> Array:
        """One total per group."""
        add = loops.add_by_group(len(values))
        totals: Array = add(np.asarray(values, dtype=float), self.group, self.groups)
        return totals

    @cached_property
    def count(self) -> Array:
        """The size of each group."""
        return np.bincount(self.group, minlength=self.groups)

    def max(self, values: Array) -> Array:
        """The largest value of each group."""
        largest = np.full(self.groups, -np.inf)
        np.maximum.at(largest, self.group, values)
        return largest

    def any_one(self, values: Array) -> Array:
        """One value from each group, repeated for each of its members."""
        return self._sample(values).take(self.group)

    def average(self, values: Array) -> Array:
        """One mean per group, or 0 for an empty group."""
        # Measuring from one of the values makes the mean of 3.3, 3.3, 3.3 exactly 3.3.
        origin = self._sample(values)
        above = -origin[self.group] + values  # in this order NumPy needs no second array
        return origin + self.sum(above) / np.maximum(self.count, 1)

    def mean(self, values: Array) -> Array:
        """Each group's mean, repeated for each of its members."""
        return self.average(values).take(self.group)

    def rescale(self, values: Array) -> tuple[Array, Array]:
        """Values as fractions of their group's largest, and that unit: no power overflows."""
        unit = self.max(values)
        return values / np.where(unit > 0, unit, 1).take(self.group), unit

    def _sample(self, values: Array) -> Array:
        sample = np.zeros(self.groups)
        sample[self.group] = values
        return sample


def stable_order(codes: Array) -> Array:
    """The positions that sort whole numbers, equal ones staying in order."""
    bits = len(codes).bit_length()
    if int(codes.max(initial=0)).bit_length() + bits > 63:
        return np.argsort(codes, kind="stable").astype(np.uint32)
    packed = np.left_shift(codes, bits, dtype=np.int64)  # sorting (code, position) beats argsort
    packed |= np.arange(len(codes), dtype=np.uint32)
    packed.sort()
    packed &= (1 << bits) - 1
    return packed.astype(np.uint32)


def starts(group: Array, groups: int) -> Array:
    """Where each group begins in the sorted array `group`, and where the last one ends."""
    return group.searchsorted(np.arange(groups + 1, dtype=group.dtype))


def significant(scores: Array) -> Array:
    """Scores rounded to 12 significant digits: those that agree so far are tied."""
    magnitude = np.floor(np.log10(np.maximum(abs(scores), 1e-290)))
    unit = np.exp((11 - magnitude) * np.log(10))
    rounded: Array = np.rint(scores * unit)
    carried = abs(rounded) >= 1e12  # 0.9999999999999 must equal 1.0 to the last bit
    rounded[carried] /= 10
    unit[carried] = np.exp((10 - magnitude[carried]) * np.log(10))
    return rounded / unit


def best_first(merit: Array, labels: Array, group: Array | None = None) -> Array:
    """The order by falling merit within each sorted `group`. Ties go to the first label."""
    order = np.argsort(-merit)
    if group is not None and len(group) and group[0] != group[-1]:
        order = order[stable_order(group.take(order))]
    falling = merit.take(order)
    close = np.flatnonzero(abs(falling[:-1] - falling[1:]) <= 2e-11 * abs(falling[1:]))
    if group is not None:
        close = close[group[close] == group[close + 1]]
    if len(close):
        tied = np.zeros(len(merit) + 1, dtype=bool)  # with the one before
        tied[close + 1] = significant(falling[close]) == significant(falling[close + 1])
        among = np.flatnonzero(tied[:-1] | tied[1:])
        tie, contested = np.cumsum(~tied[among]), order[among]
        order[among] = contested[np.argsort((tie << 32) + labels.take(contested))]
    return order
