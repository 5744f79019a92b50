"""Neighbors: ties, strangers, limits, and start-up cost."""

import subprocess
import sys

import numpy as np
import pytest

import cfguide as cf
from cfguide.groups import best_first, stable_order

STRANGER = cf.Ratings({"A": {"x": 5, "y": 1}, "B": {"x": 5, "y": 1, "z": 4}, "C": {"w": 2}})


@pytest.mark.parametrize("metric", cf.MAIN_FOUR)
def test_a_stranger_is_nobodys_neighbor(metric):
    assert cf.neighbors(STRANGER, "A", metric, k=99).index.tolist() == ["B"]
    for result in (cf.neighbors, cf.recommend_from_nearest):
        empty = result(STRANGER, "C", metric)
        assert empty.empty
        assert "nobody else shares an item with C" in repr(empty)
        assert "nobody else shares" in empty._repr_html_()


def test_empty_and_undefined_results_say_why(bands):
    assert "already rated everything that Veronica" in repr(
        cf.recommend_from_nearest(bands, "Angelica")
    )
    assert "shares 7 items" in repr(cf.neighbors(bands, "Chan", min_shared=7))
    assert "only user" in repr(cf.compare(cf.Ratings({"A": {"x": 1}}), "A"))
    for table in (cf.compare(bands, "Hailey"), cf.pairwise(bands, "pearson")):
        assert "NaN" not in repr(table)
        assert "Hailey and Sam: Hailey gave all 3 shared items the same rating" in repr(table)


@pytest.mark.parametrize("scale", [1, 1e-9, 1e7, -1])
def test_scores_equal_to_twelve_digits_are_tied(scale):
    def order(*scores):
        return best_first(scale * np.array(scores), np.arange(len(scores))).tolist()

    assert order(1 - 1e-13, 1 + 1e-13, 1.0) == [0, 1, 2]
    assert order(0.3, 0.1 + 0.2, 0.3) == [0, 1, 2]
    assert order(1.0, 1 + 2e-11) == ([1, 0] if scale > 0 else [0, 1])


@pytest.mark.parametrize("k", [0, -1, 1.5, "3", True])
def test_a_bad_k_is_refused(bands, k):
    with pytest.raises(ValueError, match="k must be a whole number, 1 or more"):
        cf.neighbors(bands, "Chan", k=k)


@pytest.mark.parametrize("large", [7, 2**62])
def test_a_stable_order_for_codes_of_any_size(large):
    assert stable_order(np.array([large, 0, large, 0])).tolist() == [1, 3, 0, 2]


def test_seventy_thousand_users_need_no_square_table():
    crowd = cf.simulate(70_000, 1_000, sparsity=0.997)
    assert len(cf.neighbors(crowd, crowd.users[0], "cosine", k=5)) == 5
    with pytest.raises(ValueError, match="neighbors"):
        cf.pairwise(crowd)


def test_the_bands_wait_for_no_compiler_and_no_plots():
    program = """if True:
        import sys, cfguide as cf
        for _ in range(200):
            cf.pairwise(cf.bands(), "pearson"), cf.Recommender(cf.bands()).recommend_all()
        print(sorted({"numba", "matplotlib", "ipywidgets", "scipy"} & set(sys.modules)))
    """
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
