"""What rounding does to a result: digits that cancel, and decimals that stay right."""

from collections.abc import Mapping
from os.path import commonprefix
from typing import Any

from matplotlib.axes import Axes

from .style import BAD, GOOD, INK, MUTED, PALE

MOST_DECIMALS = 15
DIGITS: dict[str, Any] = {"family": ["DejaVu Sans Mono", "monospace"], "size": 20, "va": "center"}
DIGIT_WIDTH = 0.602  # as a fraction of the type size


def subtraction(
    ax: Axes, terms: Mapping[str, float], result: float, exact: float, kept: int
) -> None:
    """Two named `terms` set out as on paper, with their first `kept` digits shaded."""
    first, second = (f"{value:.4f}" for value in terms.values())
    width = max(len(first), len(second))
    first, second = first.rjust(width), second.rjust(width)
    cancel = len(commonprefix([first, second])) - width
    # One unit across is one digit, counted back from the right edge.
    left = -ax.bbox.width / ax.figure.dpi * 72 / (DIGIT_WIDTH * DIGITS["size"])
    ax.set(xlim=(left, 0), ylim=(4.3, -1.2))
    ax.set_axis_off()
    end = min(kept + (kept > width - 5) - width, 0)  # the decimal point is not a digit
    ax.fill([-width, end, end, -width], [-0.45, -0.45, 3.6, 3.6], color=PALE, linewidth=0)
    ax.text(end, -0.55, f"about {kept} digits are kept", ha="right", va="bottom", color=MUTED)
    for row, text in enumerate((first, second)):
        ax.text(cancel, row, text[: width + cancel], ha="right", color=MUTED, alpha=0.75, **DIGITS)
        ax.text(cancel, row, text[width + cancel :], weight="bold", **DIGITS)
    ax.axhline(1.5, color=INK, linewidth=1.2)
    right = f"{result:.4f}" == f"{exact:.4f}"
    ax.text(
        0, 2, f"{result:.4f}", ha="right", color=GOOD if right else BAD, weight="bold", **DIGITS
    )
    ax.text(0, 3, f"{exact:.4f}", ha="right", **DIGITS)
    names = [*terms, f"Computed ({'right' if right else 'wrong'})", "True value"]
    for row, name in enumerate(names):
        ax.text(left, row, name, va="center", size=14)
    ax.text(0, 4.1, "Gray digits match, so they cancel.", ha="right", va="center", color=MUTED)


def right_decimals(value: float, exact: float) -> int:
    """To how many decimal places `value` is right. None are, if it is undefined."""
    error = abs(float(value) - exact)
    return sum(error < 0.5 / 10**places for places in range(1, MOST_DECIMALS + 1))


def accuracy(ax: Axes, results: Mapping[int, float], exact: float, color: str) -> None:
    """A bar of right decimals for each power of ten in `results`."""
    heights = {power: right_decimals(value, exact) for power, value in results.items()}
    ax.vlines(list(heights), 0, list(heights.values()), color, linewidth=34)
    for power, height in heights.items():
        ax.text(power, height + 0.3, str(height), ha="center", color=INK if height else BAD)
    ax.set(xlim=(min(heights) - 0.6, max(heights) + 0.6), ylim=(0, MOST_DECIMALS + 1), yticks=[])
    ax.set_xticks(list(heights), [power_of_ten(power) for power in heights])
    ax.set(xlabel="Added to every rating", ylabel="Correct decimals")


def power_of_ten(power: int) -> str:
    """Ten with a raised exponent, as in 10⁸."""
    return "10" + str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
