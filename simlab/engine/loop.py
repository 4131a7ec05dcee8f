"""The play loop. It knows no game and no strategy, so it is compiled once."""

from typing import Annotated, Any

from simlab.compiler.bits import bits_of
from simlab.compiler.kernel import kernel
from simlab.compiler.pointers import call, call_for_int, copy_bytes
from simlab.compiler.types import array_type
from simlab.engine import rules as game
from simlab.engine.chance import TABLE, draw, rekey
from simlab.engine.records import (
    ANY_STATE,
    CAPPED,
    CHANCE,
    F64,
    FLAG,
    I16,
    I32,
    I64,
    MAX_SEATS,
    MAX_STEPS,
    MOVES,
    NONE,
    OVER,
    PROGRESS,
    RULES,
    SCORES,
    AnyBot,
    AnyComponents,
    AnyState,
    Chance,
    Moves,
    array,
    record,
    spaced_record,
)
from simlab.engine.standings import standing, total
from simlab.engine.views import bot_at, components_at, state_at

MAX_STRATEGIES = 32
CHANCE_BYTES = CHANCE.itemsize
RANDOM_MOVES = 0
"""The chance source of mistakes and of random moves."""
MISTAKE_SCALE = 1 << 30
IN_PYTHON = 0
"""The code address of a strategy that is not compiled. Its games wait for an answer."""
AT_RANDOM = -1
"""In place of the address of `any_move`. It looks at nothing, so the loop draws for it and prepares no view."""

SEATED = record(code=I64, bot=I64, mistakes=F64, trusted=FLAG)
"""A `trusted` strategy reads nothing hidden and writes nothing, so it needs no copy of the position."""
LOOP = spaced_record(
    rules=RULES,
    components=I64,
    states=I64,
    seed=I64,
    held_sources=I64,
    play_out=I64,
    strategy=array(SEATED, MAX_STRATEGIES),
    current=I64,
    bot_is_choosing=FLAG,
    seen=ANY_STATE,
    moves=MOVES,
    offered=MOVES,
    scores=SCORES,
)
"""`play_out`, if not 0, is the address of a quicker way through a game in which all play at random."""
MATCH = record(
    deal=I64,
    held_deal=I64,
    strategy=array(I16, MAX_SEATS),
    **PROGRESS,
    move=I64,
    choices=I32,
    waiting=FLAG,
    answered=FLAG,
    scores=SCORES,
    rank=array(I16, MAX_SEATS),
    win=array(F64, MAX_SEATS),
)
"""All about one game that is not its state: its luck, who plays, the latest move and the result."""

Loop = Annotated[Any, LOOP]
Match = Annotated[Any, MATCH]
Matches = Annotated[Any, array_type(MATCH)]
RoundScores = Annotated[Any, array_type(I32, 3)]


class IllegalMove(Exception):
    pass


@kernel
def state_of(loop: Loop, index: int) -> AnyState:
    return state_at(loop.states + index * loop.rules.state_bytes)


@kernel
def deal(loop: Loop, matches: Matches) -> None:
    """Key every game's chance and set it up. The header of each state is already filled."""
    for index in range(len(matches)):
        loop.current = index
        match, state = matches[index], state_of(loop, index)
        for owner in range(1 + state.players):
            rekey(match.chance[owner], loop.seed, match.deal, owner)
        if loop.held_sources:
            spare = match.chance[MAX_SEATS]
            rekey(spare, loop.seed, match.held_deal, TABLE)
            for source in bits_of(loop.held_sources):
                match.chance[TABLE].stream[source] = spare.stream[source]
            rekey(spare, loop.seed, match.deal, MAX_SEATS)
        call(loop.rules.setup, (state, components_at(loop.components), match.chance[TABLE]))


@kernel
def show(loop: Loop, state: AnyState, match: Match, view: AnyState) -> None:
    """Fill `view` with the position as the seat to move may know it."""
    game.copy_state(loop.rules, view, state)
    game.redeal(loop.rules, view, components_at(loop.components), state.to_move, match.chance[1 + state.to_move])


@kernel
def drawn(moves: Moves, chance: Chance) -> int:
    return moves.move[draw(chance, RANDOM_MOVES, moves.count)]


@kernel
def any_move(state: AnyState, components: AnyComponents, moves: Moves, bot: AnyBot) -> int:
    """The `choose` of the strategy `random`."""
    return drawn(moves, bot.chance)


