"""The few loops that must be fast. They know nothing of metrics: skip them on a first read.

A sparse table is three arrays, `(start, other, value)`: row r holds positions
`start[r]` to `start[r + 1]` of the other two. Positions are unsigned, which spares the
compiled code a check for negative indexes at every step.
"""

import numpy as np

from .labels import Array
from .running import Loop

Sparse = tuple[Array, Array, Array]


@Loop
def add_by_group(values: Array, group: Array, groups: int) -> Array:
    """The sum of the values in each group."""
    totals = np.zeros(groups)
    for at in range(len(values)):
        totals[group[at]] += values[at]
    return totals


@Loop
def gather(
    users: Array, by_user: Sparse, by_item: Sparse, center: Array, size: int
) -> tuple[Array, Array, Array, Array, Array]:
    """Every co-rating of `users` with anyone, each rating less its owner's `center`.

    Returns x, y and the pair of each co-rating, then the two users of each pair.
    """
    user_start, items, own_ratings = by_user
    item_start, raters, ratings = by_item
    x, y, pair = np.empty(size), np.empty(size), np.empty(size, np.uint32)
    most_pairs = min(size, len(users) * len(center))
    first, second = np.empty(most_pairs, np.uint32), np.empty(most_pairs, np.uint32)
    pair_with = np.full(len(center), -1, np.int32)
    filled = pairs = 0
    for user in users:
        earlier_pairs = pairs
        for own in range(user_start[user], user_start[user + 1]):
            begin, end = item_start[items[own]], item_start[items[own] + 1]
            others, theirs = raters[begin:end], ratings[begin:end]
            until = filled + len(others)
            x[filled:until] = own_ratings[own] - center[user]
            item_y, item_pair = y[filled:until], pair[filled:until]
            for at in range(len(others)):
                other = others[at]
                if pair_with[other] < earlier_pairs:
                    pair_with[other], first[pairs], second[pairs] = pairs, user, other
                    pairs += 1
                item_y[at], item_pair[at] = theirs[at] - center[other], pair_with[other]
            filled = until
    return x, y, pair, first[:pairs], second[:pairs]


@Loop
def nearest_raters(
    users: Array, items: Array, nearest: Sparse, by_item: Sparse, k: int, size: int
) -> tuple[Array, Array, Array, Array]:
    """For each question (user, item), the first k of the user's neighbors who rated the item.

    `users` are rows of `nearest`. Returns the question, neighbor, weight and rating of each.
    """
    start, neighbors, weights = nearest
    item_start, raters, ratings = by_item
    question, found = np.empty(size, np.uint32), np.empty(size, np.int64)
    nobody = len(neighbors)
    rank = np.full(np.int64(neighbors.max()) + 2 if nobody else 1, nobody, np.int64)
    best = np.empty(2 * k + 1, np.int64)  # rank in the high bits, position of the rating below
    filled, ranked = 0, -1
    for asked in range(len(items)):
        user = users[asked]
        if user != ranked:
            if ranked >= 0:
                for at in range(start[ranked], start[ranked + 1]):
                    rank[neighbors[at]] = nobody
            for at in range(start[user], start[user + 1]):
                rank[neighbors[at]] = at
            ranked = user
        kept, cutoff = 0, nobody
        for at in range(item_start[items[asked]], item_start[items[asked] + 1]):
            place = rank[min(raters[at], len(rank) - 1)]
            best[kept] = (place << 32) + at
            kept += place < cutoff
            if kept == 2 * k:
                best[:kept].sort()
                kept, cutoff = k, best[k] >> 32
        best[:kept].sort()
        for at in range(min(kept, k)):
            question[filled], found[filled] = asked, best[at]
            filled += 1
    places, positions = found[:filled] >> 32, found[:filled] & 0xFFFFFFFF
    return question[:filled], neighbors[places], weights[places], ratings[positions]


@Loop
def contenders(
    users: Array,
    nearest: Sparse,
    by_user: Sparse,
    popularity: Array,
    scale: tuple[float, float],
    k: int,
    n: int,
) -> tuple[Array, Array]:
    """For each user, the unrated items that could be among the n with the most votes.

    Walks the neighbors best first, each item accepting its first k. Weights only fall,
    so what an item can still gain or lose is bounded, and the walk stops once counting
    the few items left in the race is cheaper than going on.
    """
    start, neighbors, weights = nearest
    user_start, items, ratings = by_user
    middle, swing = (scale[0] + scale[1]) / 2, (scale[1] - scale[0]) / 2
    everything = np.arange(len(popularity)).astype(np.uint32)
    capacity = np.minimum(popularity, k).astype(np.int32)
    tally, seats = np.zeros(len(popularity)), capacity.copy()
    touched = np.empty(len(popularity) + 1, np.uint32)
    race, leaders = np.empty_like(touched), np.empty(n)
    rows, listed = [0][:0], [0][:0]  # empty lists whose type numba can tell
    for row in range(len(users)):
        own = items[user_start[users[row]] : user_start[users[row] + 1]]
        seats[own] = 0
        at, end, budget = start[row], start[row + 1], 4 * len(popularity)
        seen = steps = racing = 0
        while at < end:
            while at < end and steps < budget:
                begin, stop = user_start[neighbors[at]], user_start[neighbors[at] + 1]
                theirs, stars, weight = items[begin:stop], ratings[begin:stop], weights[at]
                for each in range(len(theirs)):
                    item = theirs[each]
                    seated = seats[item] > 0
                    touched[seen] = item
                    seen += seated & (seats[item] == capacity[item])
                    tally[item] += seated * weight * (stars[each] - middle)
                    seats[item] -= seated
                at, steps = at + 1, steps + len(theirs)
            per_seat = weights[at] * swing if at < end else 0.0
            leaders[:] = 0.0  # the n highest guaranteed tallies, lowest first
            for item in touched[:seen]:
                floor, place = tally[item] - seats[item] * per_seat, 0
                if floor > leaders[0]:
                    while place + 1 < n and leaders[place + 1] < floor:
                        leaders[place] = leaders[place + 1]
                        place += 1
                    leaders[place] = floor
            bar, racing, cost = leaders[0] * (1 - 1e-9), 0, 0
            for item in everything if k * per_seat > bar else touched[:seen]:
                in_race = tally[item] + seats[item] * per_seat > bar
                race[racing] = item
                racing, cost = racing + in_race, cost + in_race * (popularity[item] + 20 * k)
            if cost < 2 * steps:
                break
            budget = 2 * steps
        for item in race[:racing]:
            rows.append(row)
            listed.append(int(item))
        for item in touched[:seen]:
            tally[item], seats[item] = 0.0, capacity[item]
        seats[own] = capacity[own]
    return np.array(rows, np.int64), np.array(listed, np.int64)
