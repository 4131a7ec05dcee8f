"""Choices that all seats make at once. They are asked in turn, so the earlier answers must be hidden from the later.

While they last, `_before` holds the state as it was before the first answer. The ladder reads that. Any other strategy
is shown a position in which the earlier seats have answered at random.
"""

import ast
from collections.abc import Iterable
from typing import Any

from simlab.engine.records import MOVES, OVER
from simlab.kit.declarations import Record, trusted
from simlab.kit.kinds import CONFIG, OUT, STATE
from simlab.kit.lowering.source import tree_of
from simlab.kit.primitives import copy_bytes
from simlab.kit.rulebook import FIRST, LATER

MOST_ANSWERS, SPARE_AT = 64, MOVES.itemsize
_CHANGING = (
    *("deal", "give", "pour", "swap", "add", "roll", "take", "append", "pop", "remove", "clear", "pay", "gain"),
    *("give_from", "put", "draw", "advance", "fill", "insert", "turn", "reroll"),
)


class Answer(Record):
    seat = trusted("q")
    move = trusted("q")


def note_answer(game: Any, move: int) -> None:
    if game._before[0] and game._answers < MOST_ANSWERS:
        game._answer[game._answers].seat, game._answer[game._answers].move = game.to_move, move
        game._answers += 1


def seal(game: Any, asker: int) -> None:
    """After each move. `asker` made it, if it asked something.

    The last seat's answer may reveal all and then ask it something else. That is sealed only if earlier answers
    led to such a question too.
    """
    next_sealed = next((each.at_once for each in game._asked if each.at_once), 0)
    follows = asker == game.to_move and game._waiting > 0 and game._asked[0].at_once == 0
    if next_sealed == LATER or (follows and game._followed):
        game._followed |= follows
        return
    for place in range(game._answers):
        game._answer[place].reset()
    game._answers, game._followed = 0, False
    if game._before[0]:
        game._before.fill(0)
    if game._waiting and game._asked[0].at_once == FIRST:
        game._asked[0].at_once = LATER
        copy_bytes(game, (STATE, game._outline.before_at), (STATE, 0), game._outline.before_at)


def _listed(game: Any, legal_moves: Any) -> int:
    """A hash of the legal moves."""
    game._moves.count = found = 0
    legal_moves(game)
    for place in range(game._moves.count):
        found = (found * 1_000_003 + game._moves.move.at(place) + 1) % (1 << 40)
    return found


def answer_again(game: Any, seer: int, guess: Any, legal_moves: Any, apply: Any) -> bool:
    """The seer as it did, and the others at random. If that leads to another choice, the position is left as it was."""
    if not game._before[0]:
        return False
    outline, moves, truth = game._outline, game._moves, game._spare
    before, mover, choices = outline.before_at, game.to_move, _listed(game, legal_moves)
    copy_bytes(game, (OUT, SPARE_AT), (STATE, 0), outline.state_bytes)
    copy_bytes(game, (STATE, before), (CONFIG, outline.start_at + before), outline.live_bytes - before)
    copy_bytes(game, (STATE, 0), (OUT, SPARE_AT + before), before)
    guess(game, seer)
    copy_bytes(game, (STATE, before), (STATE, 0), before)
    copy_bytes(game, (OUT, SPARE_AT + before), (STATE, 0), before)
    game.log.kept, own = False, 0
    for _ in range(MOST_ANSWERS):
        while own < truth._answers and truth._answer[own].seat != seer:
            own += 1
        if game.to_move == OVER or not game._before[0]:
            break
        found = _listed(game, legal_moves)
        if game.to_move == mover and own == truth._answers:
            if seer != mover or found == choices:
                live = outline.live_bytes
                copy_bytes(game, (STATE, live), (OUT, SPARE_AT + live), outline.state_bytes - live)
                return True
            break
        move = moves.move[game._drawn_below(moves.count, 0)]
        if game.to_move == seer and own < truth._answers:
            if any(moves.move[place] == truth._answer[own].move for place in range(moves.count)):
                move = truth._answer[own].move
            own += 1
        apply(game, move)
    copy_bytes(game, (STATE, 0), (OUT, SPARE_AT), outline.state_bytes)
    for place in range(game._answers):
        game._answer[place].move *= game._answer[place].seat == seer
    return False


def asked_by(calls: Iterable[ast.Call], *names: str) -> set[str]:
    """The methods that are named in calls of these."""
    given = (each for call in calls if _own(call.func) in names for each in (*call.args, *call.keywords))
    return {_own(node) for each in given for node in ast.walk(each)}


def is_sealed(outline: Any, choice: str) -> bool:
    """One that uses up what its legality rests on, as a draft from one row does, is answered in the open."""
    tree = tree_of(outline.methods[choice])
    tests = [*(each for each in tree.body if "only_if" in ast.unparse(each)), *tree.args.defaults]
    tested = {_own(node) or getattr(node, "id", "") for node in _reached(outline, tests)}
    changes = (node for node in _reached(outline, tree.body) if _changes_something(node))
    changed = {_own(each) for node in changes for each in ast.walk(node)}
    return not any(name in outline.fields and not outline.is_owned(name) for name in tested & changed)


def _reached(outline: Any, steps: Iterable[ast.AST]) -> list[Any]:
    """Their nodes, and those of the methods that they call."""
    nodes, called = [node for step in steps for node in ast.walk(step)], set[str]()
    for node in nodes:
        if isinstance(node, ast.Call) and (name := _own(node.func)) in outline.methods.keys() - called:
            called.add(name)
            nodes += ast.walk(tree_of(outline.methods[name]))
    return nodes


def _changes_something(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return getattr(node.func, "attr", "") in _CHANGING
    return isinstance(getattr(node, "ctx", None), ast.Store)


def _own(node: Any) -> str:
    """The name in `self.name`."""
    return node.attr if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self" else ""
