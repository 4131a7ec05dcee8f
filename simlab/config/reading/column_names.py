"""What a heading means: a column by its own or another name, a slip, or one of the designer's own columns."""

import difflib
import re
from collections.abc import Collection

from simlab.errors import plain, respelt

REMOVE = "remove"
NOTES = ("note", "notes", "comment", "comments", "remark", "remarks")
_COPIES = ("copies", "count", "qty", "quantity", "number_of_copies", "card_count")
_SAME = (
    _COPIES,
    ("name", "card_name", "card", "title"),
    ("kind", "type", "card_type"),
    ("cost", "price"),
    ("points", "vp", "vps", "victory_points"),
    ("player", "player_name", "tester", "playtester"),
    ("game", "game_name", "game_title", "board_game", "objectname"),
    ("level", "difficulty"),
    ("character", "role"),
    ("bot_score", "opponent_score", "automa_score"),
)
_ODDS = ("weight", "weights", "weighting", "probability", "prob", "odds", "chance", "frequency", "likelihood")
_SWITCHES = ("enabled", "disabled", "include", "included", "exclude", "excluded", "skip", "delete", "deleted", "ignore")
_DESCRIPTIVE = re.compile(
    r"(card_)?(art|artist|artwork|back|description|desc|file|flavor|flavour|id|image|img|picture|status|template|text"
    r"|url|date|time|game|play|location|place|minutes|duration|result|winner|won)s?"
)
"""Some are spelt much like a real column, and none is a slip for one."""


def words_of(heading: str) -> str:
    """Brackets and signs count as spaces, since no field's name can have them."""
    return "_".join(re.findall(r"[^\W_]+", respelt(plain(heading[:80]))))


def column_for(heading: str, columns: Collection[str]) -> str | None:
    """The column that a heading names, in any usual spelling or by another usual word."""
    name = plain(heading[:80])
    if name in columns:
        return name
    spelt = words_of(name)
    words = [spelt, *(word for same in _SAME if spelt in same for word in same)]
    known = {respelt(column): column for column in columns}
    return next((known[word] for word in words if word and word in known), None)


def name_among(headings: Collection[str]) -> str | None:
    """The first such as `Common name`, for a sheet with no plainer heading for its names."""
    ends = ((heading, *words_of(heading).rpartition("_")) for heading in headings)
    return next((each for each, start, _, end in ends if end == "name" and not _DESCRIPTIVE.fullmatch(start)), None)


def is_loose(heading: str, column: str) -> bool:
    """Whether the heading is a word that need not mean the column, as `Title` need not mean `name`."""
    return respelt(plain(heading)) != respelt(column) and plain(heading) not in _COPIES


def count_columns(row: list[str], columns: Collection[str]) -> int:
    return len({column_for(cell, columns) for cell in row if cell} - {None})


def slip_for(heading: str, columns: Collection[str], unmissed: Collection[str]) -> str | None:
    """The column that an unknown heading may have been meant as. One that is not missed must be nearer still."""
    name = words_of(heading)
    if _DESCRIPTIVE.fullmatch(name):
        return None

    def nearness(column: str) -> float:
        spelt = respelt(column)
        if re.findall(r"\d+", name) != re.findall(r"\d+", spelt):
            return 0.0
        if sorted(name) == sorted(spelt):
            return 1.0
        ratio = difflib.SequenceMatcher(None, name, spelt).ratio()
        if column in unmissed:
            return ratio * (ratio >= 0.85 and abs(len(name) - len(spelt)) < 2)
        return max(ratio * (ratio >= 0.65), 0.65 * (f"_{spelt}_" in f"_{name}_"))

    return max(filter(nearness, columns), key=nearness, default=None)


def why_needed(heading: str, columns: Collection[str]) -> str:
    """For a column that is none of ours, but would change the game if it were passed over. Empty for any other."""
    name = plain(heading)
    is_table = REMOVE in columns
    if is_table and (name in _ODDS or (name in _COPIES and not column_for(name, columns))):
        copies = column_for("copies", columns)
        remedy = f"raise its {copies}" if copies else "repeat it as another row, with a number or name of its own"
        return (
            f"The column {heading!r} has no effect here. To make a face or a card likelier, {remedy}. Then remove it."
        )
    if name in _SWITCHES:
        return f"The column {heading!r} has no effect here. Delete the rows that do not count, and then the column."
    return ""
