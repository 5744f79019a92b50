"""What turns a formula into a metric: `@distance` and `@similarity`."""

import functools
import inspect
from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np

from .display import number
from .groups import stable_order
from .labels import Array
from .overlap import Overlap
from .ratings import Ratings

Formula = Callable[..., Any]


class Metric:
    """A distance or a similarity. Call it on two users' ratings, or pass it as `metric=`.

    >>> cf.pearson.label, cf.pearson.is_distance
    ('Pearson', False)
    """

    def __init__(self, formula: Formula, is_distance: bool, **options: Any) -> None:
        if isinstance(formula, Metric) or not callable(formula):
            raise TypeError(f"@distance and @similarity go on a plain function, not {formula!r}.")
        functools.update_wrapper(self, formula)
        self.formula, self.is_distance, self.options = formula, is_distance, options
        self.takes_all_pairs = "over" in inspect.signature(formula).parameters
        self.centered = getattr(formula, "centered", False)
        settings = ", ".join(
            f"{name}={number(float(value)) if isinstance(value, Real) else value}"
            for name, value in options.items()
        )
        self.name = getattr(formula, "__name__", "metric") + (f"({settings})" if options else "")

    @property
    def label(self) -> str:
        """The name as a figure shows it."""
        text = self.name.replace("_", " ").replace("(", " (")
        return text[0].upper() + text[1:]

    def using(self, **options: Any) -> "Metric":
        """The same metric with some of its parameters set.

        >>> cf.minkowski.using(r=3)
        <distance minkowski(r=3)>
        """
        known = [name for name in inspect.signature(self.formula).parameters if name != "over"][2:]
        for name in options.keys() - known:
            raise TypeError(f"{self.name} has no parameter {name!r}. It takes {known or 'none'}.")
        metric = Metric(self.formula, self.is_distance, **(self.options | options))
        if metric.takes_all_pairs:
            metric({}, {})  # lets the formula refuse a bad value now
        return metric

    def __call__(self, a: Any, b: Any, **options: Any) -> float:
        metric = self.using(**options) if options else self
        over = Overlap(_pair(a, b), np.array([0]), self.centered)
        scores = metric.scores(over)[over.second == 1]
        return float(scores[0]) if len(scores) else np.nan

    def scores(self, over: Overlap, own: bool = False) -> Array:
        """One score per pair, NaN where undefined. `own` also scores users against themselves."""
        wanted = own | (over.first != over.second)
        with np.errstate(all="ignore"):  # 0 / 0 is NaN, which is the answer we want
            if self.takes_all_pairs:
                scores = self.formula(over.x, over.y, over, **self.options)
                if not self.is_distance:  # rounding must not push 1 above 1, or 0 above 0
                    whole = np.rint(scores) + 0.0
                    scores = np.where(abs(scores - whole) < 1e-13, whole, scores)
            else:
                scores = self._pair_by_pair(over, wanted)
        return np.where(wanted & np.isfinite(scores), scores, np.nan)

    def _pair_by_pair(self, over: Overlap, wanted: Array) -> Array:
        order, ends = stable_order(over.group), [0, *np.cumsum(over.count).tolist()]
        x, y, scores = over.x[order], over.y[order], np.full(over.groups, np.nan)
        for pair in np.flatnonzero(wanted).tolist():
            shared = slice(ends[pair], ends[pair + 1])
            try:
                score = self.formula(x[shared], y[shared], **self.options)
            except ZeroDivisionError:  # plain Python's way of saying 0 / 0
                continue
            except (IndexError, AttributeError) as error:
                error.add_note(f"{self.name} gets two arrays of shared ratings, not dictionaries.")
                raise
            if not isinstance(score, float | Real | np.bool_):
                raise TypeError(f"{self.name} must return one number, but returned {score!r}.")
            scores[pair] = score
        return scores

    def merit(self, scores: Array) -> Array:
        """Scores turned so that higher always means nearer."""
        return -scores if self.is_distance else scores

    def why_undefined(self, a: Any, b: Any) -> str:
        """Why this metric gives NaN for two users' ratings.

        >>> cf.pearson.why_undefined(cf.bands()["Hailey"], cf.bands()["Sam"])
        'Hailey gave all 3 shared items the same rating'
        """
        pair = _pair(a, b)
        over = Overlap(pair, np.array([0]))
        shared = over.second[over.group] == 1
        if not shared.any():
            return "they share no item"
        for at, (profile, ratings) in enumerate([(a, over.x[shared]), (b, over.y[shared])]):
            name = getattr(profile, "name", None) or pair.users[at]
            if self.centered and not pair.centered_lengths[at]:
                return f"{name} gave every item the same rating"
            if not self.centered and np.ptp(ratings) == 0:
                if not ratings.any():
                    return f"{name} rated every shared item 0"
                if "cosine" not in self.name:
                    all_of = "both" if len(ratings) == 2 else f"all {len(ratings)}"
                    same = f"{name} gave {all_of} shared items the same rating"
                    return same if len(ratings) > 1 else "they share only one item"
        return "the formula gives no number for their shared ratings"

    def __repr__(self) -> str:
        return f"<{'distance' if self.is_distance else 'similarity'} {self.name}>"


def _pair(a: Any, b: Any) -> Ratings:
    """Two profiles as a table of two users. Plain lists are matched by position."""
    if isinstance(a, str) or isinstance(b, str):
        raise TypeError("A metric takes two users' ratings, such as bands['Chan'], not names.")
    if not hasattr(a, "keys") and not hasattr(b, "keys"):
        if len(a) != len(b):
            raise ValueError(f"Lists of ratings must be equally long, not {len(a)} and {len(b)}.")
        a, b = dict(enumerate(a)), dict(enumerate(b))
    return Ratings({"the first user": a, "the second user": b})


def distance(formula: Formula) -> Metric:
    """Make a distance (smaller is nearer) from a function of two arrays of shared ratings.

    >>> @cf.distance
    ... def typical_gap(x, y):
    ...     return np.median(abs(x - y))
    >>> typical_gap({"a": 1, "b": 5}, {"a": 2, "b": 2, "c": 4})
    2.0
    """
    return Metric(formula, is_distance=True)


def similarity(formula: Formula) -> Metric:
    """Make a similarity (larger is nearer) from a function of two arrays of shared ratings.

    >>> @cf.similarity
    ... def agreement(x, y):
    ...     return np.mean(x == y)
    >>> agreement({"a": 1, "b": 5}, {"a": 1, "b": 2})
    0.5
    """
    return Metric(formula, is_distance=False)


def minus_own_mean(formula: Any) -> Any:
    """Give the formula every rating less the mean of all that user's ratings."""
    formula.centered = True
    return formula
