"""Looking past the planner: its closest choices are played on, by a quicker planner in every seat, and judged later."""

from typing import Annotated, Any

from simlab.bots.judge import KEYS
from simlab.bots.lines import LONGEST_TURN, worth
from simlab.bots.planner import CANDIDATE, IMAGINING, LOWEST, MANNER, UNDRAWN, Planner, plan
from simlab.compiler.kernel import kernel
from simlab.engine import rules as game
from simlab.engine.chance import TABLE, draw, rekey
from simlab.engine.records import (
    ANY_STATE,
    CHANCE,
    F64,
    I64,
    MOVES,
    OVER,
    AnyComponents,
    AnyState,
    Chance,
    array,
    spaced_record,
)

MAX_FINALISTS = 16
UNGUIDED_TURN = 4
"""Choices that count as a turn in a game without a guide, which may mark none."""

SEARCH = spaced_record(
    finalists=I64,
    close=F64,  # how far below the best a finalist may be
    turns=I64,  # of the seat's own that are played after this one
    playouts=I64,  # of each finalist, before the worse half is dropped
    trust=F64,  # how many playouts the planner's own figure counts for
    own=MANNER,
    rival=MANNER,
    finalist=array(CANDIDATE, MAX_FINALISTS),
    world=ANY_STATE,
    luck=CHANCE,
    playout_chance=CHANCE,
    moves=MOVES,
)
Search = Annotated[Any, SEARCH]


@kernel
def _play_on(search: Search, planner: Planner, components: AnyComponents, seat: int, move: int) -> float:
    world, lines, turns, choices = search.world, planner.lines, 0, 0
    late = game.progress(lines.rules, world, components)
    longest = (search.turns + 1) * (LONGEST_TURN if lines.guided else UNGUIDED_TURN)
    for _ in range(LONGEST_TURN * LONGEST_TURN):
        mover, round_number = world.to_move, world.round_number
        game.apply(lines.rules, world, components, move, search.luck)
        turns += mover == seat and (world.to_move != seat or world.round_number != round_number)
        if world.to_move == OVER or turns > search.turns or (mover == seat and choices >= longest):
            break
        game.legal_moves(lines.rules, world, components, search.moves)
        move = search.moves.move[0]
        if search.moves.count > 1:
            choices += world.to_move == seat
            manner = search.own if world.to_move == seat else search.rival
            move = plan(planner, manner, world, components, search.moves, search.playout_chance)
    lines.late = late
    return worth(lines, world, components, seat)


@kernel
def _pick_finalists(search: Search, planner: Planner, count: int) -> int:
    """The planner's best, in order. Moves of just the same worth lead to the same place, so one stands for them."""
    above, found = -LOWEST, 0
    while found < search.finalists:
        best, most = 0, LOWEST
        for place in range(count):
            if most < planner.candidate[place].worth < above:
                best, most = place, planner.candidate[place].worth
        if found and most < search.finalist[0].worth - search.close:
            break
        search.finalist[found].move, search.finalist[found].worth = planner.candidate[best].move, most
        above, found = most, found + 1
    return found


@kernel
def _rank(search: Search, count: int) -> None:
    for last in range(1, count):
        for at in range(last, 0, -1):
            low, high = search.finalist[at], search.finalist[at - 1]
            if low.worth > high.worth:
                low.move, high.move, low.worth, high.worth = high.move, low.move, high.worth, low.worth


@kernel
def _play_round(
    search: Search, planner: Planner, state: AnyState, components: AnyComponents, count: int, chance: Chance
) -> bool:
    """Every finalist meets the same guess and the same luck. Returns whether another round could go otherwise."""
    rules, guess = planner.lines.rules, draw(chance, IMAGINING, KEYS)
    varies = rules.redeal != 0
    for place in range(count):
        rekey(search.luck, guess, 0, TABLE)
        rekey(search.playout_chance, guess, 1, TABLE)
        search.playout_chance.stream[UNDRAWN] = chance.stream[UNDRAWN]
        game.copy_state(rules, search.world, state)
        game.redeal(rules, search.world, components, state.to_move, search.playout_chance)
        finalist = search.finalist[place]
        finalist.worth += _play_on(search, planner, components, state.to_move, finalist.move)
        varies |= search.luck.draws > 0
    return varies


@kernel
def deepen(
    search: Search, planner: Planner, state: AnyState, components: AnyComponents, candidates: int, chance: Chance
) -> int:
    """The best of the candidates that the planner has considered."""
    count = _pick_finalists(search, planner, candidates)
    for place in range(count):
        search.finalist[place].worth *= search.trust
    while count > 1 and not game.stopped(planner.lines.rules):
        varies = True
        for _ in range(search.playouts):
            varies = varies and _play_round(search, planner, state, components, count, chance)
        _rank(search, count)
        count = (count + 1) // 2 if varies else 1
    return search.finalist[0].move
