"""Long tables: one rating to a row."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..display import count
from .cells import NOT_RATED, Entries, Missing, as_number, bad_cell, distinct, listed
from .headings import TOTAL, is_background, role, words
from .sheet import Sheet

Columns = Mapping[str, str | int] | Sequence[str | int]
PARTS = ("user", "item", "rating")
IF_LONG = (
    "If each row is one rating, give the headings or numbers of its columns, as in "
    'columns={"user": 1, "item": 2, "rating": 3}.'
)


def long_columns(sheet: Sheet, users: str | None, columns: Columns | None) -> list[int] | None:
    """Where the user, item and rating are, or None if the table is not long."""
    if isinstance(columns, Mapping):
        found = [sheet.column(columns[part]) for part in PARTS if part in columns]
        if len(set(found)) != 3 or len(columns) != 3:
            raise ValueError(f"columns= must name three different columns. {IF_LONG}")
        return found
    if any(map(role, sheet.first)):
        return None if columns is not None else _named(sheet)
    return _unnamed(sheet) if users is None and columns is None else None


def _named(sheet: Sheet) -> list[int] | None:
    found = {part: [at for at, h in enumerate(sheet.first) if role(h) == part] for part in PARTS}
    others = [
        at for at, heading in enumerate(sheet.first) if heading and not is_background(heading)
    ]
    if not found["rating"] or len(others) > 2 and not _repeats(sheet, found["user"]):
        # A wide table may have a "Score" column and an item called "Film".
        if not (all(found.values()) and sum(_holds_ratings(sheet, at) for at in others) < 2):
            return None
    for part, candidates in found.items():
        ranks = [_vagueness(sheet.first[at], part) for at in candidates]
        found[part] = [at for at, rank in zip(candidates, ranks, strict=True) if rank == min(ranks)]
    spare = [at for at in others if at not in found["user"] + found["item"]]
    if len(spare) == 1 and found["user"] and not _holds_ratings(sheet, spare[0]):
        found["item"] = found["item"] or spare
    for part, candidates in found.items():
        if len(candidates) != 1:
            headings = listed(sheet.first, 20)
            raise ValueError(f"It is unclear which of {headings} is the {part}. {IF_LONG}")
    return [found[part][0] for part in PARTS]


def _vagueness(heading: str, part: str) -> tuple[bool, bool]:
    """An id beats a name, which may repeat, and "rating" beats "score"."""
    return "id" not in words(heading), part not in words(heading)


def _repeats(sheet: Sheet, columns: list[int]) -> bool:
    return any(len(set(names)) <= 0.7 * len(names) for names in map(sheet.peek, columns) if names)


def _holds_ratings(sheet: Sheet, column: int) -> bool:
    cells = [cell for cell in sheet.peek(column) if not NOT_RATED.fullmatch(cell)]
    return 2 * sum(abs(as_number(cell)) <= 100 for cell in cells) > len(cells)


def _unnamed(sheet: Sheet) -> list[int] | None:
    first, extras = sheet.first, range(3, len(sheet.first))
    if len(first) < 3 or not first[0] or np.isnan(as_number(first[2])):
        return None
    names = [first[0], *sheet.peek(0)]
    # "Ana,5,3" above "Bo,4,2" may as well be a wide table that has lost its headings.
    items_are_clear = len(set(names)) < len(names) or any(first[3:]) or not _holds_ratings(sheet, 1)
    if (
        not items_are_clear
        or abs(as_number(first[2])) > 100
        or any(_holds_ratings(sheet, at) or abs(as_number(first[at])) <= 100 for at in extras)
    ):
        raise ValueError(
            f"The table starts with {listed(first)}, which could be headings or ratings. {IF_LONG} "
            'If it is a wide table, give it a row of headings and say users="rows" or "columns".'
        )
    return [0, 1, 2]


def read_long(sheet: Sheet, columns: list[int], missing: Missing) -> Entries:
    """The entries in the user, item and rating `columns`."""
    first = missing.parse(np.array([sheet.first[columns[2]]], object))
    headed = bool(first[1][0]) or any(role(sheet.first[at]) for at in columns[:2])
    names = [(headed and heading) or at for at, heading in enumerate(sheet.first, 1)]
    frame = sheet.read(dict(zip(columns, (object, object, None), strict=True)), headed)
    (user, users), (item, items) = (distinct(frame.pop(at).to_numpy()) for at in columns[:2])
    cells, rows = frame[columns[2]].to_numpy(), frame.index
    values, bad = missing.parse(cells)

    def place(at: int) -> str:
        return f"Row {rows[at]}, column {names[columns[2]]!r}"

    used = [names[at] for at in columns]
    notes = [
        "One rating to a row: user in column {!r}, item in {!r}, rating in {!r}.".format(*used)
    ]
    if unused := [name for at, name in enumerate(names) if at not in columns and sheet.peek(at)]:
        notes.append(f"Columns left out: {listed(unused)}.")
    no_user, no_item = (np.array([not n for n in side], bool) for side in (users, items))
    total_user, total_item = (
        np.array([bool(TOTAL.fullmatch(name)) for name in side], bool) for side in (users, items)
    )
    totals = total_user[user] | (total_item[item] & no_user[user])
    if unrated := int((np.isnan(values) & ~totals & ~no_user[user]).sum()):
        notes.append(f"Left out {count(unrated, 'row')} with no rating.")
    if totals.any():
        notes.append(f"Rows left out as totals or averages: {listed(rows[totals].tolist())}.")
        values[totals], bad[totals] = np.nan, False
    if bad.any():
        raise bad_cell(place(int(bad.argmax())), cells[bad.argmax()])
    return Entries(user, users, item, items, values, place, notes)
