"""Wide tables and form exports: users down one side, items along the other."""

import re
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from ..labels import Array
from ..ratings import MOST_CELLS
from .cells import DATE, Entries, Missing, as_number, bad_cell, distinct, listed
from .headings import ASKING, is_background, questions, role, words
from .long import IF_LONG, Columns
from .sheet import Sheet
from .totals import totals

TIMESTAMP = re.compile(r"\d+[-/.]\d+[-/.]\d+,?[ T](?!00:00:00)\d+:\d\d")
IF_NOT_RATINGS = " If that column is not ratings, list those that are with columns=."


class Grid:
    """Every cell of a wide table, as text and as a number."""

    def __init__(self, sheet: Sheet, missing: Missing) -> None:
        self.headings, most_rows = sheet.first, MOST_CELLS // len(sheet.first)
        frame = sheet.read(dict.fromkeys(range(len(sheet.first)), object), most_rows=most_rows + 1)
        if len(frame) > most_rows:
            raise ValueError(f"A wide table may have {MOST_CELLS:,} cells. Use a row per rating.")
        codes, texts = distinct(frame.to_numpy())
        spellings = np.array(texts, object)
        written = spellings.astype(bool)[codes]
        keep = written.any(axis=1)
        if not keep.any():
            raise ValueError("It has no ratings below its headings.")
        codes, self.rows = codes[keep], frame.index[keep].tolist()
        self.text = spellings[codes]
        self.values, self.bad = (parsed[codes] for parsed in missing.parse(spellings))
        self.numbers, self.words = (~np.isnan(self.values)).sum(axis=0), self.bad.sum(axis=0)
        self.columns: list[int] = np.flatnonzero(
            written.any(axis=0) | np.array(self.headings, bool)
        ).tolist()
        self.times = [at for at in self.columns if self._is_time(at)]

    def _is_time(self, at: int) -> bool:
        return words(self.headings[at]) == ["timestamp"] or bool(TIMESTAMP.match(self.text[0, at]))

    def name(self, at: int) -> str | int:
        """A column's heading, or else its number."""
        return self.headings[at] or at + 1

    def place(self, row: int, at: int) -> str:
        """Where a cell is, as a spreadsheet would show it."""
        return f"Row {self.rows[row]}, column {self.name(at)!r}"

    def is_text(self, at: int) -> bool:
        """Whether a column holds words, rather than ratings that are mistyped or turned to dates."""
        cells = self.text[self.bad[:, at], at]
        garbled = sum(bool(re.fullmatch(r"[\d#]\S*", cell) or DATE.match(cell)) for cell in cells)
        return bool(len(cells) > max(9 * self.numbers[at], 2 * garbled))


def read_wide(
    sheet: Sheet, users: str | None, columns: Columns | None, missing: Missing, duplicates: str
) -> Entries:
    """The entries of a table with a rating at each crossing of a row and a column."""
    grid = Grid(sheet, missing)
    chosen = None
    if columns is not None:
        chosen = [
            sheet.column(c) for c in ([columns] if isinstance(columns, str | int) else columns)
        ]
    free = [at for at in grid.columns if at not in (chosen or [])]
    if users in (None, "rows", "columns"):
        side, naming = _naming(grid, free, users)
    else:
        side, naming = "rows", [sheet.column(str(users))]
    down, across = ("user", "item") if side == "rows" else ("item", "user")
    names = [" ".join(parts).strip() for parts in grid.text[:, naming]]
    if not naming:
        names = [f"Row {row}" for row in grid.rows]
    source = f"column {listed(map(grid.name, naming))}" if naming else "its row number"
    notes = [f"Each row is one {down}, named by {source}, and each column is one {across}."]

    candidates = chosen or [at for at in grid.columns if at not in naming]
    labels = _labels(grid, candidates, chosen is not None, naming)
    kept = list(labels)
    summary = totals(names, grid.values[:, kept])
    rows = np.flatnonzero(~summary)
    if summary.any():
        notes.append(
            f"Rows left out as totals or averages: {listed(np.array(names, object)[summary])}."
        )
    if chosen is None:
        summary = totals(list(labels.values()), grid.values[np.ix_(rows, kept)].T)
        kept = [at for at, is_total in zip(kept, summary, strict=True) if not is_total]
        _refuse_doubtful(grid, kept, naming, names)
    if unused := [at for at in grid.columns if at not in kept + naming]:
        notes.append(f"Columns left out: {listed(map(grid.name, unused), 12)}.")
    if short := [
        n
        for n, row in enumerate(sheet.sample, sheet.top + 2)
        if any(row) and len(row) <= max(kept, default=0)
    ]:
        notes.append(f"Rows that stop short, read as blank from there on: {listed(short)}.")

    values, bad = grid.values[np.ix_(rows, kept)], grid.bad[np.ix_(rows, kept)]
    for r, c in np.argwhere(bad)[:1]:
        raise bad_cell(grid.place(rows[r], kept[c]), grid.text[rows[r], kept[c]], IF_NOT_RATINGS)
    row_names, column_names = [names[r] for r in rows], [labels[at] for at in kept]
    if duplicates == "error":
        _refuse_repeats("rows", row_names, [grid.rows[r] for r in rows], values)
        _refuse_repeats("columns", column_names, [at + 1 for at in kept], values.T)
    row, column = np.nonzero(~np.isnan(values))
    sides = (row, row_names), (column, column_names)
    by_user, by_item = sides if side == "rows" else sides[::-1]

    def place(at: int) -> str:
        return grid.place(rows[row[at]], kept[column[at]])

    return Entries(*by_user, *by_item, values[row, column], place, notes)


