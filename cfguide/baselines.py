"""What can be said without neighbors: typical ratings, and what the crowd likes."""

from itertools import islice

import numpy as np

from .groups import Groups, best_first
from .labels import Array
from .ratings import Ratings

OFFSET_DAMPING = 5  # an offset is averaged as if there were five more ratings with offset 0
CROWD = 40  # with fewer raters than this, an item is no crowd's favorite


def baseline(ratings: Ratings) -> tuple[float, Array, Array]:
    """The global mean, and how far each user and each item tends to sit above it."""
    stars = ratings.by_user.value
    users, items = ratings.per_user(), Groups(ratings.by_user.other, len(ratings.items))
    mean, user_total, item_total = float(stars.mean()), users.sum(stars), items.sum(stars)
    user_offset = np.zeros(len(ratings.users))
    for _ in range(3):  # each set of offsets depends on the other, so they take turns
        explained = items.sum((mean + user_offset)[users.group])
        item_offset = (item_total - explained) / (ratings.popularity + OFFSET_DAMPING)
        explained = users.sum((mean + item_offset)[items.group])
        user_offset = (user_total - explained) / (ratings.activity + OFFSET_DAMPING)
    return mean, user_offset, item_offset


def crowd_votes(ratings: Ratings) -> Array:
    """Each item's votes if every user had an equal share of one unit of weight."""
    _, item, stars = ratings.by_user
    votes = Groups(item, len(ratings.items)).sum(stars - sum(ratings.scale) / 2)
    return np.where(ratings.popularity >= CROWD, votes / len(ratings.users), 0)


def ranking(merit: Array) -> Array:
    """The items with positive merit, best first."""
    items = np.flatnonzero(merit > 0)
    return items[best_first(merit[items], items)]


def first_unrated(ratings: Ratings, users: Array, items: Array, n: int) -> tuple[Array, Array]:
    """For each user, the first `n` of `items` that they have not rated: (user, item) pairs."""
    start, rated, _ = ratings.by_user
    in_order = items.tolist() if len(users) else []
    pairs: list[tuple[int, int]] = []
    for user in users.tolist():
        own = set(rated[start[user] : start[user + 1]].tolist())
        pairs += islice(((user, item) for item in in_order if item not in own), n)
    found = np.array(pairs, dtype=np.int64).reshape(-1, 2)
    return found[:, 0], found[:, 1]
