"""Checks that every game must pass. Each raises AssertionError with the game id and what went wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from simlab.bots.ladder import Untrained
from simlab.bots.loading import DEFAULT, load_strategy
from simlab.bots.panel import About, untrained
from simlab.bots.rungs import RUNGS
from simlab.bots.terms import values_of
from simlab.checks import rulebooks
from simlab.checks.bans import check_bans
from simlab.checks.secrecy import Secrecy, redealt
from simlab.engine.chance import TABLE, rekey
from simlab.engine.records import MAX_SEATS, OVER, blank, blanks
from simlab.engine.replay import Step, steps
from simlab.engine.runtime_errors import require_sound_ends
from simlab.engine.setup import Setup
from simlab.engine.table import Batch, GameTable
from simlab.engine.tracebacks import line_in
from simlab.errors import Failure
from simlab.notices import notify

MOVES_PUT_IN_WORDS = 12


def table_for(setup: Setup, strategy: str = "random", seed: int = 0) -> GameTable:
    """A check does not wait for training. Without networks the planner goes by the points alone."""
    try:
        return GameTable(setup, [load_strategy(strategy, setup)], seed)
    except Untrained:
        panel = untrained(About(setup.game.name, "", values_of(setup.base), seats_alike=False))
        return GameTable(setup, [RUNGS[DEFAULT].strategy(setup, panel)], seed)


def check_all(setup: Setup) -> None:
    """The whole suite, at a size for a designer to wait for. Its faults are for them to read."""
    try:
        check_results(setup, 30 if setup.game.debug else 1000)
        check_play(setup, 3)
        check_determinism(setup, 10, "random")
        check_results(setup, 1 if setup.game.debug else 30, DEFAULT)
        check_secrets(setup)
        check_no_peeking(setup, 2, f"{DEFAULT}:mistakes=0.2")
        if setup.game.folder:
            check_bans(setup, cards := setup.game.cards(setup.config), cards)
    except AssertionError as error:
        raise Failure(f"With {setup.players} playing: {error}") from error


def check_play(setup: Setup, games: int, strategy: str = "random") -> None:
    """After every move the game's invariants hold, the moves are distinct and all can be put in words."""
    table = table_for(setup, strategy)
    for game_id in range(games):
        batch = table.deal([game_id], followed=True)
        for number, step in enumerate(steps(table, batch)):
            with _during(setup, game_id, number):
                _check_step(table, step)
        with _during(setup, game_id, batch.matches[0].steps):
            _check_result(setup, batch)


def check_results(setup: Setup, games: int, strategy: str = "random") -> None:
    """Many games at full speed, looking only at how each ends."""
    table = table_for(setup, strategy)
    table.play([0])  # a game that never ends is then found at once
    batch = table.play(range(games))
    for index in range(games):
        with _during(setup, index, batch.matches[index].steps):
            setup.game.module("invariants").check(setup, batch.states[index])
            _check_result(setup, batch, index)


def check_determinism(setup: Setup, games: int, strategy: str = DEFAULT) -> None:
    """A game depends on the seed and its id, and not on what was played before it."""
    forwards = table_for(setup, strategy).play(range(games))
    backwards = table_for(setup, strategy).play(range(games - 1, -1, -1))
    for index in range(games):
        same = forwards.states[index].tobytes() == backwards.states[games - 1 - index].tobytes()
        assert same, f"Game {index} went differently when the games were played in another order."
    if setup.game.chance:
        reseeded = table_for(setup, strategy, seed=1).play(range(games))
        assert reseeded.states.tobytes() != forwards.states.tobytes(), "Another seed gave the same games."


def check_secrets(setup: Setup) -> None:
    """`redeal` hides what is hidden. `check_no_peeking` rests on that."""
    with _during(setup, 0, 0):
        if setup.game.rulebook:
            table = table_for(setup)
            faults, doubts = list(rulebooks.leaks(table)), rulebooks.doubts(table)
        else:
            secrecy = Secrecy(setup)
            faults, doubts = list(secrecy.faults()), secrecy.doubts()
    assert not faults, "\n".join(faults)
    for doubt in doubts if setup.game.folder else ():
        notify(doubt)


