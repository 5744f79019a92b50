"""Collaborative filtering, small enough to read: metrics, neighbors and recommendations."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .datasets import bands, movies, simulate
from .display import Table, number, source
from .evaluation import evaluate
from .finding import find
from .metric import Metric, distance, similarity
from .metrics import (
    MAIN_FOUR,
    as_metric,
    centered_cosine,
    chebyshev,
    cosine,
    euclidean,
    manhattan,
    minkowski,
    pearson,
    pearson_one_pass,
    shared_cosine,
)
from .neighbors import compare, neighbors, pairwise
from .ratings import Ratings
from .recommender import Recommender, recommend_from_nearest

if TYPE_CHECKING:
    from .exercises import check, my_metrics
    from .explorer import explore
    from .picture import figure
    from .reading import read_ratings

# Loaded on first use, so that `import cfguide` waits for no plotting or widget library.
_LAZY = {
    "check": "exercises",
    "my_metrics": "exercises",
    "explore": "explorer",
    "figure": "picture",
    "read_ratings": "reading",
}

__all__ = [
    "MAIN_FOUR",
    "Metric",
    "Ratings",
    "Recommender",
    "Table",
    "as_metric",
    "bands",
    "centered_cosine",
    "chebyshev",
    "check",
    "compare",
    "cosine",
    "distance",
    "euclidean",
    "evaluate",
    "explore",
    "figure",
    "find",
    "manhattan",
    "minkowski",
    "movies",
    "my_metrics",
    "neighbors",
    "number",
    "pairwise",
    "pearson",
    "pearson_one_pass",
    "read_ratings",
    "recommend_from_nearest",
    "shared_cosine",
    "similarity",
    "simulate",
    "source",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'cfguide' has no attribute {name!r}")
    return getattr(import_module(f".{_LAZY[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
