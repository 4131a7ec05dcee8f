"""`simlab train`, the training that bots get unasked, and the networks that a run keeps."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from simlab.bots import ladder, store
from simlab.bots.panel import panel_of
from simlab.bots.training import course
from simlab.bots.training.trainer import Lesson
from simlab.runs.watcher import Watcher
from simlab.runs.workers import Workers
from tests.support import edited, setup_of, stored_rows

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
def small_trainings(training_of):
    training_of(12)


class Impatient(Watcher):
    def __init__(self, patience=10**9):
        self.patience, self.generations = patience, 0

    def training(self, done):
        self.generations += 1
        if self.generations > self.patience:
            raise KeyboardInterrupt


def networks(workers, seed=0):
    return (
        course.Course([Lesson(setup_of("pig", sets=("goal=20",)))], seed, workers, generations=8).train(None).as_bytes()
    )


def test_a_training_is_seeded_and_goes_on_from_a_stop_to_the_same_end(monkeypatch):
    monkeypatch.setattr(course, "CHECKPOINT_SECONDS", -1)
    whole = networks(Workers(2))
    with pytest.raises(KeyboardInterrupt):
        networks(Workers(1, Impatient(5)))
    assert networks(Workers(1, rest := Impatient())) == whole
    assert rest.generations in (3, 3 + 4) and not list(store.folder().iterdir())
    assert panel_of(networks(Workers(2), seed=1)).digest != panel_of(whole).digest


def test_bots_follow_a_change_of_config_and_keep_what_they_learnt(simlab, training_of):
    """The shipped networks know only a race to 100."""
    training_of(400)
    line = "run pig --set goal=130 -s skilled -s optimal -n 30k --json --no-report"
    stale, first, again = simlab(f"{line} --no-train"), simlab(line), simlab(f"{line} --seed 1")
    assert stale.found("strategy")["skilled"]["high"] < first.found("strategy")["skilled"]["low"]
    assert {each["verdict"] for each in stale.found("seat").values()} == {"undecided"}
    assert "not learnt" in stale.json["warnings"][0] and "not learnt" not in str(first.json["warnings"])
    assert "Training" in first.err and "Training" not in stale.err + again.err


def test_bots_in_doubt_give_no_verdict_of_any_kind(simlab):
    line = "run roma -s greedy -n 2k --no-report"
    sure, doubted = simlab(line).out, simlab(f"{line} --set cards.forum.cost=6 --no-train").out
    assert "a problem" in sure and "dead" in sure
    assert "in doubt" in doubted and not any(each in doubted for each in ("a problem", "is dead", "Dead", "more games"))


def test_measuring_the_opponents_cards_leaves_the_figures_of_the_levels_alone(simlab, monkeypatch):
    def forget(self, start):
        return self._finish(course.blank_panel(self.setup))

    monkeypatch.setattr(course.Course, "follow", forget)
    line = "difficulty nova-roma -s greedy -n 12 -j 1 --json --no-report"
    plain, with_cards = simlab(line), simlab(f"{line} --cards")
    assert with_cards.found("bot_card") and plain.found("margin") == with_cards.found("margin")


def test_a_comparison_says_that_its_bots_trained_on_every_version(simlab):
    said = "first trained on every version"
    assert said in simlab("compare pig --variant goal=30 -s greedy -n 20 --no-report").out
    assert said not in simlab("compare pig --variant goal=30 -s random -n 20 --no-report").out


def test_a_report_says_when_a_rung_plays_as_a_weaker_one(simlab):
    panel = panel_of(ladder.at_hand_for(setup_of("pig")))
    Path("flat.npz").write_bytes(replace(panel, about=replace(panel.about, plays_as={"master": "skilled"})).as_bytes())
    assert "master plays as skilled" in " ".join(simlab("run pig -s master:net=flat.npz -n 20 --no-report").out.split())


def test_one_training_serves_every_arm_and_a_card_made_strong_is_used_more(simlab, training_of):
    training_of(300)
    outcome = simlab(
        "compare roma -n 3000 -o out --json --no-report --variant", "cards.mercatus.cost=1; amounts.mercatus=4"
    )
    assert len({path.name for path in Path("out").glob("*/networks/*.npz")}) == 1 and not outcome.json["warnings"]
    assert outcome.found("card_used")["mercatus"]["low"] > 0 and outcome.found("card_effect")["mercatus"]["high"] > 0


@pytest.mark.slow
def test_training_on_a_changed_config_gains_and_its_file_plays_at_any_rung(simlab):
    Path("mine-learning.png").write_text("my own")
    outcome = simlab("train pig --set goal=200 -n 8k -o mine.npz --json")
    assert outcome.found("training")["skilled"]["low"] > 0 and outcome.json["improved"]
    assert len(outcome.json["curve"]) == 6 and Path(outcome.json["chart"]).read_bytes().startswith(b"\x89PNG")
    assert Path("mine-learning.png").read_text() == "my own"
    for spec in ("mine.npz", "expert:net=mine.npz"):
        played = simlab(f"run pig --set goal=200 -n 10 --json --no-report --no-train -s {spec}").json
        assert played["strategies"] == [spec] and "not learnt" not in str(played["warnings"])
    assert "trained for 'pig'" in simlab("run roma -s mine.npz").err


def test_a_training_that_plays_worse_is_not_handed_back(simlab):
    told = simlab("train roma --fresh -n 1 -o mine.npz").out
    assert "no better" in told and "Play with it" not in told and "play as they did" in told
    assert panel_of(Path("mine.npz").read_bytes()).digest == panel_of(ladder.at_hand_for(setup_of("roma"))).digest


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train pig -o weights.toml", "ends in .npz"),
        ("train pig -o notes.npz", "no file of networks"),
        ("train pig -s hold -o new.npz", "no networks to start from"),
        ("run pig -s notes.npz", "notes.npz is damaged"),
        ("run pig -s expert:net=none.npz", "Cannot read none.npz"),
        ("compare pig --variant goal=50 --retrain --retrain-seeds 1000000000", "from 2 to 100"),
    ],
)
def test_bad_input_is_refused_before_any_work(simlab, line, message):
    Path("notes.npz").write_text("mine")
    outcome = simlab(line)
    assert outcome.code == 2 and message in outcome.err and Path("notes.npz").read_text() == "mine"


def test_a_game_is_trained_once_and_goes_on_from_there_when_a_rule_changes(simlab, training_of):
    training_of(40)
    simlab("new race")
    line = "run race -n 50 --no-report"
    assert "Training bots" not in simlab(f"{line} -s random").err + simlab(f"{line} --debug -n 2").err
    assert "Training bots" in simlab(line).err
    shutil.copytree("race", "moved")
    for again in (f"{line} -p 2 -s master", f"{line} -s greedy", line.replace("race", "moved")):
        outcome = simlab(again)
        assert outcome.code == 0 and "raining" not in outcome.err
    edited(Path("race/game.py"), "STUMBLE = 6, 1", "STUMBLE = 8, 1")
    told = simlab(line).err
    assert "The rules have changed" in told and "Training bots" not in told
    edited(Path("race/game.py"), "    @kit.move", "    @kit.move\n    def wait(self): self.end_turn()\n\n    @kit.move")
    assert "Training bots" in simlab(line).err


@pytest.mark.parametrize(("gain", "goes_on"), [(0.02, True), (0.3, False)])
def test_after_an_edit_only_a_large_gain_starts_the_training_again(monkeypatch, gain, goes_on):
    setup = setup_of("pig")
    monkeypatch.setattr(course.Course, "_gained", lambda *_: gain + np.resize([-0.1, 0.1], 10_000))
    training = course.Course(course.lessons_of(setup), 0, Workers(jobs=1))
    assert (training.after_an_edit(panel_of(ladder.at_hand_for(setup))) is not None) == goes_on


def test_a_damaged_file_in_a_games_folder_is_replaced_by_the_command_that_its_error_names(simlab):
    simlab("new race")
    Path("race/strategies").mkdir(exist_ok=True)
    Path("race/strategies/ladder.npz").write_text("damaged")
    command = simlab("run race -n 5").err.split("`")[1].removeprefix("simlab ")
    assert "now play this game with these networks" in simlab(command).out
    assert "raining" not in (outcome := simlab("run race -n 5 --no-report")).err and outcome.code == 0
    assert "play as they did, by" in simlab("train race").out


LOCK = """from typing import Annotated

