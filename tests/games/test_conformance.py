"""What every game must do, at every player count."""

import hashlib
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from simlab.checks import conformance
from simlab.engine.records import TAKEN, USED
from simlab.engine.table import Conditions
from simlab.games import find_game, game_names
from simlab.kit.lowering import lowered
from tests.support import play_games, setup_of

ROOT = Path(__file__).parents[2]
MODES = [(name, players) for name in game_names() for players in find_game(name).players]
each_mode = pytest.mark.parametrize(("name", "players"), MODES)
main_modes = pytest.mark.parametrize(
    ("name", "players"),
    [
        pytest.param(name, players, marks=[pytest.mark.slow] * (players not in (1, find_game(name).default_players)))
        for name, players in MODES
    ],
)
"""For checks that run the rules as Python: the counts other than solo and the usual one are slow tests."""
each_game = pytest.mark.parametrize("name", game_names())


@main_modes
def test_invariants_hold_after_every_random_move(name, players):
    conformance.check_play(setup_of(name, players), games=1)


@each_mode
def test_invariants_hold_after_every_move(name, players):
    conformance.check_play(setup_of(name, players), games=1, strategy="greedy:mistakes=0.1")


@each_mode
def test_many_games_end_properly(name, players):
    conformance.check_results(setup_of(name, players), games=200)
    conformance.check_results(setup_of(name, players), games=50, strategy="greedy")


@each_mode
def test_a_game_depends_only_on_seed_and_id(name, players):
    conformance.check_determinism(setup_of(name, players), games=10)


@main_modes
def test_no_field_gives_a_hidden_card_away(name, players):
    conformance.check_secrets(setup_of(name, players))


@each_mode
def test_hidden_things_and_future_rolls_do_not_change_a_move(name, players):
    conformance.check_no_peeking(setup_of(name, players), games=2, strategy="greedy:mistakes=0.1")


LEFT_TO_A_BARRED_SEAT = {
    ("roma", "character"): TAKEN,  # it may be dealt one, and lay it
    ("roma", "building"): TAKEN,
    ("minerva", "Fountain"): TAKEN,  # each city starts with one
    ("rome-and-roll", "Blueprint"): USED,  # a rival's building works for its neighbours
    ("ave-roma", "area"): USED,  # anyone may act there while it lies open
}


@each_game
def test_a_barred_card_is_neither_taken_nor_used_and_a_granted_one_leaves_a_sound_game(name):
    setup = setup_of(name)
    for card in setup.game.cards(setup.config):
        batch = play_games(setup, ["random"], 24, conditions=Conditions(barred=card.number))
        games, seats = np.nonzero(batch.states["barred"] == card.number)
        events = batch.states["log"]["cards"][games, card.number, seats]
        left = {LEFT_TO_A_BARRED_SEAT.get((name, key)) for key in (card.kind, card.name)}
        assert len(games) == 24 and not events[:, list({TAKEN, USED} - left)].any(), card
        if card.grantable:
            batch = play_games(setup, ["random"], 8, conditions=Conditions(granted=card.number))
            for state in batch.states:
                setup.game.module("invariants").check(setup, state)


@each_game
def test_every_card_gets_taken_in_loose_play(name):
    setup = setup_of(name, find_game(name).players[-1])
    taken = (
        play_games(setup, ["random", "greedy:mistakes=0.3"], 1500).states["log"]["cards"][..., TAKEN].sum(axis=(0, 2))
    )
    assert [card.name for card in setup.game.cards(setup.config) if not taken[card.number]] == []


def digest_of_games(name):
    setup = setup_of(name)
    batch, wording = play_games(setup, ["greedy", "random"], 20), setup.game.rulebook.wording
    words = [wording.position_text(setup, batch.states[0]), [len(each.arguments) for each in wording.outline.kinds]]
    return hashlib.sha256(batch.states.tobytes() + repr(words).encode()).hexdigest()


def test_code_from_the_cache_plays_the_same_games_with_no_lowering(monkeypatch):
    monkeypatch.setattr(lowered, "_sources", lambda: f"test{os.getpid()}")
    here = [digest_of_games(name) for name in game_names()]
    for rules in (find_game(name).rulebook for name in game_names()):
        replace(lowered.Lowered.of(rules.program), code=rules.machine.lowered.code).keep(rules.outline)
    script = f"""if True:
        from simlab.kit.lowering import lowered
        from simlab.kit import rules
        from tests.games.test_conformance import digest_of_games, game_names
        rules.Program, lowered._sources = None, lambda: {lowered._sources()!r}
        print(*map(digest_of_games, game_names()))
    """
    warm = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=False)
    assert warm.stdout.split() == here, warm.stderr
