"""How results and source code look in a notebook."""

import html
import inspect
import re
import textwrap
from collections.abc import Iterable
from typing import Any, ClassVar

import pandas as pd

# These classes stop MathJax from typesetting "Ke$ha & A$AP" as a formula.
PLAIN_TEXT = "tex2jax_ignore mathjax_ignore"


def number(value: float) -> str:
    """A number as tables and captions show it: three decimals at most, or "undefined".

    >>> cf.number(2 / 3), cf.number(4.0), cf.number(float("nan"))
    ('0.667', '4', 'undefined')
    """
    if value != value:
        return "undefined"
    if 0 < abs(value) < 0.001:
        return f"{value:.2g}"
    return f"{value + 0.0:.3f}".rstrip("0").rstrip(".").replace("inf", "∞")


def count(amount: int, noun: str) -> str:
    """An amount with its noun: "1 user", "1,200 users"."""
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


class Table(pd.DataFrame):
    """A DataFrame that shows NaN as "undefined", with notes underneath that say why.

    >>> cf.Table({"score": [2 / 3, None]}, index=["Ann", "Bo"])  # doctest: +NORMALIZE_WHITESPACE
            score
    Ann     0.667
    Bo  undefined
    """

    _metadata: ClassVar[list[str]] = ["blank"]
    blank = "undefined"
    notes: tuple[str, ...] = ()

    @property
    def _constructor(self) -> type["Table"]:
        return Table

    def noting(self, notes: Iterable[str] = (), blank: str = "undefined") -> "Table":
        """Set the sentences shown under this table, and the text shown for NaN."""
        self.notes, self.blank = tuple(notes), blank
        return self

    def _layout(self) -> dict[str, Any]:
        return {
            "na_rep": self.blank,
            "float_format": number,
            "max_rows": pd.get_option("display.max_rows"),
            "max_cols": pd.get_option("display.max_columns") or 20,
        }

    def __repr__(self) -> str:
        body = [] if self.empty and self.notes else [self.to_string(**self._layout())]
        return "\n".join([*body, *self.notes])

    def _repr_html_(self) -> str:
        body = "" if self.empty and self.notes else self.to_html(border=0, **self._layout())
        notes = "".join(f"<p>{html.escape(note)}</p>" for note in self.notes)
        return f'<div class="cfguide-table {PLAIN_TEXT}">{body}{notes}</div>'


class Source(str):
    """Python code that a notebook shows highlighted."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return f"```python\n{self}\n```"


def source(function: Any) -> Source:
    """The code that runs when you call `function`, without its docstring.

    >>> cf.source(cf.manhattan)
    @distance
    def manhattan(x: Array, y: Array, over: Overlap) -> Array:
        return over.sum(abs(x - y))
    """
    code = textwrap.dedent(inspect.getsource(function))
    return Source(re.sub(r'(?s):\n +r?""".*?"""', ":", code, count=1).rstrip())
