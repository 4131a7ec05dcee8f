"""What a heading means: a column by its own or another name, a slip, or one of the designer's own columns."""

import difflib
import re
from collections.abc import Collection

from simlab.errors import plain, respelt

NOTES = ("note", "notes", "comment", "comments", "remark", "remarks")
_COPIES = ("copies", "count", "qty", "quantity", "number_of_copies", "card_count")
_SAME = (
    _COPIES,
    ("name", "card_name", "card", "title"),
    ("kind", "type", "card_type"),
    ("cost", "price"),
    ("points", "vp", "vps", "victory_points"),
    ("player", "player_name", "tester", "playtester"),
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


def column_for(heading: str, columns: Collection[str]) -> str | None:
    """The column that a heading names, in any usual spelling or by another usual word."""
    name = plain(heading[:80])
    if name in columns:
        return name
    words = {respelt(name), *(word for same in _SAME if name in same for word in same)}
    return next((column for column in sorted(columns) if respelt(column) in words), None)


def is_loose(heading: str, column: str) -> bool:
    """Whether the heading is a word that need not mean the column, as `Title` need not mean `name`."""
    return respelt(plain(heading)) != respelt(column) and plain(heading) not in _COPIES


def count_columns(row: list[str], columns: Collection[str]) -> int:
    return len({column_for(cell, columns) for cell in row if cell} - {None})


def slip_for(heading: str, columns: Collection[str], present: Collection[str]) -> str | None:
    """The column that an unknown heading may have been meant as. Beside that very column, it must be nearer still."""
    name = respelt(plain(heading[:80]))
    if _DESCRIPTIVE.fullmatch(name):
        return None
    words = "_".join(re.findall(r"[^\W_]+", name))

    def nearness(column: str) -> float:
        spelt = respelt(column)
        if sorted(name) == sorted(spelt):
            return 1.0
        ratio = difflib.SequenceMatcher(None, name, spelt).ratio()
        if column in present:
            return ratio * (ratio >= 0.85)
        within = f"_{spelt}_" in f"_{words}_" or column_for(words, [column])
        return max(ratio * (ratio >= 0.65), 0.65 * bool(within))

    return max(filter(nearness, columns), key=nearness, default=None)


def why_needed(heading: str, columns: Collection[str]) -> str:
    """For a column that is none of ours, but would change the game if it were passed over. Empty for any other."""
    name = plain(heading)
    if name in _ODDS or (name in _COPIES and not column_for(name, columns)):
        copies = column_for("copies", columns)
        remedy = f"raise its {copies}" if copies else "repeat it as another row, with a number or name of its own"
        return (
            f"The column {heading!r} has no effect here. To make a face or a card likelier, {remedy}. Then remove it."
        )
    if name in _SWITCHES:
        return f"The column {heading!r} has no effect here. Delete the rows that do not count, and then the column."
    return ""
