"""Weighing moves where much is hidden: all meet the same guesses, and one that is surely behind meets no more."""

import math
from typing import Annotated, Any

from simlab.bots.lines import STEP_WORK, Lines, sampled
from simlab.bots.luck import FACES, MAX_SAMPLES, imagine
from simlab.compiler.kernel import kernel
from simlab.engine import rules as game
from simlab.engine.records import ANY_STATE, F64, I64, MAX_MOVES, AnyComponents, AnyState, array, record, spaced_record

OTHER_ORDER = 7
"""Has no factor in common with a number of samples, so that guesses and luck are not paired alike."""
SURE = 3.0
"""How many standard errors behind a move must be."""
TRIFLE = 0.002
"""A share of a win that is not worth another guess."""

MOST_LAPS = 3 * MAX_SAMPLES
"""In a small game the error of the guesses is larger than the network's, and more of them cost little."""

RUNNER = record(move=I64, laps=I64, worth=F64, lap=array(F64, MOST_LAPS))
RACE = spaced_record(guess=ANY_STATE, runner=array(RUNNER, MAX_MOVES))
Runner = Annotated[Any, RUNNER]
Race = Annotated[Any, RACE]


@kernel
def _gap(leader: Runner, other: Runner) -> tuple[float, float]:
    """How far the other is behind, over the laps that it ran, and the standard error of that."""
    laps, total, squares = other.laps, 0.0, 0.0
    for lap in range(laps):
        behind = leader.lap[lap] - other.lap[lap]
        total, squares = total + behind, squares + behind * behind
    return total / laps, math.sqrt(max(squares - total * total / laps, 0.0) / max(laps * (laps - 1), 1))


@kernel
def _spread(lap: int) -> int:
    """The sample of a lap. Each two in a row lie far apart."""
    return lap // FACES * FACES + lap % FACES // 2 + lap % 2 * (FACES // 2)


@kernel
def _run_lap(race: Race, lines: Lines, components: AnyComponents, count: int, lap: int, samples: int) -> int:
    """Returns the leader."""
    leader, most = 0, -1e300
    for place in range(count):
        runner = race.runner[place]
        if runner.laps > lap:
            runner.lap[lap] = sampled(lines, race.guess, components, runner.move, _spread(lap % samples), samples)
            runner.worth += runner.lap[lap]
            if runner.worth > most:
                leader, most = place, runner.worth
    return leader


@kernel
def race(race: Race, lines: Lines, state: AnyState, components: AnyComponents, count: int, most_laps: int) -> None:
    """Give the first `count` runners their worth. `most_laps` is a multiple of FACES."""
    leader, laps, running, samples = 0, 0, count, min(most_laps, MAX_SAMPLES)
    for place in range(count):
        race.runner[place].laps, race.runner[place].worth = 1, 0.0
    while running > 1 and laps < most_laps:
        lines.work += STEP_WORK * state.players
        lines.luck_key += 2 * (laps % samples == 0)  # a fresh set of samples
        game.copy_state(lines.rules, race.guess, state)
        imagine(lines.luck, lines.luck_key + 1, _spread(laps % samples) * OTHER_ORDER % samples, samples)
        game.redeal(lines.rules, race.guess, components, state.to_move, lines.luck)
        leader, laps, running = _run_lap(race, lines, components, count, laps, samples), laps + 1, 1
        for place in range(count):
            runner = race.runner[place]
            if place != leader and runner.laps == laps < most_laps:
                behind, error = _gap(race.runner[leader], runner)
                stays = laps < max(most_laps // FACES, 2) or behind + TRIFLE < SURE * error
                runner.laps, running = laps + stays, running + stays
        race.runner[leader].laps += 1
    best = race.runner[leader].worth / laps
    race.runner[leader].laps = laps
    for place in range(count):
        behind = _gap(race.runner[leader], race.runner[place])[0]
        race.runner[place].worth = best - (behind if behind >= 0 else TRIFLE)
