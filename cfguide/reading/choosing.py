"""Which columns of a wide table hold ratings."""

from collections.abc import Iterable

import numpy as np

from .cells import as_number, listed
from .grid import Grid
from .headings import ASKING, is_background, role
from .long import IF_LONG, mostly_repeats
from .sheet import Sheet

IF_NOT_RATINGS = " If that column is not ratings, list those that are with columns=."


def chosen_columns(sheet: Sheet, grid: Grid, names: Iterable[str | int]) -> list[int]:
    """The columns that the caller lists, by heading, number, question or item."""
    chosen = []
    for name in [names] if isinstance(names, str | int) else names:
        chosen += [at for at in grid.asked if name in grid.asked[at]] or [sheet.column(name)]
    return sorted(set(chosen))


def likely_columns(grid: Grid, naming: list[int], row_kind: str) -> list[int]:
    """Those of a form's rating question, or else all that hold numbers and are not background."""
    numeric = [
        at
        for at in grid.columns
        if at not in naming + grid.times
        and not (is_background(grid.headings[at]) or role(grid.headings[at]) == row_kind)
        and not (grid.is_text(at) or grid.is_counter(at))
        and (grid.headings[at] or (at > min(naming, default=0) and grid.numbers[at]))  # no index
    ]
    questions = {question for at, (question, _) in grid.asked.items() if grid.numbers[at]}
    if not questions:
        return numeric
    asked = [at for at in grid.asked if grid.asked[at][0] in questions]
    if not grid.headings[asked[0]].endswith("]"):  # with no grid, a question may be worded apart
        others = [grid.headings[at] for at in numeric if at not in asked and grid.numbers[at]]
        if unlike := list(filter(ASKING.search, others)):
            raise ValueError(f"{unlike[0]!r} is unlike the other questions.{IF_NOT_RATINGS}")
    if len(questions) > 1 and not all(map(ASKING.search, questions)):
        raise ValueError(
            f"Several questions have numbers for answers: {listed(sorted(questions))}. "
            "List those that ask for ratings with columns=."
        )
    return asked


def refuse_doubtful(grid: Grid, kept: list[int], naming: list[int], names: list[str]) -> None:
    """Stop at a table that may not be wide, or at a column that may not be ratings."""
    rated = [at for at in kept if grid.numbers[at]]
    if not rated and not grid.words[kept].any():
        raise ValueError(f"No column holds ratings, which are numbers such as 4 or 3.5. {IF_LONG}")
    others = [role(grid.headings[at]) for at in grid.columns if at not in naming]
    if len(kept) == 1 or ("item" in others and mostly_repeats(names) and not grid.asked):
        raise ValueError(
            f"It is unclear what is rated in {listed(map(grid.name, kept))}. {IF_LONG} "
            "If each column is one item, list them with columns=[...]."
        )
    if not rated:
        return
    values = grid.values[:, rated]
    typical = np.quantile(np.nanmax(values, axis=0), 0.5, method="lower")
    ceiling = 10 if typical <= 10 else 100 if typical <= 100 else np.inf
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
