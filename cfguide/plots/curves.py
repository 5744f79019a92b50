"""How a score from `evaluate` changes with the number of neighbors."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.axes import Axes

from .scores import model_color, score_label
from .style import FAINT, MUTED


def score_curves(
    ax: Axes,
    by_k: Mapping[int, pd.DataFrame],
    score: str,
    model: str,
    k: int,
    yardstick: str,
    limits: tuple[float, float],
) -> None:
    """A line per model over the tables in `by_k`. `model` is in color, with its interval.

    Its score at `k` is marked, and `yardstick` names the row to draw as a dashed line.
    """
    places, color = range(len(by_k)), model_color(model)

    def curve(name: str, end: str = "") -> list[float]:
        return [table[score + end][name] for table in by_k.values()]

    for other in by_k[k].index:
        if model_color(other) != MUTED:
            ax.plot(curve(other), color=FAINT, linewidth=1.2)
    ax.fill_between(places, curve(model, " low"), curve(model, " high"), color=color, alpha=0.13)
    ax.plot(curve(model), color=color, linewidth=3)
    ax.plot(list(by_k).index(k), by_k[k][score][model], "o", color=color, markersize=11)
    bar, words = by_k[k][score][yardstick], yardstick.replace(" ", "\n")
    ax.plot([-0.2, places[-1] + 0.1], [bar, bar], color=MUTED, linestyle="--", linewidth=1.5)
    ax.text(places[-1] + 0.2, bar, f"{words}\n{bar:.3f}", va="center", color=MUTED, size=11)
    ax.set(xlim=(-0.2, places[-1] + 0.2), ylim=limits, xlabel="k, the number of neighbors")
    ax.set_ylabel(score_label(score))
    ax.set_xticks(places, map(str, by_k))
    ax.locator_params(axis="y", nbins=4)
    ax.set_title(f"{model}: {by_k[k][score][model]:.3f}", color=color)
