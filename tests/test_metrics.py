"""One contract for every metric, and the inputs that break other tools."""

import math
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial import distance

import cfguide as cf

from .strategies import EVERY_METRIC, profiles, tables

every_metric = pytest.mark.parametrize("metric", EVERY_METRIC, ids=lambda metric: metric.name)
both_pearsons = pytest.mark.parametrize("pearson", [cf.pearson, cf.pearson_one_pass])


def close(value):
    return pytest.approx(value, abs=1e-9, nan_ok=True)


def by_scipy(name, a, b):
    shared = sorted(a.keys() & b.keys())
    if not shared:
        return math.nan
    if name == "centered_cosine":
        if min(len(set(a.values())), len(set(b.values()))) == 1:
            return math.nan
        a, b = ({item: r - np.mean(list(p.values())) for item, r in p.items()} for p in (a, b))
    items = sorted(a | b) if name in ("cosine", "centered_cosine") else shared
    x, y = ([profile.get(item, 0.0) for item in items] for profile in (a, b))
    with warnings.catch_warnings(action="ignore"):
        if "pearson" in name:
            return stats.pearsonr(x, y).statistic if len(x) > 1 else math.nan
        if "cosine" in name:
            return 1 - distance.cosine(x, y) if any(x) and any(y) else math.nan
    power = {"manhattan": 1, "chebyshev": math.inf, "minkowski(r=3)": 3}.get(name, 2)
    return distance.minkowski(x, y, power)


@every_metric
@given(profiles, profiles)
def test_agrees_with_scipy_is_symmetric_and_in_range(metric, a, b):
    score = metric(a, b)
    assert score == close(by_scipy(metric.name, a, b))
    assert score == close(metric(b, a))
    assert math.isnan(score) or (score >= 0 if metric.is_distance else -1 <= score <= 1)


@every_metric
@given(profiles, profiles, st.sampled_from([0.25, 2, 8]), st.integers(-5, 5))
def test_invariances(metric, a, b, stretch, shift):
    def moved(profile, stretch=stretch, shift=shift):
        return {item: stretch * rating + shift for item, rating in profile.items()}

    if metric.is_distance:
        assert metric(moved(a), moved(b)) == close(stretch * metric(a, b))
    elif metric in (cf.cosine, cf.shared_cosine):
        assert metric(moved(a, shift=0), b) == close(metric(a, b))
    else:
        assert metric(moved(a), b) == close(metric(a, b))


@every_metric
@given(tables)
def test_a_whole_table_agrees_with_single_pairs_in_any_row_order(metric, table):
    ratings, me = cf.Ratings(table), min(table)
    backward = cf.Ratings({u: dict(reversed(p.items())) for u, p in reversed(table.items())})
    square, near = cf.pairwise(ratings, metric), cf.neighbors(ratings, me, metric)
    assert square.equals(cf.pairwise(backward, metric))
    assert near.equals(cf.neighbors(backward, me, metric))
    singly = {other: metric(table[me], table[other]) for other in table if other != me}
    assert square[me].drop(me).to_dict() == close(singly)
    assert cf.compare(ratings, me, [metric])[metric.name].to_dict() == close(singly)
    defined = [(float(f"{metric.merit(-s):.12g}"), u) for u, s in singly.items() if s == s]
    assert near.index.tolist() == [user for _, user in sorted(defined)]


@every_metric
def test_nothing_shared_is_undefined(metric):
    assert math.isnan(metric({"x": 5, "y": 1}, {"w": 2}))
    assert metric.why_undefined({"x": 5}, {"w": 2}) == "they share no item"


@both_pearsons
def test_pearson_needs_some_spread(pearson):
    assert math.isnan(pearson([3.3] * 3, [3.3] * 3))
    assert math.isnan(pearson([1.2] * 6, [1, 2, 3, 4, 5, 1]))


@both_pearsons
def test_pearson_survives_large_ratings(pearson):
    assert pearson([1e8 + 1, 1e8 + 2, 1e8 + 3], [1, 2, 3]) == 1


def test_rounding_does_not_turn_no_relation_into_a_weak_one():
    assert cf.pearson([0.1, 0.2, 0.3], [0.7, 0.1, 0.7]) == 0


def test_zero_is_a_rating():
    a, b = {"x": 0, "y": 3}, {"x": 4, "z": 2}
    assert math.isnan(cf.shared_cosine(a, b))
    assert "rated every shared item 0" in cf.shared_cosine.why_undefined(a, b)
    assert len(cf.Ratings({"A": a})) == 2


@pytest.mark.parametrize(
    ("x", "y", "r", "expected"),
    [([1, 1], [5, 4], 1000, 4), ([1, 1], [5, 4], math.inf, 4), ([1], [1.5], 1100, 0.5)],
)
def test_minkowski_with_a_huge_r(x, y, r, expected):
    assert cf.minkowski(x, y, r=r) == expected


@pytest.mark.parametrize("r", [0, -1, math.nan, "2"])
def test_minkowski_refuses_a_bad_r(r):
    with pytest.raises(ValueError, match="r must be above 0"):
        cf.minkowski.using(r=r)


def test_mistakes_in_naming_a_metric_get_advice(bands):
    with pytest.raises(ValueError, match="Did you mean 'pearson'.*manhattan, euclidean"):
        cf.neighbors(bands, "Chan", "peerson")
    with pytest.raises(TypeError, match="@cf.distance or @cf.similarity"):
        cf.neighbors(bands, "Chan", lambda x, y: 0)
    with pytest.raises(TypeError, match="no parameter 'p'"):
        cf.minkowski([1], [2], p=3)
    with pytest.raises(TypeError, match="not names"):
        cf.pearson("Chan", "Dan")
    with pytest.raises(TypeError, match="must return one number"):
        cf.distance(lambda x, y: x - y)([1, 2], [2, 3])


def test_a_learners_metric_works_wherever_a_built_in_one_does(bands):
    @cf.distance
    def taxi(x, y):
        x -= y  # changing its arguments harms nothing
        return sum(abs(x))

    assert cf.pairwise(bands, taxi).equals(cf.pairwise(bands, "manhattan"))
    mine, built_in = (cf.Recommender(bands, m).recommend_all() for m in (taxi, "manhattan"))
    assert mine.equals(built_in)
