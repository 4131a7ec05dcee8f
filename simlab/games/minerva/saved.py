"""The numbers of the moves in games that simlab 0.2.0 saved: a kind, and then tiles, cells and words from 0."""

from typing import Any

from simlab.games.minerva.city import SIDES
from simlab.games.minerva.words import GOODS, STACKS

_KINDS = (
    *("buy", "reside", "assist", "pass", "end_the_turn", "hire", "end_the_round", "place", "staff"),
    *("run_line activate_nothing", "sell", "use", "pick", "inspire"),
    *("leave_unused forgo leave_it_where_it_was hire_no_assistant", "honour", "bathe", "lift", "shift", "demolish"),
)
_WORDS = {word: number for words in (GOODS, STACKS, ("denarii", "glory")) for number, word in enumerate(words)}
_ORIGIN = 1 << 13
"""The column and the row of the fountain."""


def earlier_move(game: Any, kind: str, *arguments: Any) -> tuple[int, ...]:
    number = next(number for number, kinds in enumerate(_KINDS) if kind in kinds.split())
    match kind:
        case "buy":
            return number, arguments[0], arguments[1] or 0
        case "run_line" | "activate_nothing":
            return number, arguments[-1] if arguments else len(SIDES)
        case "place" | "staff" | "bathe" | "lift" | "shift" | "demolish":
            return number, *(_ORIGIN + each for each in arguments)
    return number, *(_WORDS.get(each, each) for each in arguments)
