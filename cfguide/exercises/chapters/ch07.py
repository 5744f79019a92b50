"""Exercises for chapter 7: four measures side by side."""

import math

from ...metric import similarity
from ..kinds import Function, Value


def four_scores():
    manhattan = 2 + 3 + 1
    euclidean = math.sqrt(2**2 + 3**2 + 1**2)
    # Centered on the shared bands, Ivy is -1, 0, 1 and Noor is -1, 1, 0.
    pearson = (1 + 0 + 0) / math.sqrt(2 * 2)
    # Noor's norm includes the band that only Noor rated.
    cosine = (1 * 3 + 2 * 5 + 3 * 4) / math.sqrt((1 + 4 + 9) * (9 + 25 + 16 + 25))
    return [manhattan, euclidean, pearson, cosine]


def four_scores_but(**wrong):
    right = dict(zip(["manhattan", "euclidean", "pearson", "cosine"], four_scores(), strict=True))
    return lambda: list((right | wrong).values())


def nearest_first(scores, is_distance):
    names = sorted(name for name in scores if not math.isnan(scores[name]))
    return sorted(names, key=lambda name: scores[name], reverse=not is_distance)


def undefined_as_zero(scores, is_distance):
    filled = {name: 0 if math.isnan(score) else score for name, score in scores.items()}
    return nearest_first(filled, is_distance)


def undefined_kept(scores, is_distance):
    return sorted(sorted(scores), key=scores.get, reverse=not is_distance)


def ties_as_given(scores, is_distance):
    names = [name for name in scores if not math.isnan(scores[name])]
    return sorted(names, key=scores.get, reverse=not is_distance)


def ties_backward(scores, is_distance):
    names = nearest_first(scores, True)
    return names if is_distance else names[::-1]


def consensus(rankings):
    totals = dict.fromkeys(rankings[0], 0)
    for ranking in rankings:
        for place, name in enumerate(ranking, start=1):
            totals[name] += place
    return min(sorted(totals), key=lambda name: totals[name])


def last_ranking_only(rankings):
    totals = dict.fromkeys(rankings[0], 0)
    for ranking in rankings:
        for place, name in enumerate(ranking, start=1):
            totals[name] = place
    return min(sorted(totals), key=lambda name: totals[name])


def largest_total(rankings):
    return consensus([ranking[::-1] for ranking in rankings])


def choices():
    return ["cosine", "euclidean", "pearson", "manhattan"]


def thumbs(a, b):
    shared = [band for band in a if band in b]
    if not shared:
        return math.nan
    alike = [band for band in shared if (a[band] > 3) == (b[band] > 3)]
    return len(alike) / len(shared)


def only_both_up(a, b):
    both_up = [a[band] > 3 and b[band] > 3 for band in a if band in b]
    return sum(both_up) / len(both_up) if both_up else math.nan


def three_is_up(a, b):
    return thumbs(*({band: 5 if z[band] >= 3 else 1 for band in z} for z in (a, b)))


def blanks_are_down(a, b):
    return thumbs(dict.fromkeys(b, 0) | a, dict.fromkeys(a, 0) | b)


def nothing_shared_gives(score):
    return lambda a, b: thumbs(a, b) if a.keys() & b.keys() else score