def check_no_peeking(setup: Setup, games: int, strategy: str = DEFAULT) -> None:
    """With other hidden things and other rolls to come, the legal moves and the choice among them stay the same."""
    table = table_for(setup, strategy)
    for game_id in range(games):
        batch = table.deal([game_id])
        while batch.states[0].to_move != OVER:
            number, twin = int(batch.matches[0].steps), _twin(table, batch)
            with _during(setup, game_id, number):
                assert table.legal_moves(twin.states[0]) == table.legal_moves(batch.states[0]), (
                    "a re-deal changed the moves"
                )
                assert _guess(table, twin.states[0]) == _guess(table, batch.states[0]), (
                    "a re-deal keeps a trace of the truth"
                )
                table.advance(batch, 1)
                table.advance(twin, 1)
                assert twin.matches[0].move == batch.matches[0].move, "the move depends on something hidden"


@contextmanager
def _during(setup: Setup, game_id: int, step: int) -> Iterator[None]:
    try:
        yield
    except Failure:
        raise
    except Exception as error:
        where = line_in(setup.game.folder, error) if setup.game.folder else ""
        cause = error if isinstance(error, AssertionError) else f"{type(error).__name__}: {error}"
        raise AssertionError(f"Game {game_id}, move {step}: {cause}" + f" ({where})" * (", line" in where)) from error


def _check_step(table: GameTable, step: Step) -> None:
    setup, text, hints = table.setup, table.setup.game.module("text"), table.setup.game.module("features")
    setup.game.module("invariants").check(setup, step.after)
    assert OVER <= step.after.to_move < setup.players, "no such seat is to move"
    assert 0 <= step.after.round_number - step.before.round_number <= 1, "rounds must count up one at a time"
    moves = table.legal_moves(step.before)
    assert len(set(moves)) == len(moves), "a move is offered twice"
    words = [text.move_text(setup, step.before, move) for move in moves[:MOVES_PUT_IN_WORDS]]
    assert len(set(words)) == len(words), f"two moves read the same: {words}"
    text.outcome_text(setup, step.before, step.move, step.after)
    if hasattr(hints, "features"):
        found, untouched = blank(hints.FEATURES), step.after.tobytes()
        hints.features(step.after, table.components, int(step.before.to_move), found)
        assert np.isfinite(found.tolist()).all(), "a feature is not a number"
        assert step.after.tobytes() == untouched, "judging a position changed it"


def _check_result(setup: Setup, batch: Batch, index: int = 0) -> None:
    state, match, players = batch.states[index], batch.matches[index], setup.players
    require_sound_ends(setup.game, *(each[index : index + 1] for each in (batch.game_ids, batch.states, batch.matches)))
    assert not match.scores.points[:, len(setup.game.score_sources) :].any(), "points come from an undeclared source"
    totals, wins = (each[:players].reshape(-1, setup.sides) for each in (match.scores.points.sum(axis=1), match.win))
    totals, wins, declared = totals.sum(axis=0), wins[0], match.scores.winners
    assert not declared % (1 << MAX_SEATS) >> players, "an empty seat is declared a winner"
    # Levels that differ only by the dial are scored again from their points.
    assert not (declared and setup.sides == 1 and setup.game.solo_dial), "a game with a solo_dial declares its result"
    if setup.sides > 1 and not declared:
        assert abs(wins.sum() - 1) < 1e-9, "the wins do not add up to one"
        assert (totals[wins > 0] == totals.max()).all(), "a winner has fewer points than a loser"
    if setup.sides == 1 and (named := len(setup.game.bot_sources)):
        assert match.scores.bot_points[:named].sum() == match.scores.bot, "the opponent's sources miss its score"
    logged = set(state.log.cards.any(axis=(1, 2)).nonzero()[0].tolist())
    assert logged <= {card.number for card in setup.game.cards(setup.config)}, "an undeclared card is in the log"


def _guess(table: GameTable, state: Any) -> bytes:
    return bytes(redealt(table, state, 0).tobytes()[: table.loop.rules.live_bytes])


def _twin(table: GameTable, batch: Batch) -> Batch:
    """The same game as the seat to move knows it, with other hidden things and another future."""
    states, matches, key = blanks(batch.states.dtype, 1), batch.matches.copy(), 1 + int(batch.matches[0].steps)
    states[0] = redealt(table, batch.states[0], key)
    rekey(matches[0].chance[TABLE], key, 1, TABLE)
    return Batch(batch.game_ids, states, matches, batch.round_scores)
