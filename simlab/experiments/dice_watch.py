"""Play games a move at a time and watch their dice log, which tells who rolled or took which face, and when.

A die is taken when its first fate goes up. Some picks can be made blind: the move is taken back, and a face on offer is
drawn in its place.
"""

from functools import partial
from typing import Annotated, Any

import numpy as np

from simlab.analysis.faces import MOST_PLACES, Watched
from simlab.bots.duel import leads_of
from simlab.compiler.kernel import kernel
from simlab.compiler.pointers import copy_bytes
from simlab.compiler.types import array_type
from simlab.engine.chance import draw, rekey
from simlab.engine.loop import MATCH, MAX_STEPS, Loop, Match, Matches, RoundScores, play_one, state_of
from simlab.engine.records import (
    ANY_STATE,
    CHANCE,
    F64,
    FLAG,
    I16,
    I32,
    I64,
    MAX_SEATS,
    NONE,
    OVER,
    ROLLED,
    array,
    blank,
    blanks,
    record,
)
from simlab.engine.rules import stopped
from simlab.experiments.arms import Arms
from simlab.experiments.in_memory import kept
from simlab.runs.plan import Plan

TAKEN = ROLLED + 1
MATCH_BYTES = MATCH.itemsize
LOTS = 1 + MAX_SEATS
"""The owner of the chance that picks blind, which is neither the table nor a seat."""
TASK_COST = 500
"""In games of `greedy`."""

WATCH = record(state=ANY_STATE, match=MATCH, chance=CHANCE, drafted=FLAG, blind_one_in=I64)
"""`state` and `match` are as they were before the latest move."""
TALLY = record(
    rolled=I32,
    taken=I32,
    in_pool=I32,
    gone=I32,
    move=I64,
    moves=I64,
    places=array(I32, MOST_PLACES),
    chosen=I32,
    blind=F64,
    doses=array(F64, MAX_SEATS),
)
"""One face in one game: how many of the latest roll are `in_pool` and `gone`, one `move` of the `moves` that take it
now, and the fields of `Watched`."""

Watch = Annotated[Any, WATCH]
Tallies = Annotated[Any, array_type(TALLY)]
Log = Annotated[Any, array_type(I16, 2)]


@kernel
def _taken_face(log: Log, tallies: Tallies) -> int:
    """The face of the latest move, if it took just one die."""
    found, dice = NONE, 0
    for face in range(len(tallies)):
        if log[face, TAKEN] > tallies[face].taken:
            found, dice = face, dice + log[face, TAKEN] - tallies[face].taken
    return found if dice == 1 else NONE


@kernel
def _instead(loop: Loop, watch: Watch, index: int, match: Match, move: int, rounds: RoundScores) -> None:
    copy_bytes(state_of(loop, index), watch.state, loop.rules.state_bytes)
    copy_bytes(match, watch.match, MATCH_BYTES)
    match.move, match.answered = move, True
    play_one(loop, index, match, rounds, 1)


@kernel
def _pick_blind(
    loop: Loop, watch: Watch, index: int, match: Match, log: Log, tallies: Tallies, rounds: RoundScores
) -> None:
    """Try every move to see which faces are on offer, and take one of those at random."""
    offered = 0
    for face in range(len(tallies)):
        tallies[face].moves = 0
    for at in range(loop.moves.count):
        _instead(loop, watch, index, match, loop.moves.move[at], rounds)
        face = _taken_face(log, tallies)
        if face != NONE:
            offered += tallies[face].moves == 0
            tallies[face].moves += 1
            if draw(watch.chance, 0, tallies[face].moves) == 0:
                tallies[face].move = loop.moves.move[at]
    left = draw(watch.chance, 0, offered)
    for face in range(len(tallies)):
        if tallies[face].moves:
            tallies[face].doses[watch.state.to_move] += (left == 0) - 1 / offered
            if left == 0:
                _instead(loop, watch, index, match, tallies[face].move, rounds)
            left -= 1


@kernel
def _note_picks(log: Log, tallies: Tallies, chosen: int) -> None:
    place = dice = 0
    for face in range(len(tallies)):
        place, dice = place + tallies[face].gone, dice + tallies[face].in_pool
    for face in range(len(tallies)):
        tally = tallies[face]
        if chosen != NONE and dice:
            tally.chosen += face == chosen
            tally.blind += tally.in_pool / dice
        taken = max(log[face, TAKEN] - tally.taken, 0)
        tally.places[min(place, MOST_PLACES - 1)] += taken
        tally.in_pool, tally.gone, tally.taken = max(tally.in_pool - taken, 0), tally.gone + taken, log[face, TAKEN]