from simlab import kit


class Rules(kit.Rulebook):
    # Only one order of twelve digits opens the lock, so no learner stumbles on it.
    right = kit.each(0)

    @kit.move
    def dial(self, digit: Annotated[int, range(10)]) -> None:
        self.right[self.seat] += digit == self.round * 7 % 10
        if self.round == 12 and self.seat == 1:
            self.finish("tried")
        self.end_turn()

    @kit.points
    def opened(self, seat: int) -> int:
        return self.right[seat] == 12


GAME = kit.declare(Rules, name="lock", title="Lock", players=range(2, 3))
"""


def test_verdicts_are_undecided_while_a_script_beats_the_bots(simlab):
    Path("lock/strategies").mkdir(parents=True)
    Path("lock/game.py").write_text(LOCK)
    Path("lock/strategies/key.py").write_text("def choose(d):\n    return d.moves[d.state.round_number * 7 % 10]\n")
    outcome = simlab("run ./lock -n 20k --json --no-report")
    assert (
        "key beat skilled, so training goes on" in outcome.err and "key beats the bots" in outcome.json["warnings"][0]
    )
    assert {each["verdict"] for each in outcome.found("seat").values()} == {"undecided"}
    assert simlab("run ./lock -n 20k -s random --json --no-report").found("seat")["1"]["verdict"] == "fair"
    # No look can help here, so no rung is better than the policy alone.
    assert panel_of(ladder.at_hand_for(setup_of("./lock"))).about.plays_as["master"] == "greedy"


def test_a_run_keeps_its_networks_and_goes_on_with_them(simlab, monkeypatch, tmp_path):
    Path("mine.npz").write_bytes(networks(Workers(2)))
    simlab("run pig --set goal=20 -s casual:net=mine.npz -n 60 -o short --no-report")
    simlab("run pig --set goal=20 -s casual:net=mine.npz -n 90 -o long --no-report")
    Path("mine.npz").unlink()
    for number, line in enumerate(["replay short 3", "run pig --set goal=20 -n 90 -o short --no-report"]):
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
def test_going_on_with_a_folder_keeps_its_strategies(simlab, line, skills):
    first = simlab(f"{line} -n 40 -o out --json --no-report -s", *" -s ".join(skills).split()).json
    more = simlab(f"{line} -n 80 -o out --json --no-report").json
    assert (more["strategies"], more["runs"]) == (first["strategies"], first["runs"]) and more["games"] > first["games"]


@pytest.mark.parametrize("sample", ["format-1.npz", "format-1.toml", "format-2.npz"])
def test_stored_networks_and_weights_still_play(simlab, sample):
    """Never remake these files."""
    outcome = simlab("run pig -n 2000 --json --no-report -s random -s", HERE / sample)
    assert outcome.found("strategy")[sample]["low"] > 0.8 and ("simlab 0.2.0" in outcome.err) == ("1" in sample)
    assert json.loads(Path(outcome.json["path"], "run.json").read_bytes())["format_version"] > 1
