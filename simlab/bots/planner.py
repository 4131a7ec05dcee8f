"""Choosing a move by where it leads.

`greedy`'s weights are the guide: they rank the moves, and the few that promise most get a look. A game without
features and fitted weights has no guide, so every move gets one.
"""

from typing import Annotated, Any

from simlab.bots.judge import KEYS, value_moves
from simlab.bots.lines import LINES, STEP_WORK, expected
from simlab.bots.race import RACE, race
from simlab.compiler.kernel import kernel
from simlab.engine import rules as game
from simlab.engine.chance import draw
from simlab.engine.moves import FIELD
from simlab.engine.records import (
    F32,
    F64,
    FLAG,
    I64,
    MAX_CHANCE_SOURCES,
    MAX_MOVES,
    AnyComponents,
    AnyState,
    Chance,
    Moves,
    array,
    record,
    spaced_record,
)

KINDS, RANKS, GAPS = 64, 16, 8
GAPS_IN_A_SPREAD = 256
"""How far the guide puts a move below its favourite is told in doublings of this part of a spread of leads."""
TWIN, MOST_TWINS = GAPS - 1, 5
"""A move of the same kind and liking as another has this in place of a gap. The network may yet tell them apart."""
LOWEST = -1e300
NOISE, EXPLORING, IMAGINING, UNDRAWN = 3, 4, 5, MAX_CHANCE_SOURCES - 1
"""The bot's own chance sources. The last is never drawn from, so it stays the same through a game."""
SCALE = 1 << 30
EXPLORED = 6
"""How many of the guide's best moves a learner may try for a change."""

MANNER = record(
    width=I64,  # how far down the guide's ranking it looks, up to RANKS
    bar=F64,  # the least `promise` for which it looks at a move
    samples=I64,  # of a move that draws on chance
    noise=F64,  # the standard deviation of its misjudgement, in shares of a win
    explore=F64,
)
CANDIDATE = record(move=I64, rank=I64, gap=I64, liking=F64, worth=F64)
PLANNER = spaced_record(
    point=F64,  # what a point of lead is worth
    prior=F64,  # and a point of the guide's liking
    gap_scale=F64,
    explored=FLAG,
    promise=array(F32, KINDS, RANKS, GAPS),  # what a look at a move of this kind, rank and gap gains, for its work
    looks=I64,
    gained=array(F64, KINDS, RANKS, GAPS),
    worked=array(F64, KINDS, RANKS, GAPS),
    candidate=array(CANDIDATE, MAX_MOVES),
    lines=LINES,
    race=RACE,
)
Planner = Annotated[Any, PLANNER]
Manner = Annotated[Any, MANNER]


@kernel
def _kind(move: int) -> int:
    return (move & FIELD) % KINDS


@kernel
def _doublings(gap: float) -> int:
    found = 0
    for power in range(TWIN - 1):
        found += gap >= 1 << power
    return found


@kernel
def _list_all(planner: Planner, moves: Moves, chance: Chance) -> int:
    """From a random start, since always taking the first of equals would favour whatever the config lists first."""
    first = draw(chance, NOISE, moves.count)
    for index in range(moves.count):
        candidate = planner.candidate[index]
        candidate.move, candidate.liking = moves.move[(first + index) % moves.count], 0.0
        candidate.rank = candidate.gap = 0
    return moves.count


@kernel
def _shortlist(planner: Planner, width: int, bar: float, moves: Moves, at: int) -> int:
    """Go down the guide's ranking from its favourite. Twins share a rank."""
    liking, count = planner.lines.judge.value, 0
    most = liking[at]
    for rank in range(width):
        move, liked, best = moves.move[at], liking[at], LOWEST
        candidate = planner.candidate[count]
        candidate.move, candidate.rank, candidate.liking = move, rank, liked - most
        candidate.gap = _doublings((most - liked) * planner.gap_scale)
        promising = rank == 0 or planner.promise[_kind(move), rank, candidate.gap] >= bar
        twins = MOST_TWINS * (promising and width > 1 and planner.promise[_kind(move), rank, TWIN] >= bar)
        count += promising
        for index in range(moves.count):
            if liking[index] == liked and _kind(moves.move[index]) == _kind(move):
                liking[index] = LOWEST
                if twins and moves.move[index] != move:
                    twin, count, twins = planner.candidate[count], count + 1, twins - 1
                    twin.move, twin.rank, twin.gap, twin.liking = moves.move[index], rank, TWIN, liked - most
            better = liking[index] > best
            at, best = at + (index - at) * better, max(best, liking[index])
        if best == LOWEST:
            break
    return count


