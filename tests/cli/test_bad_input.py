"""Bad input exits 2 before anything is compiled, with one message that names the cause and a way out."""

import pytest

from simlab.runs.plan import Plan

CASES = [
    ("run rome-and-rol", "rome-and-roll"),
    ("run pig -s gredy", "greedy"),
    ("run pig -s hold:att=3", "'at'"),
    ("run pig -s hold:at=0", "from 1 to 250"),
    ("run pig -s greedy:mistakes=2", "from 0 to 1"),
    ("run pig -s missing.py", "missing.py"),
    ("run pig -s greedy:weights=nobody.toml", "nobody.toml"),
    ("run pig -p 3", "for 2 players"),
    ("run pig -n 0", "--games"),
    ("run pig -n 1.5", "--games"),
    ("run pig -n lots", "1M"),
    ("run pig -j 0", "--jobs"),
    ("run pig --seed -1", "seed"),
    ("run pig --tolerance -1", "--tolerance"),
    ("run pig --set gaol=50", "'goal'"),
    ("run pig --set goal", "KEY=VALUE"),
    ("run pig --set goal=0", "least allowed is 1"),
    ("run pig --set goal=ten", "whole number"),
    ("run pig --set head_start=100", "below the goal"),
    ("run pig -c nowhere.toml", "nowhere.toml"),
    ("run pig --difficulty hard", "no solo mode"),
    ("run pig --characters A,B", "no characters"),
    ("run pig -s hold -s random -s greedy --fixed-seats", "one for each"),
    ("run rome-and-roll -p 5", "1 to 4"),
    ("run rome-and-roll -p 2 --difficulty hard", "--players 1"),
    ("run rome-and-roll --difficulty hrad", "'hard'"),
    ("run rome-and-roll --difficulty hard+no-falback", "'no-fallback'"),
    ("run rome-and-roll --characters Legatos,Patricia -p 2", "'Legatus'"),
    ("run rome-and-roll --characters Legatus,Patricia", "4 characters"),
    ("run rome-and-roll --set blueprints.vila.cost=3", "'villa'"),
    ("run rome-and-roll --set blueprints.villa.produce=coyn", "'coin'"),
    ("run rome-and-roll --set levels.hard.seals.1=13", "lowest to highest"),
    ("run rome-and-roll --set levels.hard.seals.5=17", "4 items"),
    ("run rome-and-roll --set road_points=3", "solo.road_points"),
    ("run rome-and-roll --set pool.four=[1,1,1]", "8 to 18"),
    ("difficulty rome-and-roll --difficulty easy,veteran", "normal"),
    ("tournament pig -s hold", "two or more"),
    ("train pig -s hold", "no networks"),
    ("train pig -o weights.txt", ".npz"),
    ("run pig --precision 1 -n 100", "not both"),
    ("compare pig", "--variant"),
    ("compare pig --variant gaol=5", "'goal'"),
    ("compare pig -s hold --variant goal=5 --retrain", "that learns"),
    ("sweep pig --vary gaol=1,2", "'goal'"),
    ("sweep pig --vary goal=8..1", "empty"),
    ("sweep pig --vary goal=", "KEY=1,2,3"),
    ("sweep pig --vary players=2,3", "for 2 players"),
    ("tune pig --vary gaol=1..5 --target seats", "'goal'"),
    ("tune pig --vary goal=5..1 --target seats", "empty"),
    ("tune pig --vary goal=1..5 --target seat.3=0.5", "Unknown seat"),
    ("tune pig --vary goal=1..5 --target characters", "several characters"),
    ("tune rome-and-roll --vary levels.hrad.seals.1=1..5 --target seats", "levels.hrad"),
    ("tune rome-and-roll --vary round_cap=1..5 --target difficulty.hard=4", "from 0 to 1"),
    ("impact rome-and-roll --cards Vila", "'Villa'"),
    ("report .", "not a run"),
    ("show nothing", "pig"),
]


@pytest.fixture(autouse=True)
def no_compiling(monkeypatch):
    monkeypatch.setattr(Plan, "table", lambda *_: pytest.fail("the game was loaded"))


@pytest.mark.parametrize(("line", "hint"), CASES)
def test_bad_input_is_refused(simlab, tmp_path, line, hint):
    outcome = simlab(line)
    assert (outcome.code, outcome.out) == (2, "")
    assert hint in outcome.err and outcome.err.count("\n") == 1
    assert list(tmp_path.iterdir()) == []


def test_a_table_too_big_for_the_state_is_refused(simlab, tmp_path):
    (tmp_path / "nero.csv").write_text("name,points\n" + "".join(f"card {number},1\n" for number in range(20)))
    outcome = simlab("run rome-and-roll -c nero.csv")
    assert outcome.code == 2 and "24 rows; keep 1 to 8" in outcome.err


@pytest.mark.parametrize("command", ["run pig", "dice pig", "difficulty rome-and-roll"])
@pytest.mark.parametrize("out", ["mine", "mine/notes.txt", "mine/notes.txt/below"])
def test_an_output_folder_that_holds_something_else_is_left_alone(simlab, tmp_path, command, out):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "notes.txt").write_text("precious")
    outcome = simlab(f"{command} -o {out}")
    assert outcome.code == 2 and "--out" in outcome.err
    assert [path.read_text() for path in (tmp_path / "mine").iterdir()] == ["precious"]
