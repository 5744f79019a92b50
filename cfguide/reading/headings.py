"""What a heading says about its column."""

import re
from collections import Counter

NOUNS = {
    "user": "user username person people student pupil respondent participant listener viewer "
    "reader rater reviewer critic customer member player judge friend nickname surname email who",
    "item": "item title movie film band artist album song track book isbn product asin game show "
    "anime joke restaurant business cuisine dish food",
    "rating": "rating score star vote value rate",
}
ROLES = {noun + end: kind for kind in NOUNS for noun in NOUNS[kind].split() for end in ("", "s")}
FILLER = re.compile("id|names?|your|full|first|last|address|number|what|is|s|enter|please")
BACKGROUND = re.compile(
    r"(what is |what s )?(your )?(age|gender|sex|(birth |release |school )?year( of \w+)?|date"
    r"( of \w+)?|class|group|section|semester|grade|(zip|post|postal) ?(code)?|phone( number)?"
    r"|time ?stamp|(start|completion|last modified) time|duration.*|runtime|progress|index|rank"
    r"|row|no|nr|n|unnamed \d+|(\w+ )?id|(student |roll )?number( of .*)?|(any |other )*"
    r"(comments?|notes?|feedback))|(how (many|old|often)|(what|which) (year|grade|class)) .*"
)
ASKING = re.compile(r"\b(rate|rating|how (much|would|do|did) )", re.IGNORECASE)
GRID = re.compile(r"(.*?) ?\[((?:[^][]|\[[^][]*\])+)\]")  # either part may hold brackets


def words(heading: str) -> list[str]:
    """The words of "userId", "User_ID" or "userid": user, id."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).casefold().replace("e-mail", "email")
    found = []
    for word in re.findall(r"[^\W_]+", spaced):
        found += [word[:-2], "id"] if word.endswith("id") and word[:-2] in ROLES else [word]
    return found


def role(heading: str) -> str | None:
    """Whether a heading announces a "user", an "item" or a "rating"."""
    said = words(heading)
    kinds = {ROLES.get(word) for word in said if not FILLER.fullmatch(word)}
    if "/" in heading or "\\" in heading:  # "Film / Name" speaks of both sides
        return None
    if not kinds:
        return "user" if {"name", "names"} & set(said) else None
    if "rating" in kinds and None not in kinds:  # "Book-Rating"
        return "rating"
    return kinds.pop() if len(kinds) == 1 else None


def is_background(heading: str) -> bool:
    """Whether a column is about the row, as an age or a timestamp is, and so rates no item."""
    if heading == "#" or heading.startswith(("Points - ", "Feedback - ")):  # from a quiz
        return True
    return role(heading) == "rating" or bool(BACKGROUND.fullmatch(" ".join(words(heading))))


def questions(headings: list[str], is_form: bool) -> dict[int, tuple[str, str]]:
    """The question and the item of each heading that shares its question with others."""
    asked = _in_grids(headings) or _in_sentences(headings)
    # With no timestamp to mark a form, a few titles among many may only look like questions.
    asking = any(ASKING.search(question) for question, _ in asked.values())
    return asked if is_form or len(asked) > len(headings) * (0.1 if asking else 0.5) else {}


def _in_grids(headings: list[str]) -> dict[int, tuple[str, str]]:
    grids = {at: found for at, text in enumerate(headings) if (found := GRID.fullmatch(text))}
    rows = Counter(found[1] for found in grids.values())
    worded = {found[1] for found in grids.values() if not found[2].isdigit()}  # not "Dune [1984]"
    return {
        at: (found[1], found[2].strip())
        for at, found in grids.items()
        if ASKING.search(found[1]) or (rows[found[1]] > 1 and found[1] in worded)
    }


def _in_sentences(headings: list[str]) -> dict[int, tuple[str, str]]:
    openings = {at: _openings(text) for at, text in enumerate(headings) if ASKING.search(text)}
    uses = Counter(opening for some in openings.values() for opening in some)
    shared = [opening for opening in uses if uses[opening] > max(1, len(openings) / 2)]
    question = max(shared, key=len, default="")
    return {
        at: (question.strip(), headings[at].removeprefix(question).rstrip(".:?"))
        for at, some in openings.items()
        if question in some
    }


def _openings(heading: str) -> list[str]:
    """Each way to end the question in "Rate the film Up", short of a capital letter."""
    found = []
    for gap in re.finditer(r"[ .](?=\S)", heading):
        opening = heading[: gap.end()]
        if verbs := list(ASKING.finditer(opening)):
            if (rest := opening[verbs[-1].end() :]) != rest.lower():
                break
            found.append(opening)
    return found
