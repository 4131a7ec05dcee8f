"""Judging positions and moves by weighted features: what `greedy`, `mcts` and the ladder share."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from simlab.bots.loading import WEIGHTS
from simlab.bots.luck import imagine, imagine_one_stream
from simlab.bots.weights import Weights, load_weights
from simlab.compiler.kernel import kernel
from simlab.compiler.pointers import call
from simlab.compiler.vectors import LANES, sum_and_clear
from simlab.engine import rules as game
from simlab.engine.chance import draw
from simlab.engine.game import Game
from simlab.engine.records import (
    ANY_FEATURES,
    ANY_STATE,
    CHANCE,
    F64,
    FLAG,
    I64,
    MAX_FEATURES,
    MAX_MOVES,
    OVER,
    SCORES,
    AnyComponents,
    AnyState,
    Chance,
    Moves,
    Rules,
    array,
    spaced_record,
)
from simlab.engine.setup import Setup
from simlab.engine.standings import standing

DECISIVE = 1e4
"""What winning on the spot is worth beside any features."""
IMAGINED, TIES = 1, 2
KEYS = 1 << 31

JUDGE = spaced_record(
    weights=array(F64, MAX_FEATURES, 2),
    samples=I64,
    sources_apart=FLAG,
    horizon=I64,
    endgame=F64,
    win_bonus=F64,
    trust=F64,
    blended_for=F64,  # 1 + the progress that `blended` is for, so 0 before the first blend
    blended=ANY_FEATURES,
    features=ANY_FEATURES,
    trial=ANY_STATE,
    luck=CHANCE,
    scores=SCORES,
    value=array(F64, MAX_MOVES),
)
Judge = Annotated[Any, JUDGE]


def prepare_judge(bot: Any, setup: Setup, options: Mapping[str, Any]) -> tuple[Path, ...]:
    """The `prepare` of a strategy whose bot has a `judge` and whose options include `weights`."""
    weights = load_weights(options[WEIGHTS], setup)
    set_weights(bot.judge, weights, setup)
    return weights.sources


def set_weights(judge: Any, weights: Weights, setup: Setup) -> None:
    judge.weights[: len(weights.names)] = weights.values
    for key, value in weights.search.items():
        judge[key] = value
    judge.sources_apart = draws_apart(setup.game)


def draws_apart(game: Game) -> bool:
    """Whether a move that is averaged may draw on two sources of chance. None in a shipped game does."""
    return bool(game.folder) and len(game.chance) > 1


@kernel
def _imagine(judge: Judge, key: int, sample: int) -> None:
    if judge.sources_apart:
        imagine(judge.luck, key, sample, judge.samples)
    else:
        imagine_one_stream(judge.luck, key, sample, judge.samples)


@kernel
def blend(judge: Judge, rules: Rules, state: AnyState, components: AnyComponents) -> None:
    """Fix the weights for this stage of the game, so that all of a decision's moves meet the same ones."""
    late = game.progress(rules, state, components)
    if judge.blended_for == 1.0 + late:
        return
    judge.blended_for = 1.0 + late
    for index in range(min(rules.feature_count, MAX_FEATURES)):
        judge.blended.value[index] = (1.0 - late) * judge.weights[index, 0] + late * judge.weights[index, 1]


@kernel
def evaluate(judge: Judge, rules: Rules, state: AnyState, components: AnyComponents, seat: int) -> float:
    """`judge.features` is all zero between calls, as a game's `features` expects."""
    call(rules.features, (state, components, seat, judge.features))
    return sum_and_clear(judge.features, judge.blended, (rules.feature_count + LANES - 1) // LANES)


@kernel
def outcome(judge: Judge, rules: Rules, state: AnyState, components: AnyComponents, seat: int) -> float:
    """From -1 for a finished game that `seat` lost to 1 for one that it won."""
    game.score(rules, state, components, judge.scores)
    return 2.0 * standing(rules, judge.scores, state.players, seat)[1] - 1.0


@kernel
def _try_move(judge: Judge, rules: Rules, state: AnyState, components: AnyComponents, move: int) -> float:
    game.copy_state(rules, judge.trial, state)
    game.apply(rules, judge.trial, components, move, judge.luck)
    value = evaluate(judge, rules, judge.trial, components, state.to_move)
    if judge.trial.to_move == OVER:
        value += DECISIVE * outcome(judge, rules, judge.trial, components, state.to_move)
    return value


@kernel
def value_moves(
    judge: Judge, rules: Rules, state: AnyState, components: AnyComponents, moves: Moves, chance: Chance
) -> int:
    """Fill `judge.value` and return the index of the best move. A move that draws on chance gets its mean."""
    blend(judge, rules, state, components)
    game.prepare_features(rules, state, components)
    key = draw(chance, IMAGINED, KEYS)
    _imagine(judge, key, 0)
    best, most, ties = 0, -math.inf, 0
    for index in range(moves.count):
        value = _try_move(judge, rules, state, components, moves.move[index])
        if judge.luck.draws:
            for sample in range(1, judge.samples):
                _imagine(judge, key, sample)
                value += _try_move(judge, rules, state, components, moves.move[index])
            value /= judge.samples
            _imagine(judge, key, 0)
        judge.value[index] = value
        if value == most:
            # Always taking the first of equals would favour whatever the config lists first.
            ties += 1
            best += (index - best) * (draw(chance, TIES, ties) == 0)
        else:
            # Sums and not jumps, as a processor cannot guess which move is better.
            better = value > most
            best, most, ties = best + (index - best) * better, max(most, value), ties + (1 - ties) * better
    return best
