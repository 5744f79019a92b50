"""What chapter 0 says about its explorer's other settings."""

import cfguide as cf

BANDS = cf.bands()


def test_pearsons_pick_for_jordyn_is_last_under_the_other_three():
    places = [list(cf.neighbors(BANDS, "Jordyn", m).index).index("Chan") for m in cf.MAIN_FOUR]
    assert places == [6, 6, 0, 6]


def test_pearson_puts_jordyn_first_for_hailey_and_gives_veronica_no_score():
    near = cf.neighbors(BANDS, "Hailey", "pearson").index
    assert near[0] == "Jordyn"
    assert "Veronica" not in near


def test_angelica_gets_nothing_and_sam_gets_one_star_bands():
    assert all(cf.recommend_from_nearest(BANDS, "Angelica", m).empty for m in cf.MAIN_FOUR)
    assert cf.recommend_from_nearest(BANDS, "Sam").rating.tolist() == [1]
