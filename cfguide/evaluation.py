"""Does it work? Hide some ratings, predict them from the rest, and keep score."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .baselines import baseline, first_unrated, ranking
from .display import Table
from .groups import Groups, starts
from .labels import Array, unknown
from .metric import Metric
from .metrics import as_metric
from .ratings import Ratings, as_ratings
from .recommender import Recommender
from .running import run_all
from .validation import whole_number

MOST_FOLDS = 2_000
RESAMPLES = 1_000


class Split(NamedTuple):
    """What a model may see, and what it is asked: it never gets the hidden ratings."""

    train: Ratings
    user: Array
    item: Array
    n: int


class Answers(NamedTuple):
    """A prediction for each hidden rating, whether it had evidence, and the top-n lists."""

    predicted: Array | float
    covered: Array | float
    lists: tuple[Array, Array] | None


def evaluate(
    ratings: Ratings,
    models: Any = None,
    *,
    folds: int | str = 5,
    holdout: Any = None,
    n: int = 10,
    versus: str | None = None,
    seed: int = 0,
) -> Table:
    """RMSE, MAE, coverage and nDCG@n with 95% intervals, for each model and three baselines.

    `models` is a list of metrics, or maps names to models. A model is a metric, a dict of
    `Recommender` options, or a function from training ratings to a `Recommender`.
    `folds` is a number, or "loo" to leave out one rating at a time (up to 2,000 ratings).
    `holdout` makes one split instead: a share, or True for each `to_long()` row to hide.
    `versus` names a row to subtract from all others, giving intervals for the differences.

    Errors count every hidden rating; coverage is the share that some neighbor spoke for.
    A hit for nDCG is a listed item whose hidden rating is above the training mean.
    Intervals resample users.

    >>> nearest = {"metric": "euclidean", "k": 1, "center": None, "damping": 0}
    >>> cf.evaluate(cf.bands(), {"nearest": nearest}, folds="loo").MAE.round(2).head(2).to_dict()
    {'nearest': 1.38, 'global mean': 1.12}
    """
    ratings, n = as_ratings(ratings), whole_number("n", n)
    contestants = _contestants(models)
    if versus is not None and versus not in contestants:
        raise unknown("model", versus, contestants)
    random = np.random.default_rng(seed)
    fold, rounds = _assign_folds(ratings, folds, holdout, random)
    totals = np.zeros((len(contestants), 6, len(ratings.users)))

    def play(number: int) -> None:
        hidden = fold == number
        user, item, stars = ratings.by_user.row, ratings.by_user.other, ratings.by_user.value
        split = Split(ratings.subset(~hidden), user[hidden], item[hidden].astype(int), n)
        for total, model in zip(totals, contestants.values(), strict=True):
            total += _totals_per_user(split, stars[hidden], model(split))

    run_all(play, range(rounds), "folds", parallel=False)
    return _summary(totals[..., totals[0, 0] > 0], list(contestants), versus, n, random)


def _assign_folds(
    ratings: Ratings, folds: int | str, holdout: Any, random: np.random.Generator
) -> tuple[Array, int]:
    """The round in which each rating is hidden, and the number of rounds."""
    if holdout is None:
        if isinstance(folds, str) and folds != "loo":
            raise ValueError(f'folds must be a number such as 5, or "loo", not {folds!r}.')
        rounds = len(ratings) if folds == "loo" else whole_number("folds", folds, least=2)
        if not 2 <= rounds <= min(len(ratings), MOST_FOLDS):
            raise ValueError(
                f"Cannot make {rounds:,} folds of {len(ratings):,} ratings: it takes 2 to "
                f"{MOST_FOLDS:,} folds, with a rating in each. Choose another folds=."
            )
        return random.permutation(len(ratings)) % rounds, rounds
    hidden, choice = np.zeros(len(ratings), dtype=bool), np.asarray(holdout)
    if choice.dtype == bool and choice.shape == hidden.shape:
        hidden[ratings.given_order()] = choice
    elif isinstance(holdout, float):
        hidden = random.random(len(ratings)) < holdout
    if hidden.all() or not hidden.any():
        raise ValueError(
            "holdout must hide some ratings but not all: give a share such as 0.2, "
            f"or {len(ratings):,} True/False values."
        )
    return np.where(hidden, 0, 1), 1


def _contestants(models: Any) -> dict[str, Callable[[Split], Answers]]:
    if models is None:
        models = {"k-NN": {}}
    if not isinstance(models, Mapping):
        several = isinstance(models, Iterable) and not isinstance(models, str)
        models = {as_metric(metric).name: metric for metric in (models if several else [models])}
    named = {str(name): partial(_neighbors, model) for name, model in models.items()}
    baselines = {"global mean": _mean, "baseline": _baseline, "most popular": _most_popular}
    for name in named.keys() & baselines.keys():
        raise ValueError(f"{name!r} is the name of a built-in row. Give your model another.")
    return {**named, **baselines}


def _neighbors(model: Any, split: Split) -> Answers:
    train = split.train
    if isinstance(model, Mapping):
        model = Recommender(train, **model)
    else:
        model = Recommender(train, model) if isinstance(model, str | Metric) else model(train)
    users, items = train.names("user", split.user), train.names("item", split.item)
    answers = model.estimate(pd.DataFrame({"user": users, "item": items}))
    lists = model.recommend_all(split.n, users.unique())
    listed = train.positions(lists["user"]), train.positions(lists["item"])
    return Answers(answers["predicted"].to_numpy(), answers["neighbors"].to_numpy() > 0, listed)


def _mean(split: Split) -> Answers:
    return Answers(split.train.by_user.value.mean(), 1, None)


def _baseline(split: Split) -> Answers:
    mean, user_offset, item_offset = baseline(split.train)
    predicted = (mean + user_offset[split.user] + item_offset[split.item]).clip(*split.train.scale)
    return Answers(predicted, 1, _same_for_all(split, item_offset - item_offset.min() + 1))


def _most_popular(split: Split) -> Answers:
    return Answers(np.nan, np.nan, _same_for_all(split, split.train.popularity.astype(float)))


def _same_for_all(split: Split, merit: Array) -> tuple[Array, Array]:
    return first_unrated(split.train, np.unique(split.user), ranking(merit), split.n)


def _totals_per_user(split: Split, truth: Array, answers: Answers) -> Array:
    """Per user: hidden ratings, squared error, absolute error, covered, lists, and their nDCG."""
    train, error = split.train, answers.predicted - truth
    over = Groups(split.user, len(train.users))
    liked = truth > train.by_user.value.mean()
    possible, ndcg = over.sum(liked).astype(int), np.full(over.groups, np.nan)
    if answers.lists is not None:
        user, item = answers.lists
        wanted = (split.user.astype(np.int64) * len(train.items) + split.item)[liked]
        hit = np.isin(user * len(train.items) + item, wanted)
        discount = 1 / np.log2(np.arange(min(split.n, len(train.items))) + 2)
        place = np.arange(len(user)) - starts(user, over.groups)[user]
        ideal = np.cumsum(discount)[possible.clip(1, len(discount)) - 1]
        ndcg = Groups(user, over.groups).sum(hit * discount[place]) / ideal
    covered = over.sum(answers.covered * np.ones(len(truth)))
    errors = over.sum(error**2), over.sum(abs(error))
    return np.array([over.count, *errors, covered, possible > 0, ndcg])


def _summary(
    totals: Array, names: list[str], versus: str | None, n: int, random: np.random.Generator
) -> Table:
    users = totals.shape[-1]
    draws = (np.bincount(random.integers(users, size=users), None, users) for _ in range(RESAMPLES))
    sums = np.array([totals.sum(axis=-1), *(totals @ times for times in draws)])
    hidden, squared, absolute, covered, lists, ndcg = np.moveaxis(sums, -1, 0)
    with np.errstate(invalid="ignore"):
        rmse, mae = np.sqrt(squared / hidden), absolute / hidden
        measures = {"RMSE": rmse, "MAE": mae, "coverage": covered / hidden}
        measures[f"nDCG@{n}"] = ndcg / lists
    columns = {}
    for measure, values in measures.items():
        if versus is not None:
            values = values - values[:, [names.index(versus)]]
        columns[measure] = values[0]
        if measure != "coverage":
            resampled = values[1:][lists[1:, 0] > 0] if "@" in measure and lists[0, 0] else values
            low, high = np.percentile(resampled, [2.5, 97.5], axis=0)
            columns |= {f"{measure} low": low, f"{measure} high": high}
    notes = [f"Each figure is the row's score minus that of {versus}."] if versus else []
    notes += ["Low to high: 95% interval. The mean ranks nothing; popularity predicts no rating."]
    notes += [] if lists[0, 0] else ["No hidden rating is above the mean, so nDCG is undefined."]
    return Table(columns, pd.Index(names, name="model")).noting(notes)
