"""What users have in common: their co-ratings, grouped pair by pair."""

import numpy as np

from . import loops
from .groups import Groups
from .labels import Array
from .ratings import Ratings

BLOCK = 120_000  # co-ratings handled at once: enough to be worth a call, and still in cache


class Overlap(Groups):
    """The co-ratings of some `users` with everyone who shares an item with them.

    `x[i]` and `y[i]` are two ratings of one item, by the users of pair `group[i]`.
    Pair p is users `first[p]` and `second[p]`; each user also pairs with themselves.
    A formula receives this as `over`: `over.sum(x * y)` gives one total per pair.
    """

    def __init__(self, ratings: Ratings, users: Array, centered: bool = False) -> None:
        self.ratings, self.centered = ratings, centered
        center = ratings.user_means if centered else np.zeros(len(ratings.users))
        size = int(co_ratings(ratings, users).sum())
        gathered = loops.gather(size)(users, ratings.by_user, ratings.by_item, center, size)
        self.x, self.y, pair, self.first, self.second = gathered
        super().__init__(pair, len(self.first))

    @property
    def lengths(self) -> tuple[Array, Array]:
        """For each pair, the lengths of the two whole profiles, unshared items included."""
        lengths = self.ratings.centered_lengths if self.centered else self.ratings.lengths
        return lengths.take(self.first), lengths.take(self.second)


def co_ratings(ratings: Ratings, users: Array) -> Array:
    """How many co-ratings each of `users` has: the work of finding their neighbors."""
    start, item, _ = ratings.by_user
    rows = (item[start[user] : start[user + 1]] for user in users.tolist())
    return np.array([ratings.popularity.take(row).sum() for row in rows], dtype=np.int64)


def blocks(ratings: Ratings, users: Array) -> list[Array]:
    """`users` cut into runs of about `BLOCK` co-ratings, so that memory use stays small."""
    work = np.cumsum(co_ratings(ratings, users))
    return np.split(users, np.flatnonzero(np.diff(work // BLOCK)) + 1)