@kernel
def _misjudgement(chance: Chance) -> float:
    """Bell-shaped, with a standard deviation of 1."""
    return (draw(chance, NOISE, SCALE) + draw(chance, NOISE, SCALE) + draw(chance, NOISE, SCALE)) * 2.0 / SCALE - 3.0


@kernel
def _mislike(planner: Planner, noise: float, moves: Moves, chance: Chance) -> int:
    """A weak player misreads the guide as well, or it would never err where it looks no further."""
    liking, favourite = planner.lines.judge.value, 0
    for index in range(moves.count):
        liking[index] += noise * _misjudgement(chance)
        if liking[index] > liking[favourite]:
            favourite = index
    return favourite


@kernel
def _weigh(
    planner: Planner, manner: Manner, state: AnyState, components: AnyComponents, count: int, chance: Chance
) -> None:
    lines, most = planner.lines, LOWEST
    # One luck lasts a round where it matters little, so that a turn's decisions share their lines in the memo.
    lasting = int(chance.stream[UNDRAWN]) + state.round_number
    lines.luck_key = lasting if lines.whole_turns else draw(chance, IMAGINING, KEYS)
    lines.late, raced = game.progress(lines.rules, state, components), not lines.guided and lines.rules.redeal != 0
    planner.looks += count - 1
    if raced:
        for place in range(count):
            planner.race.runner[place].move = planner.candidate[place].move
        race(planner.race, lines, state, components, count, manner.samples)
    for place in range(count):
        candidate, work = planner.candidate[place], lines.work
        if raced:
            candidate.worth = planner.race.runner[place].worth
        else:
            candidate.worth = expected(lines, state, components, candidate.move, manner.samples)
        candidate.worth += planner.prior * candidate.liking
        if place:
            look = _kind(candidate.move), candidate.rank, candidate.gap
            planner.worked[look] += lines.work - work
            planner.gained[look] += max(candidate.worth - most, 0.0)
        most = max(most, candidate.worth)
        if manner.noise:
            candidate.worth += manner.noise * _misjudgement(chance)


@kernel
def consider(
    planner: Planner, manner: Manner, state: AnyState, components: AnyComponents, moves: Moves, chance: Chance
) -> int:
    """Fill `planner.candidate` and return how many there are. Two or more are given their worth."""
    lines = planner.lines
    lines.work += STEP_WORK + moves.count * lines.guided
    if lines.guided:
        favourite = value_moves(lines.judge, lines.rules, state, components, moves, chance)
        if manner.noise:
            favourite = _mislike(planner, manner.noise / planner.point, moves, chance)
        count = _shortlist(planner, manner.width, manner.bar, moves, favourite)
    else:
        count = _list_all(planner, moves, chance)
    if count > 1:
        _weigh(planner, manner, state, components, count, chance)
    return count


@kernel
def _any_good_move(planner: Planner, state: AnyState, components: AnyComponents, moves: Moves, chance: Chance) -> int:
    lines, planner.explored = planner.lines, True
    if not lines.guided:
        return moves.move[draw(chance, EXPLORING, moves.count)]
    favourite = value_moves(lines.judge, lines.rules, state, components, moves, chance)
    return planner.candidate[draw(chance, EXPLORING, _shortlist(planner, EXPLORED, LOWEST, moves, favourite))].move


@kernel
def plan(
    planner: Planner, manner: Manner, state: AnyState, components: AnyComponents, moves: Moves, chance: Chance
) -> int:
    if manner.explore and draw(chance, EXPLORING, SCALE) < manner.explore * SCALE:
        return _any_good_move(planner, state, components, moves, chance)
    best = 0
    for place in range(1, consider(planner, manner, state, components, moves, chance)):
        if planner.candidate[place].worth > planner.candidate[best].worth:
            best = place
    return planner.candidate[best].move
