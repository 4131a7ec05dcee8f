"""`simlab train`, the training that a designer's game gets unasked, and the networks that a run keeps."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from simlab.bots import fitting, groundwork, ladder, store, training
from simlab.bots.duel import gains
from simlab.bots.loading import load_strategy
from simlab.bots.panel import panel_of
from simlab.bots.weights import load_weights, weights_text
from simlab.runs.watcher import Watcher
from simlab.runs.workers import Workers
from tests.support import edited, setup_of, stored_rows


@pytest.fixture(autouse=True)
def empty_store(brief_training, monkeypatch, tmp_path):
    monkeypatch.setattr(store, "folder", lambda: tmp_path / "store")


class Impatient(Watcher):
    def __init__(self, patience=10**9):
        self.patience, self.games = patience, 0

    def played(self, games, cost=1.0):
        self.games += games
        if self.games > self.patience:
            raise KeyboardInterrupt


def networks(workers, seed=0):
    return training.train([setup_of("pig")], None, 2400, seed, workers, curve=True).as_bytes()


def weights(workers, seed=0):
    return fitting.fit([setup_of("pig")], load_weights("", setup_of("pig")), 1920, seed, workers).tobytes()


@pytest.mark.parametrize("train", [networks, weights])
def test_a_training_is_seeded_and_goes_on_from_a_stop_to_the_same_end(train):
    whole = train(Workers(2))
    with pytest.raises(KeyboardInterrupt):
        train(Workers(1, Impatient(1500)))
    assert train(Workers(1, rest := Impatient())) == whole != train(Workers(2), seed=1)
    assert 0 < rest.games < 1000 and not list(store.folder().iterdir())


def test_a_file_of_networks_holds_nothing_of_the_memory_that_it_was_made_in():
    data = ladder.own_path(setup_of("pig").game).read_bytes()
    panel = panel_of(data, "shipped")
    dirty = np.full(panel.layout.cells.nbytes, 0xFF, np.uint8).view(panel.layout.cells.dtype)
    for field in dirty.dtype.names:
        dirty[field] = panel.layout.cells[field]
    assert replace(panel, layout=replace(panel.layout, cells=dirty)).as_bytes() == data


def test_training_on_a_changed_config_gains_and_its_file_plays_at_any_rung(simlab):
    # The shipped networks know only a race to 100.
    outcome = simlab("train pig --set goal=200 -n 12000 -o mine.npz --json")
    assert outcome.found("training")["skilled"]["low"] > 0 and outcome.json["improved"]
    assert len(outcome.json["curve"]) == 10 and Path("mine-learning.png").read_bytes().startswith(b"\x89PNG")
    run = "run pig --set goal=200 -n 10 --json --no-report"
    assert "-o bots.npz" in simlab(run).json["warnings"][0]
    for spec in ("mine.npz", "expert:net=mine.npz"):
        played = simlab(f"{run} -s {spec}").json
        assert played["strategies"] == [spec] and not played["warnings"]
    assert "trained for 'pig'" in simlab("run roma -s mine.npz").err


def test_a_little_training_at_another_table_leaves_a_rung_as_strong_as_it_was():
    solo = setup_of("rome-and-roll", players=1)
    old = panel_of(ladder.own_path(solo.game).read_bytes(), "shipped")
    new = training.train([solo], old, 120, 0, Workers(2))
    assert (new.bar, new.gain) == (old.bar, old.gain) and (new.promise == old.promise).all()
    rivals = (groundwork.PLAIN.strategy(solo, each) for each in (new, old))
    assert gains(solo, *rivals, 1600, 0, Workers(2)).mean() > -0.06


def test_a_training_that_plays_worse_is_not_handed_back(simlab):
    told = simlab("train pig --fresh -n 1 -o mine.npz").out
    assert "no better" in told and "Play with it" not in told
    assert Path("mine.npz").read_bytes() == ladder.own_path(setup_of("pig").game).read_bytes()
    told = simlab("train roma -n 1 -o mine.toml").out
    assert "no better" in told and Path("mine.toml").read_text() == weights_text(load_weights("", setup_of("roma")))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train pig -o notes.txt", "ends in .npz"),
        ("train pig -o notes.npz", "already holds something else"),
        ("train pig -s greedy -o new.npz", "no networks to start from"),
        ("train pig -s skilled -o new.toml", "no weights to start from"),
        ("run pig -s notes.npz", "notes.npz is damaged"),
        ("run pig -s expert:net=none.npz", "Cannot read none.npz"),
        ("compare pig --variant goal=50 --retrain --retrain-seeds 1000000000", "from 2 to 100"),
    ],
)
def test_bad_input_is_refused_before_any_work(simlab, line, message):
    Path("notes.npz").write_text("mine")
    outcome = simlab(line)
    assert outcome.code == 2 and message in outcome.err and Path("notes.npz").read_text() == "mine"


@pytest.mark.parametrize("strategy", ["skilled", "greedy"])
def test_retraining_works_under_a_path_with_a_comma(simlab, strategy):
    line = f"compare pig -s {strategy} --variant goal=20 -n 600 --retrain --retrain-seeds 2 --retrain-games 2000 -o a,b"
    assert simlab(f"{line} --json").found("length")["rounds"]["high"] < 0
    assert len(list(Path("a,b/weights").glob("*/retrained.*"))) == 4


def test_a_game_is_trained_once_until_its_rules_change(simlab):
    simlab("new race")
    line = "run race -n 50 --no-report"
    assert "Training bots" not in simlab(f"{line} -s greedy").err + simlab(f"{line} --debug -n 2").err
    assert "Training bots" in simlab(line).err
    shutil.copytree("race", "moved")
    for again in (f"{line} -p 2 -s master", f"{line} --set walk=2", line.replace("race", "moved")):
        outcome = simlab(again)
        assert outcome.code == 0 and "Training bots" not in outcome.err
    edited(Path("race/game.py"), "STUMBLE = 6, 1", "STUMBLE = 8, 1")
    assert "Training bots" in simlab(line).err


def test_a_run_keeps_its_networks_and_goes_on_with_them(simlab, monkeypatch, tmp_path):
    Path("mine.npz").write_bytes(networks(Workers(2)))
    simlab("run pig -s casual:net=mine.npz -n 60 -o short --no-report")
    simlab("run pig -s casual:net=mine.npz -n 90 -o long --no-report")
    Path("mine.npz").unlink()
    for number, line in enumerate(["replay short 3", "run pig -n 90 -o short --no-report"]):
        monkeypatch.setattr(store, "folder", lambda number=number: tmp_path / f"emptied-{number}")
        assert simlab(line).code == 0
    assert stored_rows("short") == stored_rows("long")


@pytest.mark.parametrize(
    ("line", "skills"),
    [
        ("run pig", ["greedy"]),
        ("compare pig --variant goal=50", ["greedy"]),
        ("sweep pig --vary goal=40,50", ["hold", "random"]),
        ("study pig", ["random", "greedy:mistakes=0.15", "greedy"]),
    ],
)
@pytest.mark.parametrize("released", [False, True])
def test_going_on_with_a_folder_keeps_its_strategies(simlab, line, skills, released):
    first = simlab(f"{line} -n 40 -o out --json --no-report -s", *" -s ".join(skills).split()).json
    if released and (marker := Path("out/experiment.json")).exists():
        marker.write_text(
            json.dumps({key: value for key, value in json.loads(marker.read_text()).items() if key != "strategies"})
        )
    more = simlab(f"{line} -n 80 -o out --json --no-report").json
    assert (more["strategies"], more["runs"]) == (first["strategies"], first["runs"]) and more["games"] > first["games"]


def test_the_survey_finds_whose_numbers_they_are_though_a_smaller_table_seats_a_dummy():
    layout = groundwork.blank_panel([setup_of("nova-roma", count) for count in (4, 1)], Workers(2)).layout
    owners = dict(zip(layout.paths.tolist(), layout.cells["owner"].tolist(), strict=True))
    assert owners["house[2].has[0]"] == 2 and owners["offer[1][0]"] == -1


def test_fitting_weights_sizes_a_position_up_as_play_does():
    setup = setup_of("minerva", 4)
    spreads = fitting._feature_spreads(setup, greedy := load_strategy("greedy", setup))
    moved = np.array([np.ptp(spread, axis=0) > 0 for spread in spreads]).any(axis=0)
    with pytest.MonkeyPatch.context() as without:
        without.delattr(setup.game.module("features"), "prepare_features")
        blind = fitting._feature_spreads(setup, greedy)
    assert moved.sum() > np.array([np.ptp(spread, axis=0) > 0 for spread in blind]).any(axis=0).sum()


def test_a_network_file_of_the_first_format_still_plays(simlab):
    """Never remake this file."""
    sample = Path(__file__).with_name("format-1.npz")
    assert panel_of(sample.read_bytes(), "sample").fitted["game"] == "pig"
    assert simlab("run pig -n 2000 --json --no-report -s random -s", sample).found("strategy")[sample.name]["low"] > 0.8
