"""The last look at the entries of any file, before they become Ratings."""

from collections import Counter

import numpy as np
import pandas as pd

from ..display import count
from ..labels import Array
from ..ratings import Ratings, Scale
from ..validation import checked_scale
from .cells import Entries, listed

CODES = (-9999, -999, -99, -9, -1, 9, 77, 88, 98, 99, 999, 9999)  # surveys' ways to say "not rated"


def checked_ratings(entries: Entries, scale: Scale | None, duplicates: str) -> Ratings:
    """Ratings that carry notes on how they were read."""
    rated = ~np.isnan(entries.values)
    if not rated.any():
        raise ValueError("It has no ratings.")
    if scale is None:
        _refuse_codes(entries)
    else:
        checked_scale(scale, entries.values, entries.place)
    user, users = _named("user", entries.user, entries.users, rated, entries)
    item, items = _named("item", entries.item, entries.items, rated, entries)
    try:
        ratings = Ratings.from_codes(user, users, item, items, entries.values, scale, duplicates)
    except ValueError as error:
        raise ValueError(f"{error}{_where_they_clash(entries)}") from None
    if repeats := int(rated.sum()) - len(ratings):
        how = "counted once" if duplicates == "error" else f'settled by duplicates="{duplicates}"'
        entries.notes.append(f"{count(repeats, 'repeated rating')} {how}.")
    ratings.notes = tuple(entries.notes)
    return ratings


def _named(
    kind: str, codes: Array, names: list[str], rated: Array, entries: Entries
) -> tuple[Array, list[str]]:
    """The users or items that have a rating, numbered afresh."""
    used = np.zeros(len(names), bool)
    used[codes[rated]] = True
    kept = [name for name, is_used in zip(names, used, strict=True) if is_used]
    if "" in kept:
        nameless = rated & np.array([not name for name in names])[codes]
        place = entries.place(int(nameless.argmax()))
        raise ValueError(f"{place} is a rating whose {kind} has no name. Name it, or remove it.")
    if idle := sorted(set(names) - set(kept) - {""}):
        entries.notes.append(
            f"Left out {count(len(idle), kind)} with no rating: {listed(idle, 3)}."
        )
    spellings = Counter(name.casefold() for name in set(kept))
    if alike := sorted(
        {name for name in kept if spellings[name.casefold()] > 1}, key=lambda n: (n.casefold(), n)
    ):
        entries.notes.append(f"Kept apart, though only capitals differ: {listed(alike, 4)}.")
    # An entry with no rating may point at any name, since Ratings drops it.
    return (codes if used.all() else np.maximum(used.cumsum(dtype=np.int32) - 1, 0)[codes]), kept


def _refuse_codes(entries: Entries) -> None:
    """Stop at a number that is unlikely to be a rating."""
    seen, times = np.unique(entries.values[~np.isnan(entries.values)], return_counts=True)
    if len(seen) < 2:
        return
    low, high, small = seen[0], seen[-1], abs(seen) <= 10
    code = 'looks like a code for "not rated"'
    if high in CODES and high > 2 * abs(seen[-2]) and high > 9:
        odd, why = high, code
    elif high == 9 and seen[-2] == 5 and times.sum() >= 20:
        odd, why = high, code
    elif (
        low in CODES
        and low < 0
        and (seen[1] >= 0 and high > 2 and high != -low or -low > 2 * abs(seen[1:]).max())
    ):
        odd, why = low, code
    elif 0 in seen and times[seen == 0][0] > times[seen != 0].max():
        odd, why = 0, f"is the commonest rating, and so {code}"
    elif (
        not small.all()
        and times[small].sum() > times[~small].sum()
        and abs(seen[~small]).min() > 2 * abs(seen[small]).max()
    ):
        odd, why = seen[~small][0], "is far from the other ratings, and may be a slip"
    else:
        return
    raise ValueError(
        f"{entries.place(int((entries.values == odd).argmax()))} is {odd:g}, which {why}. If it "
        f'means "not rated", say missing={odd:g}. If it is a rating, say scale=({low:g}, {high:g}).'
    )


def _where_they_clash(entries: Entries) -> str:
    frame = pd.DataFrame({"user": entries.user, "item": entries.item, "value": entries.values})
    frame = frame.dropna().drop_duplicates()
    clashing = frame[frame.duplicated(["user", "item"], keep=False)]
    if clashing.empty:
        return ""
    pairs = clashing.groupby(["user", "item"]).groups
    first = min(pairs, key=lambda pair: (entries.users[pair[0]], entries.items[pair[1]]))
    return f" ({'; '.join(dict.fromkeys(map(entries.place, pairs[first][:2])))})"