def _naming(grid: Grid, free: list[int], users: str | None) -> tuple[str, list[int]]:
    """Which side the users are on, and the columns that name the rows (none, if anonymous)."""
    said = {at: words(grid.headings[at]) for at in free}
    # An anonymous form still has a Name and an Email column, blank or all the same.
    telling = [
        at
        for at in free
        if len(set(grid.text[:, at]) - {""}) > (len(grid.rows) > 1 and bool(grid.times))
    ]
    roles = {
        at: {"user": "rows", "item": "columns"}.get(role(grid.headings[at]) or "")
        for at in telling
        if at == free[0] or "id" in said[at] or grid.words[at] > grid.numbers[at]
    }
    is_form = grid.times or questions(dict(enumerate(grid.headings)), is_form=False)
    side = users or next(filter(None, roles.values()), "rows" if is_form else None)
    if side is None:
        if not telling:
            raise ValueError(f"No column is left to name the rows. {IF_LONG}")
        down, across = listed(grid.text[:, free[0]], 3), listed(map(grid.name, grid.columns[1:]), 3)
        raise ValueError(
            f'It does not say which side the people are on. With users="rows" they are {down}; '
            f'with users="columns" they are {across}. {IF_LONG}'
        )
    if named := [at for at in roles if roles[at] == side]:
        halves = [at for half in ("first", "last") for at in named if half in said[at]]
        best = min(named, key=lambda at: ("id" in said[at], "email" in said[at]))
        if len(halves) == 1:
            halves += [at for at in named if said[at] == ["surname"]]
        return side, halves if len(halves) == 2 else [best]
    if not grid.times and not is_form:
        return side, free[:1]
    for at in free:  # a form asks for the name before it asks for ratings
        if at in grid.times or is_background(grid.headings[at]) or at not in telling:
            continue
        if not grid.is_text(at):
            break
        if 2 * len(set(grid.text[:, at])) > len(grid.rows):
            return side, [at]
    return side, [at for at in free if said[at] == ["id"]][:1]


def _labels(grid: Grid, candidates: list[int], chosen: bool, naming: list[int]) -> dict[int, str]:
    """The columns that hold ratings, each with the name of what it rates."""
    headings = {at: grid.headings[at] for at in candidates}
    asked = questions(headings, is_form=bool(grid.times))
    if chosen:
        return {at: asked[at][1] if at in asked else headings[at] for at in candidates}
    numeric = [
        at
        for at in candidates
        if not (at in grid.times or is_background(headings[at]) or grid.is_text(at))
        and (headings[at] or at > min(naming, default=0) and grid.numbers[at])  # not an index
    ]
    in_numbers = {asked[at][0] for at in asked if grid.numbers[at]}
    if not in_numbers:
        return {at: headings[at] for at in numeric}
    for at in numeric:
        if (
            at not in asked
            and grid.numbers[at]
            and ASKING.search(headings[at])
            and not any("[" in headings[a] for a in asked)
        ):
            raise ValueError(f"{headings[at]!r} is unlike the other questions.{IF_NOT_RATINGS}")
    return {at: item for at, (question, item) in asked.items() if question in in_numbers}


def _refuse_doubtful(grid: Grid, kept: list[int], naming: list[int], names: list[str]) -> None:
    """Stop at a table that may not be wide, or at a column that may not be ratings."""
    rated = [at for at in kept if grid.numbers[at]]
    others = [grid.headings[at] for at in grid.columns if at not in naming]
    named = [name for name in names if name]
    long = len(set(named)) <= 0.7 * len(named) and ("item" in map(role, others))
    if not rated and not grid.words[kept].any():
        raise ValueError("No column holds ratings. They must be numbers, such as 4 or 3.5.")
    if len(kept) == 1 or long:
        raise ValueError(
            f"It is unclear what is rated in {listed(map(grid.name, kept))}. {IF_LONG} "
            "If each column is one item, list them with columns=[...]."
        )
    if not rated:
        return
    values = grid.values[:, rated]
    highest = np.sort(np.nanmax(values, axis=0))[(len(rated) - 1) // 2]
    ceiling = 10 if highest <= 10 else 100 if highest <= 100 else np.inf
    for at, lowest in zip(rated, np.nanmin(values, axis=0), strict=True):
        if lowest > ceiling:
            raise ValueError(
                f"Column {grid.name(at)!r} starts at {lowest:g}, far above the other columns."
                f'{IF_NOT_RATINGS} If that is a code for "not rated", say missing={lowest:g}.'
            )
    corner = grid.headings[naming[0]] if naming else ""
    on_top = [as_number(grid.headings[at]) for at in rated if grid.headings[at]]
    counting = on_top == list(range(1, len(on_top) + 1))
    if corner and not role(corner) and not counting and all(n <= ceiling < np.inf for n in on_top):
        raise ValueError(
            f"The first row, {listed(grid.headings)}, looks like ratings. Add a row of headings, "
            "or if these are headings, list them with columns=."
        )


def _refuse_repeats(side: str, names: Iterable[str], numbers: list[int], values: Array) -> None:
    """Two rows with one name may be two people, even where their ratings don't clash."""
    places = defaultdict(list)
    for at, name in enumerate(names):
        if name and not np.isnan(values[at]).all():
            places[name].append(at)
    for name, (first, *others) in places.items():
        if any(not np.array_equal(values[first], values[at], equal_nan=True) for at in others):
            raise ValueError(
                f"{name!r} is in {side} {listed(numbers[at] for at in places[name])}, with different "
                'ratings. If these are one and the same, choose with duplicates="first", "last" or '
                '"mean". If not, rename one, or pick other columns with users= or columns=.'
            )