@kernel
def _note_roll(log: Log, tallies: Tallies, seat: int) -> None:
    """A roll makes a new pool. It is a dose for `seat`, if there is one."""
    dice = 0
    for face in range(len(tallies)):
        dice += log[face, ROLLED] - tallies[face].rolled
    for face in range(len(tallies) if dice else 0):
        tally = tallies[face]
        tally.in_pool, tally.gone, tally.rolled = log[face, ROLLED] - tally.rolled, 0, log[face, ROLLED]
        if seat != NONE:
            tally.doses[seat] += tally.in_pool


@kernel
def _watch_one(
    loop: Loop, watch: Watch, index: int, match: Match, log: Log, tallies: Tallies, rounds: RoundScores
) -> None:
    """Until the game ends, or waits for a strategy in Python."""
    state = state_of(loop, index)
    _note_roll(log, tallies, NONE)
    while state.to_move != OVER and not stopped(loop.rules):
        copy_bytes(watch.state, state, loop.rules.state_bytes)
        copy_bytes(watch.match, match, MATCH_BYTES)
        play_one(loop, index, match, rounds, 1)
        if match.waiting:
            return
        if watch.drafted:
            face = _taken_face(log, tallies) if loop.moves.count > 1 else NONE
            if face != NONE and watch.blind_one_in:
                rekey(watch.chance, loop.seed, match.deal * MAX_STEPS + match.steps, LOTS)
                if draw(watch.chance, 0, watch.blind_one_in) == 0:
                    _pick_blind(loop, watch, index, match, log, tallies, rounds)
            _note_picks(log, tallies, face)
        _note_roll(log, tallies, NONE if watch.drafted else watch.state.to_move)


@kernel
def _watch(
    loop: Loop,
    matches: Matches,
    watch: Watch,
    logs: Annotated[Any, array_type(I16, 3)],
    tallies: Annotated[Any, array_type(TALLY, 2)],
    rounds: RoundScores,
) -> None:
    for index in range(len(matches)):
        loop.current = index
        _watch_one(loop, watch, index, matches[index], logs[index], tallies[index], rounds)


def watched(plan: Plan, blind_one_in: int, arms: Arms) -> Watched:
    """With a `blind_one_in` of 0, every pick is the bot's own."""
    size, workers = max(int(TASK_COST / plan.cost), 1), arms.workers

    def play() -> list[Any]:
        workers.watcher.expect(plan.games, plan.games * plan.cost)
        stretches = (range(start, min(start + size, plan.games)) for start in range(0, plan.games, size))
        with workers.compiling(plan.setup.game.title):
            played = workers.each(partial(_played, plan, blind_one_in, games, arms) for games in stretches)
        return [np.concatenate(arrays) for arrays in zip(*played, strict=True)]

    return Watched(*kept(arms.folder, "faces", plan, blind_one_in, play))


def _played(plan: Plan, blind_one_in: int, games: range, arms: Arms, flag: Any) -> Watched:
    setup, table, watch = plan.setup, plan.table(flag), blank(WATCH)
    assert setup.game.dice
    dice, batch = setup.game.dice(setup.config, setup.players), table.deal(games)
    watch.drafted, watch.blind_one_in, logs = bool(dice.fates), blind_one_in, batch.states["log"]["dice"]
    tallies = blanks(TALLY, logs[..., ROLLED].size).reshape(logs.shape[:2])
    while not batch.over and not flag[0]:
        table.run(_watch, batch, watch, logs, tallies, batch.round_scores)
        table.ask_waiting(batch)
    arms.workers.watcher.played(len(games), plan.cost)
    faces, seats = tallies[:, [face.number for die in dice.dice for face in die.faces]], slice(setup.players)
    sitters = (batch.states["character"][:, seats], batch.matches["strategy"][:, seats])
    return Watched(
        batch.matches["deal"].copy(),
        np.stack([np.indices(sitters[0].shape)[1], *sitters], axis=2),
        leads_of(batch, setup.players, setup.sides),
        batch.matches["win"][:, seats].copy(),
        **{name: faces[name].copy() for name in ("rolled", "places", "chosen", "blind")},
        doses=faces["doses"][..., seats].swapaxes(1, 2).copy(),
    )
