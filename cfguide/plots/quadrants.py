"""Pearson's products as rectangles, drawn over a `pair_scatter`."""

from collections.abc import Iterable

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba

from .style import BAD, GOOD, MUTED


def quadrants(
    ax: Axes, means: tuple[float, float], xs: Iterable[float], ys: Iterable[float]
) -> None:
    """A cross at the two means, and a rectangle from the cross to each point."""
    across, up = means
    ax.axvline(across, color=MUTED, linewidth=1, alpha=0.5)
    ax.axhline(up, color=MUTED, linewidth=1, alpha=0.5)
    points = list(zip(xs, ys, strict=True))
    boxes = [[(across, up), (x, up), (x, y), (across, y)] for x, y in points]
    colors = [to_rgba(GOOD if (x > across) == (y > up) else BAD, 0.14) for x, y in points]
    ax.add_collection(PolyCollection(boxes, facecolors=colors, linewidths=0))
