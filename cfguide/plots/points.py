"""Named points whose labels keep out of each other's way."""

from collections.abc import Iterable, Mapping

from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from .style import INK, MUTED, text_width, wrap

DIRECTIONS = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]
REACHES = (8, 20, 34, 50)  # points from the mark; past the first, a line leads to the label
MOST_NAMES = 3


def named_points(
    ax: Axes,
    points: Mapping[str, tuple[float, float]],
    colors: Mapping[str, str] | str = INK,
    size: float = 11,
    avoid: Iterable[tuple[float, float]] = (),
) -> None:
    """Mark and name each point. Names that land on one spot share a larger mark and a label.

    Set the axis limits first. Labels also keep off the data coordinates in `avoid`.
    A label with no free place is left out.
    """
    spots: dict[tuple[float, float], list[str]] = {}
    for name, (x, y) in points.items():
        spots.setdefault((float(x), float(y)), []).append(name)
    ax.apply_aspect()
    scale = 72 / ax.figure.dpi
    centers = [ax.transData.transform(spot) * scale for spot in [*spots, *avoid]]
    taken = [Bbox.from_bounds(x - 5, y - 5, 10, 10) for x, y in centers]
    frame = Bbox(ax.bbox.get_points() * scale)
    shades = [
        colors if isinstance(colors, str) else colors[names[0]] if len(names) == 1 else INK
        for names in spots.values()
    ]
    areas = [50 + 40 * min(len(names), 5) for names in spots.values()]
    xs, ys = [x for x, _ in spots], [y for _, y in spots]
    ax.scatter(xs, ys, areas, shades or None, edgecolors="white", zorder=4)
    for (spot, names), (x, y), color in zip(spots.items(), centers, shades, strict=False):
        lines = [wrap(name, 20, 2) for name in names]
        text = "\n".join(lines) if len(names) <= MOST_NAMES else f"{len(names)} here"
        width, height = text_width(text) * size * 0.6, (text.count("\n") + 1) * size * 1.2
        for reach, (dx, dy) in ((reach, way) for reach in REACHES for way in DIRECTIONS):
            offset = (dx * reach, dy * reach)
            left, low = x + offset[0] + (dx - 1) * width / 2, y + offset[1] + (dy - 1) * height / 2
            box = Bbox.from_bounds(left, low, width, height)
            inside = frame.contains(*box.p0) and frame.contains(*box.p1)
            if inside and not box.count_overlaps(taken):
                taken.append(box.padded(1))
                leader = {"arrowstyle": "-", "color": MUTED, "lw": 0.8, "shrinkA": 0, "shrinkB": 4}
                ax.annotate(
                    text,
                    spot,
                    offset,
                    textcoords="offset points",
                    ha=("center", "left", "right")[dx],
                    va=("center", "bottom", "top")[dy],
                    size=size,
                    color=color,
                    zorder=5,
                    arrowprops=leader if reach > REACHES[0] else None,
                )
                break