@kernel
def _ask(loop: Loop, state: AnyState, match: Match) -> int:
    seated, chance = loop.strategy[match.strategy[state.to_move]], match.chance[1 + state.to_move]
    if seated.mistakes > 0 and draw(chance, RANDOM_MOVES, MISTAKE_SCALE) < seated.mistakes * MISTAKE_SCALE:
        return drawn(loop.moves, chance)
    if seated.code == IN_PYTHON:
        match.waiting, match.choices = True, loop.moves.count
        return NONE
    seen, offered = state, loop.moves
    if not seated.trusted:
        seen, offered = loop.seen, loop.offered
        show(loop, state, match, seen)
        copy_bytes(offered, loop.moves, 8 * (1 + loop.moves.count))
    bot = bot_at(seated.bot)
    bot.deal = match.deal
    copy_bytes(bot.chance, chance, CHANCE_BYTES)
    move = call_for_int(seated.code, (seen, components_at(loop.components), offered, bot))
    copy_bytes(chance, bot.chance, CHANCE_BYTES)
    return move


@kernel
def _require_legal(moves: Moves, move: int) -> None:
    for index in range(moves.count):
        if moves.move[index] == move:
            return
    raise IllegalMove("it chose an illegal move")


@kernel
def _decide(loop: Loop, state: AnyState, match: Match) -> None:
    """Leave a legal move in `match.move`, or leave the match waiting for one."""
    loop.bot_is_choosing = True
    if match.answered:
        match.waiting = match.answered = False
    else:
        match.move = _ask(loop, state, match)
    if not match.waiting:
        _require_legal(loop.moves, match.move)
        match.decisions += 1
    loop.bot_is_choosing = False


@kernel
def _note_round(loop: Loop, state: AnyState, index: int, ended: int, round_scores: RoundScores) -> None:
    """The column after the last seat is the solo opponent's."""
    if index < len(round_scores) and 0 < ended <= round_scores.shape[1]:
        game.score(loop.rules, state, components_at(loop.components), loop.scores)
        for seat in range(state.players):
            round_scores[index, ended - 1, seat] = total(loop.rules, loop.scores, seat)
        round_scores[index, ended - 1, state.players] = loop.scores.bot


@kernel
def _settle(loop: Loop, state: AnyState, match: Match) -> None:
    game.score(loop.rules, state, components_at(loop.components), match.scores)
    for seat in range(state.players):
        match.rank[seat], match.win[seat] = standing(loop.rules, match.scores, state.players, seat)


@kernel
def play_one(loop: Loop, index: int, match: Match, round_scores: RoundScores, steps: int) -> None:
    state, components = state_of(loop, index), components_at(loop.components)
    for _ in range(steps):
        if state.to_move == OVER or game.stopped(loop.rules):
            return
        game.legal_moves(loop.rules, state, components, loop.moves)
        if loop.moves.count == 1:
            match.move = loop.moves.move[0]
        elif loop.strategy[match.strategy[state.to_move]].code == AT_RANDOM and not match.answered:
            match.move = drawn(loop.moves, match.chance[1 + state.to_move])
            match.decisions += 1
        else:
            _decide(loop, state, match)
            if match.waiting:
                return
        round_before = state.round_number
        game.apply(loop.rules, state, components, match.move, match.chance[TABLE])
        match.steps += 1
        if match.steps == MAX_STEPS and state.to_move != OVER:
            state.to_move, state.end = OVER, CAPPED
        if state.round_number != round_before or state.to_move == OVER:
            _note_round(loop, state, index, round_before, round_scores)
        if state.to_move == OVER:
            _settle(loop, state, match)


@kernel
def _play_out(loop: Loop, state: AnyState, match: Match) -> None:
    if state.to_move != OVER and not game.stopped(loop.rules):
        call(loop.play_out, (state, components_at(loop.components), loop.moves, match.chance[TABLE]))
        if state.to_move == OVER:
            _settle(loop, state, match)


@kernel
def play(loop: Loop, matches: Matches, round_scores: RoundScores, steps: int) -> None:
    """Play each game on for `steps` moves, or until it ends or has to wait for a strategy in Python."""
    for index in range(len(matches)):
        loop.current = index
        if loop.play_out and steps == MAX_STEPS and index >= len(round_scores):
            _play_out(loop, state_of(loop, index), matches[index])
        if not matches[index].waiting:
            play_one(loop, index, matches[index], round_scores, steps)


@kernel
def play_answers(loop: Loop, matches: Matches, round_scores: RoundScores) -> None:
    """Make the move that each waiting game has been given."""
    for index in range(len(matches)):
        loop.current = index
        if matches[index].answered:
            play_one(loop, index, matches[index], round_scores, 1)
