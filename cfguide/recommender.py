"""From neighbors to recommendations: one neighbor, then a weighted vote of many."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from . import loops
from .baselines import baseline, crowd_votes, first_unrated, ranking
from .display import Table, number
from .groups import Groups, best_first, stable_order, starts
from .labels import Array
from .metric import Metric
from .metrics import as_metric
from .neighbors import neighbors, why_alone
from .overlap import Overlap, blocks
from .ratings import Ratings, Rows, as_ratings, columns_of
from .running import run_all
from .validation import at_least_zero, one_of, whole_number


def recommend_from_nearest(
    ratings: Ratings, user: object, metric: str | Metric = "manhattan", min_shared: int = 1
) -> Table:
    """What the nearest neighbor rated and `user` has not, highest rating first.

    >>> cf.recommend_from_nearest(cf.bands(), "Chan", "euclidean").rating.to_dict()
    {'The Strokes': 2.5, 'Vampire Weekend': 2.0}
    """
    ratings = as_ratings(ratings)
    mine, nearest = ratings[user], neighbors(ratings, user, metric, k=1, min_shared=min_shared)
    neighbor = nearest.index[0] if len(nearest) else mine.name
    theirs = ratings[neighbor]
    new = theirs[~theirs.index.isin(mine.index)].sort_values(ascending=False, kind="stable")
    table = Table({"rating": new, "neighbor": neighbor})
    nothing_new = f"{mine.name} has already rated everything that {neighbor}, the nearest, rated."
    return table if len(new) else table.noting(nearest.notes or [nothing_new])


class Ballots(NamedTuple):
    """One entry per neighbor consulted; `over` groups them by the question they answer."""

    over: Groups
    neighbor: Array
    weight: Array
    rating: Array


class Recommender:
    r"""Weighted k nearest neighbors: for each item, ask the `k` nearest users who rated it.

    .. math:: \text{prediction} = \text{center}
       + \frac{\sum w \, (\text{rating} - \text{the rater's center})}{\sum w + \text{damping}}

    The weight w is the similarity where that is positive, or 1 / (1 + distance).
    `center` is "baseline" (the global mean plus user and item offsets), "user" (the user's
    mean) or None (the global mean, which cancels out when `damping` is 0).
    `k=None` asks everyone, and `clip` keeps predictions on the scale.

    >>> model = cf.Recommender(cf.bands(), "pearson", k=1, center=None, damping=0)
    >>> model.predict("Hailey", "Phoenix")
    5.0
    """

    def __init__(
        self,
        ratings: Ratings,
        metric: str | Metric = "centered_cosine",
        k: int | None = 40,
        center: str | None = "baseline",
        damping: float = 0.5,
        clip: bool = True,
    ) -> None:
        self.ratings, self.metric = as_ratings(ratings), as_metric(metric)
        self.k = None if k is None else whole_number("k", k)
        self.center, self.damping, self.clip = center, at_least_zero("damping", damping), clip
        one_of("center", center, ("baseline", "user", None))
        if not len(self.ratings):
            raise ValueError("There are no ratings to recommend from.")
        self._seats = min(self.k or len(self.ratings), int(self.ratings.popularity.max()))
        self._mean = float(self.ratings.by_user.value.mean())
        self._user_offset = np.zeros(len(self.ratings.users))
        self._item_offset = np.zeros(len(self.ratings.items))
        if center == "baseline":
            _, self._user_offset, self._item_offset = baseline(self.ratings)
        elif center == "user":
            has_rated = self.ratings.activity > 0
            self._user_offset[has_rated] = self.ratings.user_means[has_rated] - self._mean

    def predict(self, user: object, item: object) -> float:
        """The rating that `user` would give `item`. Their own rating of it casts no vote.

        >>> round(cf.Recommender(cf.bands()).predict("Hailey", "Phoenix"), 1)
        3.8
        """
        users, items = self._position("user", user), self._position("item", item)
        return float(self._answer(users, users, items)["predicted"][0])

    def predict_many(self, frame: pd.DataFrame) -> Array:
        """One prediction per row of a DataFrame with columns user and item, in order.

        >>> cf.Recommender(cf.bands()).predict_many(cf.bands().to_long()).shape
        (49,)
        """
        return self.estimate(frame)["predicted"].to_numpy(copy=True)

    def estimate(self, frame: pd.DataFrame) -> Table:
        """Like `predict_many`, as a table: votes, predicted, and the number of neighbors.

        >>> list(cf.Recommender(cf.bands()).estimate(cf.bands().to_long()))
        ['votes', 'predicted', 'neighbors']
        """
        users, items = map(self.ratings.positions, columns_of(frame, "user", "item"))
        order = stable_order(users)
        users, items = users[order], items[order]

        def answer(block: Array) -> dict[str, Array]:
            rows = slice(*users.searchsorted([block[0], block[-1] + 1]) if len(block) else (0, 0))
            return self._answer(block, users[rows], items[rows])

        answers, back = self._in_blocks(answer, np.unique(users)), stable_order(order)
        return Table({name: column[back] for name, column in answers.items()}, frame.index)

    def recommend(self, user: object, n: int = 10) -> Table:
        r"""Up to `n` unrated items, by votes: :math:`\sum w \, (\text{rating} - \text{middle})`.

        "Middle" is the middle of the scale. An item needs more than 0 votes to be listed.
        A user with no usable neighbor gets the favorites of the whole crowd, where the table
        is large enough to have one; those rows show 0 neighbors.

        >>> cf.Recommender(cf.bands()).recommend("Hailey").index[0]
        'Phoenix'
        """
        best = self._best(self._position("user", user), whole_number("n", n))
        del best["user"]
        items = self.ratings.names("item", best.pop("item"))
        table = Table(best, items)
        if best["neighbors"].any():
            return table
        instead = ["These are the whole crowd's favorites instead."] if len(table) else []
        return table.noting([self._why_nothing(user), *instead])

    def recommend_all(self, n: int = 10, users: Iterable[object] | None = None) -> Table:
        """`recommend` for everyone (or for `users`), as one long table.

        >>> list(cf.Recommender(cf.bands()).recommend_all(n=1))
        ['user', 'item', 'votes', 'predicted', 'neighbors']
        """
        n, asked = whole_number("n", n), np.arange(len(self.ratings.users))
        if users is not None:
            names = [users] if isinstance(users, str) else list(users)
            asked = np.unique(self.ratings.positions(pd.Series(names, name="user", dtype=object)))
        best = self._in_blocks(lambda block: self._best(block, n), asked)
        labels = {kind: self.ratings.names(kind, best[kind]) for kind in ("user", "item")}
        table = Table({**best, **labels})
        why = "Nobody's neighbors liked anything new. recommend(user) gives each user's reason."
        return table if len(table) else table.noting([why])

    def explain(self, user: object, item: object) -> Table:
        """One row per neighbor, nearest first. The contributions add up to the prediction.

        `deviation` is the rating less the rater's center, and `pull` is how far that moves
        the prediction from the user's center. `contribution` is the pull plus the neighbor's
        share, by weight, of that center (and of any clipping).

        >>> why = cf.Recommender(cf.bands()).explain("Hailey", "Phoenix")
        >>> round(float(why.contribution.sum()), 1)
        3.8
        """
        users, items = self._position("user", user), self._position("item", item)
        ballots = self._ballots(self._nearest(users), np.array([0]), items)
        predicted = self._tally(ballots, users, items)["predicted"][0]
        center = self._center(users, items)[0]
        deviation = ballots.rating - self._center(ballots.neighbor, items)
        share = ballots.weight / ballots.weight.sum()
        pull = ballots.weight * deviation / (ballots.weight.sum() + self.damping)
        contribution = share * (predicted - pull.sum()) + pull
        columns = {"weight": ballots.weight, "rating": ballots.rating, "deviation": deviation}
        columns |= {"pull": pull, "contribution": contribution}
        note = f"The center is {number(center)}, and the pulls add {number(pull.sum())}"
        if not len(share):
            note = f"No usable neighbor rated it, so the center, {number(center)}, stands"
        clipped = "" if np.isclose(center + pull.sum(), predicted) else ", clipped to the scale,"
        table = Table(columns, self.ratings.names("user", ballots.neighbor).rename("neighbor"))
        return table.noting([f"{note}: the prediction{clipped} is {number(predicted)}."])

    def _tally(self, ballots: Ballots, users: Array, items: Array) -> dict[str, Array]:
        over, neighbor, weight, rating = ballots
        deviation = rating - self._center(neighbor, items[over.group])
        total_weight = over.sum(weight) + self.damping
        pull = over.sum(weight * deviation) / np.where(total_weight > 0, total_weight, 1)
        predicted = self._center(users, items) + pull
        votes = over.sum(weight * (rating - sum(self.ratings.scale) / 2))
        if self.clip:
            predicted = predicted.clip(*self.ratings.scale)
        return {"votes": votes, "predicted": predicted, "neighbors": over.count}

    def _center(self, users: Array, items: Array) -> Array:
        return self._mean + self._user_offset.take(users) + self._item_offset.take(items)

    def _nearest(self, block: Array) -> Rows:
        """For each user in `block`, a row of usable neighbors and their weights, best first."""
        over = Overlap(self.ratings, block, self.metric.centered)
        scores = self.metric.scores(over)
        if self.metric.is_distance and (scores < 0).any():
            raise ValueError(f"{self.metric.name} gave a negative distance. Is it a @similarity?")
        weight = 1 / (1 + scores) if self.metric.is_distance else scores
        usable = np.flatnonzero(weight > 0)
        first, second = over.first[usable], over.second[usable]
        order = best_first(self.metric.merit(scores[usable]), second, first)
        start = np.append(first.searchsorted(block.astype(first.dtype)), len(first))
        return Rows(start, second[order], weight[usable[order]])

    def _ballots(self, nearest: Rows, rows: Array, items: Array) -> Ballots:
        raters = self.ratings.popularity[items]
        size = int(np.minimum(raters, self._seats).sum())
        find = loops.nearest_raters(int(raters.sum()) + len(nearest.other))
        question, *found = find(rows, items, nearest, self.ratings.by_item, self._seats, size)
        return Ballots(Groups(question, len(items)), *found)

    def _answer(self, block: Array, users: Array, items: Array) -> dict[str, Array]:
        ballots = self._ballots(self._nearest(block), block.searchsorted(users), items)
        return self._tally(ballots, users, items)

    def _best(self, block: Array, n: int) -> dict[str, Array]:
        table, nearest, n = self.ratings, self._nearest(block), min(n, len(self.ratings.items))
        walk = loops.contenders(len(nearest.other) * len(table) // len(table.users))
        rows, items = walk(
            block, nearest, table.by_user, table.popularity, table.scale, self._seats, n
        )
        ballots, users = self._ballots(nearest, rows, items), block[rows]
        answers = {"user": users, "item": items} | self._tally(ballots, users, items)
        rounding = 1e-12 * np.ptp(table.scale) * ballots.over.sum(ballots.weight)
        order = best_first(answers["votes"], items, rows)
        order = order[(answers["votes"] > rounding)[order]]
        place = np.arange(len(order)) - starts(rows[order], len(block))[rows[order]]
        best = {name: column[order[place < n]] for name, column in answers.items()}
        alone = block[np.diff(nearest.start) == 0]
        return self._with_favorites(best, alone, n) if len(alone) else best

    def _with_favorites(self, best: dict[str, Array], alone: Array, n: int) -> dict[str, Array]:
        votes, favorites = self._crowd
        users, items = first_unrated(self.ratings, alone, favorites, n)
        nobody = Ballots(Groups(np.arange(0), len(users)), *[np.arange(0)] * 3)
        extra = {"user": users, "item": items} | self._tally(nobody, users, items)
        extra["votes"] = votes[items]
        order = stable_order(np.append(best["user"], users))
        return {name: np.append(best[name], extra[name])[order] for name in best}

    @cached_property
    def _crowd(self) -> tuple[Array, Array]:
        votes = crowd_votes(self.ratings)
        return votes, ranking(votes)

    def _in_blocks(
        self, work: Callable[[Array], dict[str, Array]], users: Array
    ) -> dict[str, Array]:
        parts = run_all(work, blocks(self.ratings, users), "blocks", self.metric.takes_all_pairs)
        return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}

    def _position(self, kind: str, name: object) -> Array:
        return np.array([self.ratings.position(kind, name)])

    def _why_nothing(self, user: object) -> str:
        name = self.ratings[user].name
        if neighbors(self.ratings, user, self.metric, k=1).empty:
            return why_alone(self.ratings, user, self.metric)
        if not len(self._nearest(self._position("user", user)).other):
            return f"Nobody has a positive similarity with {name}."
        middle = number(sum(self.ratings.scale) / 2)
        return f"The neighbors rated nothing new to {name} above {middle}, the middle of the scale."

    def __repr__(self) -> str:
        return (
            f"Recommender(metric={self.metric.name!r}, k={self.k}, center={self.center!r}, "
            f"damping={self.damping:g}, clip={self.clip})"
        )
