"""A strategy that is a list of moves in words, most wanted first. It plays at compiled speed."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from simlab.bots.layout import numbers_at
from simlab.compiler.kernel import kernel
from simlab.compiler.lanes import word_at
from simlab.engine.chance import draw
from simlab.engine.loop import RANDOM_MOVES
from simlab.engine.records import FIELD, FLAG, I16, I64, AnyComponents, AnyState, Moves, array, bot_record, record
from simlab.engine.setup import Setup
from simlab.errors import BadInput, match

MOST_LINES, MOST_TESTS = 128, 3
LEAST, MOST = -(2**15), 2**15 - 1
_SPARE_BITS = 64 - 8 * I16.itemsize
_TEST = re.compile(r"(?P<name>[\w ]+?) *(?P<sign>[<>=]=?) *(?P<number>-?\d{1,5})")

TEST = record(offset=I64, seat_step=I64, least=I64, most=I64)
"""That a number of the state is in a range. One that each seat has lies `seat_step` bytes after the last seat's."""
LINE = record(move=I64, tests=I64, test=array(TEST, MOST_TESTS))
BOT = bot_record(lines=I64, guesses=FLAG, line=array(LINE, MOST_LINES))
Bot = Annotated[Any, BOT]
Line = Annotated[Any, LINE]


@kernel
def _holds(line: Line, state: AnyState) -> bool:
    for index in range(line.tests):
        test = line.test[index]
        number = word_at(state, test.offset + test.seat_step * state.to_move) << _SPARE_BITS >> _SPARE_BITS
        if not test.least <= number <= test.most:
            return False
    return True


@kernel
def _mark(move: int) -> int:
    return 1 << ((move & FIELD) * 19 + (move >> 15) & 63)


@kernel
def choose(state: AnyState, components: AnyComponents, moves: Moves, bot: Bot) -> int:
    marks = 0  # most lines are then ruled out without a search
    for index in range(moves.count):
        marks |= _mark(moves.move[index])
    for place in range(bot.lines):
        line = bot.line[place]
        if marks & _mark(line.move) and _holds(line, state):
            for index in range(moves.count):
                if moves.move[index] == line.move:
                    return line.move
    return moves.move[draw(bot.chance, RANDOM_MOVES, moves.count)]


def strategy_of(script: str) -> dict[str, Any]:
    """What a strategy's file would define."""
    return {"BOT": BOT, "choose": choose, "prepare": partial(_prepare, script), "_trusted": lambda bot: not bot.guesses}


def _prepare(script: str, bot: Any, setup: Setup, options: Mapping[str, Any]) -> None:
    wording, lines = getattr(setup.game.rulebook, "wording", None), [line.strip() for line in script.splitlines()]
    lines = [line for line in lines if line and not line.startswith("#")]
    if not wording or len(lines) > MOST_LINES:
        raise BadInput(f"A SCRIPT needs a game made of a kit.Rulebook, and may have {MOST_LINES} lines.")
    moves = {wording.move_words(setup, None, move): move for move in wording.every_move(setup)}
    bot.lines = len(lines)
    for stored, line in zip(bot.line, lines, strict=False):
        words, _, conditions = line.rpartition(" if ") if re.search(r" if .*[<>=]", line) else (line, "", "")
        tests = [_test(each.strip(), setup, line) for each in conditions.split(" and ") if each]
        if len(tests) > MOST_TESTS:
            raise BadInput(f"The SCRIPT's line {line!r} has more than {MOST_TESTS} conditions. Leave some out.")
        stored["move"], stored["tests"] = moves[match(words, moves, "move in the SCRIPT:")], len(tests)
        for index, test in enumerate(tests):
            stored["test"][index] = test
            bot.guesses |= any(test[0] in _bytes_of(name, setup) for name in _unseen(wording.outline))
            bot.guesses |= bool(wording.outline.at_once)


def _unseen(outline: Any) -> list[str]:
    """The fields that hide something even from their owner."""
    pieces = outline.paths(lambda each: getattr(each.declaration, "seen_by", "") in ("nobody", "others"))
    return [*(each.name for each in pieces), *(each.name for each in outline.secrets if not each.owned)]


def _bytes_of(field: str, setup: Setup) -> range:
    kind, offset, *_ = dict(setup.game.state.fields or ())[field]
    return range(offset, offset + kind.itemsize)


def _test(text: str, setup: Setup, line: str) -> tuple[int, int, int, int]:
    if not (found := _TEST.fullmatch(text)):
        raise BadInput(f"In the SCRIPT's line {line!r}, write a condition as `coins >= 4`, with =, <, <=, > or >=.")
    places, number = _places(setup), int(found["number"])
    sign, strict = found["sign"][0], found["sign"] in "<>"
    least, most = (LEAST if sign == "<" else number + strict), (MOST if sign == ">" else number - strict)
    return *places[match(found["name"], places, "number in the SCRIPT:")], least, most


def _places(setup: Setup) -> dict[str, tuple[int, int]]:
    """The round, each field that is a number, the size of each zone, and its copies of each card: `supply Gold`."""
    state: Any = setup.game.state
    places = {"round": (state.fields["round_number"][1], 0)}
    outline = setup.game.rulebook.outline
    for name in (*(outline.fields.keys() & state.names), "turn", *["_about"] * outline.asks):
        parts, owned = state[name].base.names or (), outline.is_owned(name)
        step = state[name].itemsize // state[name].shape[0] if owned else 0
        for part in [f".{each}" for each in ("total", "space") if each in parts] if parts else [""]:
            offsets, kind = numbers_at(state, name + part)
            if kind == I16 and offsets.ndim == owned:
                places[name.lstrip("_")] = int(offsets.min()), step
        for part in {"copies", "amounts"}.intersection(parts):
            layout = outline.state.fields[name][0]
            things = setup.game.rulebook.contents(setup).bound(getattr(layout, "item", layout).declaration.of)
            first = int(numbers_at(state, f"{name}.{part}").offsets.min())
            places |= {f"{name} {thing}": (first + at * I16.itemsize, step) for at, thing in enumerate(things)}
    return places
