"""Published numbers that the package must reproduce."""

import json
from pathlib import Path

import pytest

import cfguide as cf

BOOK = json.loads(Path(__file__).with_name("worked_examples.json").read_bytes())


def examples(key):
    found = [(cf.Ratings(BOOK["data"][e["data"]]), e) for e in BOOK["examples"] if key in e]
    return pytest.mark.parametrize(("ratings", "example"), found)


@examples("users")
def test_metric(ratings, example):
    a, b = example["users"]
    exact = pytest.approx(example["exact"], abs=1e-12)
    assert cf.as_metric(example["metric"])(ratings[a], ratings[b]) == exact
    assert cf.neighbors(ratings, a, example["metric"]).score[b] == exact
    assert cf.pairwise(ratings, example["metric"]).loc[b, a] == exact


@examples("recommend_from_nearest")
def test_recommend_from_nearest(ratings, example):
    found = cf.recommend_from_nearest(ratings, example["recommend_from_nearest"], example["metric"])
    assert [list(row) for row in found.rating.items()] == example["published"]


@examples("predict")
def test_predict(ratings, example):
    model = cf.Recommender(ratings, **example["options"])
    assert model.predict(*example["predict"]) == pytest.approx(example["exact"], abs=1e-12)


def test_the_bands_are_the_books(bands):
    assert {user: bands[user].to_dict() for user in bands} == BOOK["data"]["bands"]
