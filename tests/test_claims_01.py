"""What chapter 1 says that none of its stored outputs shows."""

from itertools import product

import pytest

import cfguide as cf

BANDS = cf.bands()


def nearest(listener, ratings=BANDS):
    return cf.neighbors(ratings, listener, "euclidean").index[0]


def offers(listener, metric="euclidean", ratings=BANDS):
    return cf.recommend_from_nearest(ratings, listener, metric).rating.to_dict()


def rerate(listener, band, stars):
    return BANDS.with_user(listener, BANDS[listener].to_dict() | {band: stars})


@pytest.mark.parametrize(
    ("metric", "distances"),
    [
        ("manhattan", {"Sam": 3, "Veronica": 3.5}),
        ("euclidean", {"Veronica": 2.5, "Sam": 3}),
    ],
)
def test_on_the_map_the_measures_disagree_about_second_place(metric, distances):
    on_the_map = BANDS.to_frame()[["Blues Traveler", "Slightly Stoopid"]].dropna()
    scores = cf.neighbors(on_the_map, "Chan", metric).score
    assert set(BANDS.users) - set(on_the_map.index) == {"Hailey", "Jordyn"}
    assert scores.index[:3].tolist() == ["Angelica", *distances]
    assert scores.iloc[1:3].to_dict() == distances


def test_what_one_euclidean_neighbor_offers():
    assert [name for name in BANDS.users if not offers(name)] == ["Angelica", "Dan"]
    assert (nearest("Hailey"), offers("Hailey")["Phoenix"]) == ("Veronica", 4)
    assert (nearest("Sam"), list(offers("Sam").values())) == ("Hailey", [1, 1])


def test_manhattan_gives_chan_other_advice():
    assert cf.neighbors(BANDS, "Chan", "manhattan", k=2).score.to_dict() == {"Hailey": 4, "Sam": 4}
    assert offers("Chan", "manhattan")["The Strokes"] == 4


def test_half_a_star_changes_bills_advice():
    changed = rerate("Bill", "Slightly Stoopid", 3)
    assert (nearest("Bill"), list(offers("Bill"))) == ("Dan", ["The Strokes"])
    assert list(offers("Bill", ratings=changed))[0] == "Norah Jones"
    assert "Norah Jones" not in BANDS["Dan"]


def test_half_a_star_changes_the_neighbor_of_three_listeners():
    fragile = {
        name
        for name in BANDS.users
        for (band, stars), step in product(BANDS[name].items(), (-0.5, 0.5))
        if 1 <= stars + step <= 5
        and nearest(name, rerate(name, band, stars + step)) != nearest(name)
    }
    assert fragile == {"Bill", "Dan", "Veronica"}
