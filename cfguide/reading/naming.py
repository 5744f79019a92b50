"""Which side of a wide table the people are on, and which column names its rows."""

from .cells import listed
from .grid import Grid
from .headings import ROLES, is_background, role, words
from .long import IF_LONG


def row_names(grid: Grid, free: list[int], users: str | None) -> tuple[str, list[int]]:
    """Whether a row is a "user" or an "item", and which `free` columns name it, if any do."""
    if not free:
        raise ValueError(f"No column is left to name the rows. {IF_LONG}")
    # An anonymous form still has a Name and an Email column.
    filled = [at for at in free if set(grid.text[:, at]) - {"", "anonymous"}]
    roles = {at: role(grid.headings[at]) for at in filled if _may_name(grid, at)}
    if users or (grid.is_form and roles.get(free[0]) != "item"):
        kind = "item" if users == "columns" else "user"
    elif not (kind := next((r for r in roles.values() if r in ("user", "item")), "")):
        down, across = listed(grid.text[:, free[0]], 3), listed(map(grid.name, grid.columns[1:]), 3)
        raise ValueError(
            f'It does not say which side the people are on. With users="rows" they are {down}; '
            f'with users="columns" they are {across}. {IF_LONG}'
        )
    if named := [at for at in roles if roles[at] == kind]:
        return kind, _most_readable(grid, named)
    return kind, _in_a_form(grid, filled) if grid.is_form and kind == "user" else free[:1]


def _may_name(grid: Grid, at: int) -> bool:
    """A later column called "Film" that is full of ratings is an item, and names nothing."""
    is_id = "id" in words(grid.headings[at])
    return bool(at == grid.columns[0] or is_id or grid.words[at] or (grid.values[:, at] > 10).any())


def _most_readable(grid: Grid, named: list[int]) -> list[int]:
    said = {at: set(words(grid.headings[at])) for at in named}
    first = [at for at in named if "first" in said[at]]
    last = [at for at in named if said[at] & {"last", "surname"}]
    if first and last and first != last:
        return [first[0], last[0]]
    return [min(named, key=lambda at: ("id" in said[at], not grid.words[at], "email" in said[at]))]


def _in_a_form(grid: Grid, filled: list[int]) -> list[int]:
    """The name is asked before the ratings, in whatever language, and differs from row to row."""
    for at in filled:
        heading = grid.headings[at]
        about_items = "item" in map(ROLES.get, words(heading))  # "Your favorite film"
        if at in grid.asked:
            break
        if at in grid.times or is_background(heading) or about_items:
            continue
        if grid.is_text(at) and 2 * len(set(grid.text[:, at]) - {""}) > len(grid.rows):
            return [at]
        if grid.numbers[at] and not grid.asked:
            break
    return [at for at in filled if words(grid.headings[at]) == ["id"]][:1]
