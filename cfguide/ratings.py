"""The table of who rated what: labelled, validated, immutable and sparse."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from .display import Table, count, number
from .groups import Groups, stable_order, starts
from .labels import Array, encode, label, sort_labels, unknown
from .validation import as_numbers, as_profile, checked_scale, settle_repeats

Scale = tuple[float, float]
MOST_CELLS = 100_000_000  # 800 MB as a full table


class Rows(NamedTuple):
    """A sparse table. Row r is positions `start[r]` to `start[r + 1]` of the other arrays."""

    start: Array
    other: Array
    value: Array

    @property
    def row(self) -> Array:
        """The row of each value."""
        return np.repeat(np.arange(len(self.start) - 1, dtype=np.uint32), np.diff(self.start))


class Ratings:
    """Who rated what, from `{user: {item: rating}}` or a DataFrame with users in rows.

    `scale` is the lowest and highest possible rating, and defaults to the data's range.
    NaN and None mean "not rated". Users and items are kept as text, in sorted order.

    >>> pair = cf.Ratings({"Ann": {"Phoenix": 5}, "Bo": {"Phoenix": 2, "Muse": 4}}, scale=(1, 5))
    >>> pair.users, pair.items, len(pair)
    (('Ann', 'Bo'), ('Muse', 'Phoenix'), 3)
    >>> pair["Bo"].to_dict()
    {'Muse': 4.0, 'Phoenix': 2.0}
    """

    notes: tuple[str, ...] = ()  # shown under the table, such as how a file was read

    def __init__(
        self,
        data: Mapping[Any, Any] | pd.DataFrame,
        scale: Scale | None = None,
        duplicates: str = "error",
    ) -> None:
        if isinstance(data, pd.DataFrame):
            if {"user", "item", "rating"} <= set(data.columns):
                raise ValueError("This table has a row per rating. Use Ratings.from_long(frame).")
            cells = data.to_numpy()
            user, item = np.nonzero(pd.notna(cells))
            users, items, values = list(data.index), list(data.columns), cells[user, item]
        elif isinstance(data, Mapping):
            profiles = [as_profile(profile, name) for name, profile in data.items()]
            users, items = list(data), [name for names, _ in profiles for name in names]
            user = np.repeat(np.arange(len(users)), [len(names) for names, _ in profiles])
            item = np.arange(len(items))
            values = np.fromiter((value for _, row in profiles for value in row), object)
        else:
            raise TypeError(
                "The first argument must be ratings: cf.bands(), cf.read_ratings(path), "
                f"{{user: {{item: rating}}}} or a DataFrame. It is a {type(data).__name__}."
            )
        self._store(user, users, item, items, values, scale, duplicates)

    @classmethod
    def from_long(
        cls, frame: pd.DataFrame, scale: Scale | None = None, duplicates: str = "error"
    ) -> Self:
        """Ratings from a DataFrame with columns user, item and rating.

        Two different ratings of one item by one user are an error, unless `duplicates`
        is "first", "last" or "mean".

        >>> len(cf.Ratings.from_long(cf.bands().to_long()))
        49
        """
        user, item, rating = columns_of(frame, "user", "item", "rating")
        return cls.from_codes(*encode(user), *encode(item), rating.to_numpy(), scale, duplicates)

    @classmethod
    def from_codes(
        cls,
        user: Array,
        users: Sequence[object],
        item: Array,
        items: Sequence[object],
        values: Array,
        scale: Scale | None = None,
        duplicates: str = "error",
    ) -> Self:
        """Ratings in which `users[user[i]]` gave `items[item[i]]` the rating `values[i]`."""
        ratings = cls.__new__(cls)
        ratings._store(user, users, item, items, values, scale, duplicates)
        return ratings

    def _store(
        self,
        user: Array,
        users: Sequence[object],
        item: Array,
        items: Sequence[object],
        values: Array,
        scale: Scale | None,
        duplicates: str,
    ) -> None:
        self._users, user_position = sort_labels(users, "user")
        self._items, item_position = sort_labels(items, "item")

        def whose(at: int) -> str:
            return f"The rating of {label(items[item[at]])!r} by {label(users[user[at]])!r}"

        values = as_numbers(values, whose)
        self._declared_scale = None if scale is None else checked_scale(scale, values, whose)
        row_start = user_position.astype(np.int64) * len(self._items)
        order = stable_order(row_start[user] + item_position[item])
        if np.isnan(values).any():
            order = order[~np.isnan(values)[order]]
        row, column, values = user_position[user[order]], item_position[item[order]], values[order]
        kept = settle_repeats(row, column, values, duplicates, lambda at: whose(order[at]))
        self._source_row = order[kept]
        self.by_user = _frozen(starts(row[kept], len(self._users)), column[kept], values[kept])

    @property
    def users(self) -> tuple[str, ...]:
        """The users' names, sorted."""
        return self._users

    @property
    def items(self) -> tuple[str, ...]:
        """The items' names, sorted."""
        return self._items

    @property
    def scale(self) -> Scale:
        """The lowest and the highest possible rating."""
        return self._declared_scale or self._range

    @cached_property
    def _range(self) -> Scale:
        stars = self.by_user.value
        return (float(stars.min()), float(stars.max())) if len(stars) else (np.nan, np.nan)

    @cached_property
    def by_item(self) -> Rows:
        """The same ratings with one row per item."""
        _, item, value = self.by_user
        order = stable_order(item)
        start, rater = starts(item[order], len(self.items)), self.by_user.row[order]
        return _frozen(start, rater, value[order])

    @cached_property
    def activity(self) -> Array:
        """How many items each user rated, in the order of `users`."""
        return np.diff(self.by_user.start)

    @cached_property
    def popularity(self) -> Array:
        """How many users rated each item, in the order of `items`."""
        return np.diff(self.by_item.start)

    @cached_property
    def user_means(self) -> Array:
        """Each user's mean rating, in the order of `users`."""
        return self.per_user().average(self.by_user.value)

    @cached_property
    def lengths(self) -> Array:
        """The length (norm) of each user's whole profile."""
        return np.sqrt(self.per_user().sum(self.by_user.value**2))

    @cached_property
    def centered_lengths(self) -> Array:
        """The length of each profile once the user's own mean is subtracted."""
        over = self.per_user()
        below = self.user_means[over.group]
        below -= self.by_user.value
        return np.sqrt(over.sum(np.square(below, out=below)))  # in place, to spare memory

    def per_user(self) -> Groups:
        """Groups the values of `by_user` by their user."""
        return Groups(self.by_user.row, len(self.users))

    @cached_property
    def _positions(self) -> dict[str, dict[str, int]]:
        sides = {"user": self.users, "item": self.items}
        return {kind: {name: at for at, name in enumerate(names)} for kind, names in sides.items()}

    def position(self, kind: str, name: object) -> int:
        """Where a "user" or an "item" stands in `users` or `items`."""
        known, text = self._positions[kind], label(name)
        if text not in known:
            swapped = text in self._positions["item" if kind == "user" else "user"]
            advice = f"That is {'an item' if kind == 'user' else 'a user'}." if swapped else ""
            raise unknown(kind, text, known, advice)
        return known[text]

    def positions(self, column: "pd.Series[Any]") -> Array:
        """The position of each name in a column called "user" or "item"."""
        codes, names = encode(column)
        return np.array([self.position(str(column.name), name) for name in names], np.int64)[codes]

    def names(self, kind: str, positions: Array) -> "pd.Index[str]":
        """The labels of the users or items at `positions`, as an index named `kind`."""
        labels = self.users if kind == "user" else self.items
        if len(positions) > len(labels):
            return pd.Index(labels, name=kind, dtype=str).take(positions)
        return pd.Index([labels[at] for at in positions.tolist()], name=kind, dtype=str)

    def __len__(self) -> int:
        return len(self.by_user.value)

    def __iter__(self) -> Iterator[str]:
        return iter(self.users)

    def __contains__(self, user: object) -> bool:
        return label(user) in self._positions["user"]

    def __getitem__(self, user: object) -> "pd.Series[float]":
        at = self.position("user", user)
        start, item, value = self.by_user
        row = slice(start[at], start[at + 1])
        return pd.Series(value[row], self.names("item", item[row]), name=self.users[at], copy=True)

    def to_frame(self) -> pd.DataFrame:
        """The full table, users in rows, with NaN for a blank.

        >>> cf.bands().to_frame().shape
        (8, 8)
        """
        if len(self.users) * len(self.items) > MOST_CELLS:
            raise ValueError(f"A full table would pass {MOST_CELLS:,} cells. Use to_long().")
        return self._corner(len(self.users), len(self.items))

    def to_long(self) -> pd.DataFrame:
        """One row per rating, in the order they were given: user, item, rating.

        >>> cf.bands().to_long().iloc[0].tolist()[:2]
        ['Angelica', 'Blues Traveler']
        """
        user, item, value = self._as_given()
        users, items = self.names("user", user), self.names("item", item)
        return Table({"user": users, "item": items, "rating": value}, copy=False)

    @property
    def T(self) -> "Ratings":
        """The table turned on its side, so that items take the place of users.

        >>> cf.bands().T.users[0]
        'Blues Traveler'
        """
        user, item, value = self._as_given()
        return Ratings.from_codes(item, self.items, user, self.users, value, self._declared_scale)

    def with_user(self, name: object, ratings: Any) -> "Ratings":
        """A copy with one more user. If the name is taken, that user's ratings are replaced.

        >>> len(cf.bands().with_user("Me", {"Phoenix": 4}))
        50
        """
        new = Ratings({name: ratings}, self._declared_scale)
        user, item, value = self._as_given()
        others = user != self._positions["user"].get(new.users[0], len(self.users))
        return Ratings.from_codes(
            np.append(user[others], new.by_user.row + len(self.users)),
            self.users + new.users,
            np.append(item[others], new.by_user.other + len(self.items)),
            self.items + new.items,
            np.append(value[others], new.by_user.value),
            self._declared_scale,
        )

    def subset(self, keep: Array) -> "Ratings":
        """A copy with the same users and items, and only the values of `by_user` to `keep`."""
        user, item, value = self.by_user.row[keep], self.by_user.other[keep], self.by_user.value
        scale = self._declared_scale
        return Ratings.from_codes(user, self.users, item, self.items, value[keep], scale)

    def given_order(self) -> Array:
        """For each row of `to_long()`, its position in `by_user`."""
        return stable_order(self._source_row)

    def _as_given(self) -> tuple[Array, Array, Array]:
        order = self.given_order()
        return self.by_user.row[order], self.by_user.other[order], self.by_user.value[order]

    def _corner(self, users: int, items: int) -> Table:
        start, item, value = self.by_user
        top = Rows(start[: users + 1], item[: start[users]], value[: start[users]])
        cells, shown = np.full((users, items), np.nan), top.other < items
        cells[top.row[shown], top.other[shown]] = top.value[shown]
        index, columns = self.names("user", np.arange(users)), self.names("item", np.arange(items))
        return Table(cells, index, columns, copy=False).noting(blank="")

    def _preview(self) -> Table:
        users, items, (low, high) = len(self.users), len(self.items), self.scale
        summary = f"{count(len(self), 'rating')} of {count(items, 'item')} by "
        summary += count(users, "user")
        summary += f", on a scale of {number(low)} to {number(high)}." if len(self) else "."
        if users <= 12 and items <= 12:
            return self._corner(users, items).noting([summary, *self.notes], blank="")
        start, item, value = self.by_user
        some = np.unique(np.linspace(0, len(self) - 1, min(len(self), 6)).astype(int))
        sample = {"item": self.names("item", item[some]), "rating": value[some]}
        table = Table(sample, self.names("user", start.searchsorted(some, "right") - 1))
        return table.noting([f"A few of {summary}", *self.notes])

    def __repr__(self) -> str:
        return repr(self._preview())

    def _repr_html_(self) -> str:
        return self._preview()._repr_html_()


def _frozen(start: Array, other: Array, value: Array) -> Rows:
    rows = Rows(start, other.view(np.uint32), value)
    for array in rows:
        array.flags.writeable = False
    return rows


def columns_of(frame: pd.DataFrame, *names: str) -> list["pd.Series[Any]"]:
    """The named columns of a DataFrame, or an error that says which are needed."""
    found = list(getattr(frame, "columns", []))
    if any(found.count(name) != 1 for name in names):
        raise ValueError(f"Expected a DataFrame with columns {list(names)}, but found {found}.")
    return [frame[name] for name in names]


def as_ratings(ratings: Any) -> Ratings:
    """Lets functions take a dictionary or DataFrame wherever they take Ratings."""
    return ratings if isinstance(ratings, Ratings) else Ratings(ratings)
