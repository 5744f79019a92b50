"""How each user spends their stars: one dot per rating, and a mark at the mean."""

from collections import Counter
from collections.abc import Iterable, Mapping

from matplotlib.axes import Axes

from .style import INK, PALE, row_labels, user_color

SPACING = 0.075  # stars between the dots of equal ratings


def habits(ax: Axes, ratings: Mapping[str, Iterable[float]], means: Mapping[str, float]) -> None:
    """A row per user on a scale of 1 to 5, the highest mean on top. Leave an inch on the right."""
    users = sorted(means, key=lambda user: -means[user])
    ax.set(xlim=(0.75, 5.25), ylim=(len(users) - 0.4, -0.6), xticks=range(1, 6))
    ax.set_xlabel("Stars (each dot is one rating; the triangle marks the mean)")
    ax.spines["left"].set_visible(False)
    row_labels(ax, users, [user_color(user) for user in users])
    for row, user in enumerate(users):
        tally = Counter(ratings[user])
        dots = [at + SPACING * (i - (n - 1) / 2) for at, n in tally.items() for i in range(n)]
        ax.plot([min(tally), max(tally)], [row, row], color=PALE, linewidth=13, zorder=1)
        ax.scatter(dots, [row] * len(dots), 60, user_color(user), zorder=2)
        ax.scatter(means[user], row + 0.33, 55, INK, marker="^", linewidths=0)
        ax.text(5.3, row, f"mean {means[user]:.1f}", va="center")