EXERCISES = [
    Value(
        name="four_scores",
        hint="Three of the measures see only the three shared bands. Cosine also counts Noor's "
        "fourth band, in Noor's norm.",
        solution=four_scores,
        why="The gaps are 2, 3 and 1. The means over the shared bands are 2 and 4. Only cosine "
        "notices Norah Jones, who makes Noor's vector longer and adds nothing to the dot product.",
        mistakes={
            "Three are right. Your cosine leaves out the band that only Noor rated, which makes "
            "it the shared cosine.": four_scores_but(cosine=25 / math.sqrt(14 * 50)),
            "Three are right. Euclidean is missing its square root.": four_scores_but(euclidean=14),
            "Three are right. Manhattan is missing its absolute value: a gap is never "
            "negative.": four_scores_but(manhattan=-6),
            "Three are right. Pearson takes its means over the shared bands, and yours takes "
            "in Noor's fourth.": four_scores_but(pearson=1 / math.sqrt(2 * 2.1875)),
            "Your distances take Ivy's blank as a 0. They should skip that band.": four_scores_but(
                manhattan=11, euclidean=math.sqrt(39)
            ),
        },
    ),
    Function(
        name="nearest_first",
        hint="Drop the names for which `math.isnan(score)` is true. Sort the rest by name, and "
        "then again by score: `sorted` keeps tied entries in the order it found them, even with "
        "`reverse=True`.",
        solution=nearest_first,
        why="Undefined scores must go before the sort, because NaN is neither smaller nor larger "
        "than any number. Sorting by name first settles the ties.",
        cases=[
            ({"Ann": 3.0, "Bo": 1.0, "Cy": 2.0}, True),
            ({"Ann": 0.2, "Bo": 0.9, "Cy": -0.5}, False),
            ({"Ann": math.nan, "Bo": -0.4, "Cy": 0.0}, False),
            ({"Ann": 4.0, "Bo": math.nan, "Cy": 0.0}, True),
            ({"Cy": 2.0, "Ann": 2.0, "Bo": 5.0}, True),
            ({"Cy": 0.5, "Bo": 0.8, "Ann": 0.5}, False),
            ({"Ann": math.nan}, True),
            ({}, False),
        ],
        mistakes={
            "You sort the wrong way for a similarity, where larger is nearer.": (
                lambda scores, _: nearest_first(scores, True)
            ),
            "You sort the wrong way for a distance, where smaller is nearer.": (
                lambda scores, _: nearest_first(scores, False)
            ),
            "You sort the wrong way: the farthest comes first.": (
                lambda scores, is_distance: nearest_first(scores, not is_distance)
            ),
            "An undefined score is ranked as if it were 0. It has no place.": undefined_as_zero,
            "Names with an undefined score are still in your list.": undefined_kept,
            "Tied names come out in the order they went in, not alphabetically.": ties_as_given,
            "Reversing the whole list also reverses the order of tied names.": ties_backward,
        },
    ),
    Function(
        name="consensus",
        hint="Print `totals` just before the `return`. With three rankings, can a total be 1?",
        solution=consensus,
        planted=last_ranking_only,
        why="Each ranking overwrote the one before, so the last measure decided alone. Adding up "
        "places is called a Borda count. It works across measures because places, unlike scores, "
        "all have the same unit.",
        cases=[
            ([["Ann", "Bo"], ["Ann", "Bo"], ["Bo", "Ann"]],),
            ([["Ann", "Bo", "Cy"], ["Cy", "Bo", "Ann"], ["Bo", "Cy", "Ann"]],),
            ([["Ann", "Bo", "Cy", "Di"], ["Cy", "Bo", "Di", "Ann"], ["Di", "Bo", "Ann", "Cy"]],),
            ([["Bo", "Ann"], ["Ann", "Bo"]],),
            ([["Cy", "Ann", "Bo"]],),
            ([["Di"], ["Di"]],),
        ],
        mistakes={
            "Only the last ranking has any effect on your answer.": last_ranking_only,
            "You pick the largest total, but first place is the smallest number.": largest_total,
        },
    ),
    Value(
        name="choose_a_measure",
        hint="Ask of each case: is it mostly blanks? Do people use the scale differently? If "
        "neither, should one large gap count for more than several small ones?",
        solution=choices,
        why="The podcasts are sparse. The thermostats and the timesheets are dense, and their "
        "magnitudes matter: squaring makes one large gap costly, while Manhattan counts every "
        "hour alike. The judges differ by grade inflation.",
        mistakes={
            "Look again at the two distances. Which one makes a single large gap count for "
            "more?": lambda: ["cosine", "manhattan", "pearson", "euclidean"],
            "Look again at the two similarities. Which one subtracts each person's mean, and "
            "which one rewards overlap?": lambda: ["pearson", "euclidean", "cosine", "manhattan"],
        },
    ),
    Function(
        name="thumbs",
        hint="`a[band] > 3` is True or False, and so is `b[band] > 3`. The thumbs match when "
        "those two are equal.",
        solution=thumbs,
        why="Two thumbs down are as much an agreement as two thumbs up. Dividing by the number "
        "of shared bands keeps the score between 0 and 1.",
        metric=similarity,
        cases=[
            ({"x": 5, "y": 1}, {"x": 4, "y": 2}),
            ({"x": 5, "y": 1}, {"x": 1, "y": 5}),
            ({"x": 3, "y": 4}, {"x": 3.5, "y": 5}),
            ({"x": 5, "y": 2, "z": 4}, {"x": 4, "y": 4, "w": 5}),
            ({"x": 5, "y": 2, "z": 1}, {"x": 4, "y": 3, "z": 5}),
            ({"x": 5}, {"y": 5}),
        ],
        mistakes={
            "You count only the bands that both like. Two thumbs down also match.": only_both_up,
            "You take 3 stars as a thumb up. It takes more than 3.": three_is_up,
            "You take a blank as a zero, and so as a thumb down. Skip it.": blanks_are_down,
            "With nothing shared you return 0, which claims that they always disagree.": (
                nothing_shared_gives(0)
            ),
            "With nothing shared you return -1, which looks like a score. It is undefined.": (
                nothing_shared_gives(-1)
            ),
        },
    ),
]
