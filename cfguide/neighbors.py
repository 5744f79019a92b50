"""Who is near whom: one user's neighbors, everyone's scores, and metrics side by side."""

from collections.abc import Iterable
from itertools import islice

import numpy as np
import pandas as pd

from .display import Table, count
from .groups import best_first
from .labels import Array
from .metric import Metric
from .metrics import MAIN_FOUR, as_metric
from .overlap import Overlap, blocks
from .ratings import MOST_CELLS, Ratings, as_ratings
from .running import run_all
from .validation import whole_number

MOST_REASONS = 6


def neighbors(
    ratings: Ratings,
    user: object,
    metric: str | Metric = "manhattan",
    k: int | None = None,
    min_shared: int = 1,
) -> Table:
    """The `k` users nearest to `user` (all, by default), with their score and shared items.

    A user whose score is undefined, or who shares fewer than `min_shared` items, is left out.

    >>> cf.neighbors(cf.bands(), "Hailey", "manhattan", k=2).score.to_dict()
    {'Veronica': 2.0, 'Chan': 4.0}
    """
    ratings, metric = as_ratings(ratings), as_metric(metric)
    k = None if k is None else whole_number("k", k)
    over = Overlap(ratings, np.array([ratings.position("user", user)]), metric.centered)
    scores = metric.scores(over)
    usable = np.flatnonzero(~np.isnan(scores) & _shares_enough(over, min_shared))
    best = usable[best_first(metric.merit(scores[usable]), over.second[usable])][:k]
    columns = {"score": scores[best], "shared": over.count[best]}
    table = Table(columns, ratings.names("user", over.second[best]))
    return table if len(best) else table.noting([why_alone(ratings, user, metric, min_shared)])


def pairwise(ratings: Ratings, metric: str | Metric = "manhattan", min_shared: int = 1) -> Table:
    """Every user's score with every other, as a square table. It takes up to 10,000 users.

    >>> float(cf.pairwise(cf.bands(), "manhattan").loc["Hailey", "Veronica"])
    2.0
    """
    ratings, metric = as_ratings(ratings), as_metric(metric)
    everyone = np.arange(len(ratings.users))
    if len(everyone) ** 2 > MOST_CELLS:
        raise ValueError(
            f"pairwise takes up to {MOST_CELLS**0.5:,.0f} users, not {len(everyone):,}. "
            "Use neighbors(ratings, user), which needs no square table."
        )
    cells = np.full((len(everyone), len(everyone)), np.nan)

    def fill(users: Array) -> None:
        over = Overlap(ratings, users, metric.centered)
        scores = np.where(_shares_enough(over, min_shared), metric.scores(over, own=True), np.nan)
        cells[over.first, over.second] = scores

    run_all(fill, blocks(ratings, everyone), "blocks", parallel=metric.takes_all_pairs)
    names = ratings.names("user", everyone)
    undefined = (
        (names[a], names[a + b], metric)
        for a in range(len(names))
        for b in np.flatnonzero(np.isnan(cells[a, a:])).tolist()
    )
    table = Table(cells, names, names.rename(None), copy=False)
    return table.noting(_reasons(ratings, undefined, min_shared))


def compare(ratings: Ratings, user: object, metrics: Iterable[str | Metric] = MAIN_FOUR) -> Table:
    """Everyone else's score with `user`, one column per metric.

    >>> cf.compare(cf.bands(), "Jordyn").columns.tolist()
    ['manhattan', 'euclidean', 'pearson', 'cosine']
    """
    ratings = as_ratings(ratings)
    chosen = [as_metric(m) for m in ([metrics] if isinstance(metrics, str | Metric) else metrics)]
    me = ratings.position("user", user)
    cells = np.full((len(ratings.users), len(chosen)), np.nan)
    overlaps = {way: Overlap(ratings, np.array([me]), way) for way in {m.centered for m in chosen}}
    for column, metric in enumerate(chosen):
        over = overlaps[metric.centered]
        cells[over.second, column] = metric.scores(over)
    others = np.delete(np.arange(len(ratings.users)), me)
    table = Table(cells[others], ratings.names("user", others), pd.Index([m.name for m in chosen]))
    gaps = np.argwhere(np.isnan(cells[others]))
    undefined = ((ratings.users[me], table.index[row], chosen[column]) for row, column in gaps)
    alone = [] if len(others) else [f"{ratings.users[me]} is the only user."]
    return table.noting(alone or _reasons(ratings, undefined))


def why_alone(ratings: Ratings, user: object, metric: Metric, min_shared: int = 1) -> str:
    """Why `user` has no neighbors."""
    me = ratings.position("user", user)
    over, name = Overlap(ratings, np.array([me])), ratings.users[me]
    sharers = over.second[(over.second != me) & _shares_enough(over, min_shared)]
    if not len(sharers):
        items = "an item" if min_shared <= 1 else f"{min_shared} items"
        return f"{name} has no neighbors: nobody else shares {items} with {name}."
    reason = _reasons(ratings, [(name, ratings.users[sharers.min()], metric)])[0]
    return f"{name} has no neighbors: no score is defined. {reason}"


def _shares_enough(over: Overlap, min_shared: int) -> Array:
    return over.count >= whole_number("min_shared", min_shared, least=0)


def _reasons(
    ratings: Ratings, undefined: Iterable[tuple[str, str, Metric]], min_shared: int = 1
) -> list[str]:
    reasons = []
    for a, b, metric in islice(undefined, MOST_REASONS + 1):
        first, second = ratings[a], ratings[b]
        why = metric.why_undefined(first, second)
        if 0 < len(first.index.intersection(second.index)) < min_shared:
            why = f"they share fewer than {count(min_shared, 'item')}"
        reasons.append(f"{metric.label} is undefined for {a} and {b}: {why}.")
    if len(reasons) > MOST_REASONS:
        reasons[-1] = "For the other undefined pairs, call the metric's why_undefined(a, b)."
    return reasons
