"""A user's own strategy, of each of the three kinds."""

from pathlib import Path

import polars as pl
import pytest

from simlab.paths import STRATEGIES
from tests.support import play_games, setup_of, win_rate

EXAMPLES = STRATEGIES / "examples"
KERNEL = """from simlab.engine.kernels import kernel
from simlab.engine.records import AnyBot, Moves
from simlab.games.pig.state import *
@kernel
def choose(state: State, components: Components, moves: Moves, bot: AnyBot) -> int:
    {}
"""


def rows(folder):
    return pl.read_parquet(f"{folder}/players/*.parquet").drop("strategy").sort("game_id", "seat")


def test_the_examples_are_short():
    assert [len(path.read_text().splitlines()) < 30 for path in EXAMPLES.glob("*.py")] == [True] * 3


def test_the_compiled_example_beats_holding_at_twenty():
    assert win_rate(setup_of("pig"), str(EXAMPLES / "compiled.py"), "hold", 20_000) > 0.53


def test_the_vectorized_example_plays_the_same_games_as_the_compiled_rule():
    played = [
        play_games(setup_of("pig"), [spec, "random"], 500).states for spec in (str(EXAMPLES / "vectorized.py"), "hold")
    ]
    assert played[0].tobytes() == played[1].tobytes()


def test_the_readable_example_plays_any_game_and_gives_the_same_rows_in_worker_processes(simlab):
    for jobs in (1, 2):
        assert (
            simlab(
                f"run rome-and-roll -p 2 -n 6 -j {jobs} -o j{jobs} --no-report -s random -s", EXAMPLES / "readable.py"
            ).code
            == 0
        )
    assert rows("j1").equals(rows("j2"))
    assert "matches the stored result" in simlab("replay j2 3").out


def test_an_edit_takes_effect_on_the_next_run(simlab):
    lengths = []
    for at in (2, 9):
        Path("bot.py").write_text(KERNEL.format(f"return HOLD if state.at_stake >= {at} else ROLL"))
        lengths.append(simlab("run pig -n 200 -s bot.py --json --no-report").found("length")["rounds"]["estimate"])
    assert lengths[0] > lengths[1] + 5


def test_an_edit_to_a_helper_module_makes_another_run(simlab):
    Path("bot.py").write_text("from pig_helper import PICK\ndef choose(decision):\n    return decision.moves[PICK]\n")
    folders = set()
    for pick in (1, -1):
        Path("pig_helper.py").write_text(f"PICK = {pick}\n")
        folders.add(simlab("run pig -n 2 -j 1 -s bot.py --json --no-report").json["path"])
    assert len(folders) == 2


@pytest.mark.parametrize(
    ("source", "code", "hints"),
    [
        ("def choose(decision:\n", 2, ["bot.py, line 1", "SyntaxError"]),
        ("import os\nimport nothing_at_all\n", 2, ["bot.py, line 2", "nothing_at_all"]),
        ("x = 1\n", 2, ["define `choose`"]),
        (KERNEL.format("return state.no_such_field"), 2, ["bot.py, line 6", "no_such_field"]),
        (KERNEL.format("return 7"), 1, ["Game 0", "bot.py", "illegal move"]),
        (KERNEL.format("return state.score[5]"), 1, ["Game 0", "bot.py", "IndexError"]),
        ("def choose(decision):\n    return 1 / 0\n", 1, ["Game 0", "bot.py, line 2", "ZeroDivisionError"]),
        ("def choose(decision):\n    return 'roll'\n", 1, ["Game 0", "illegal move"]),
        ("def choose_batch(choices):\n    return [0]\n", 1, ["Game 0", "for each of"]),
        ("def choose_batch(choices):\n    return choices.counts * 9\n", 1, ["Game 0", "illegal move"]),
    ],
)
def test_a_broken_strategy_is_named_with_its_line_or_game_and_gives_no_result(simlab, source, code, hints):
    Path("bot.py").write_text(source)
    outcome = simlab("run pig -n 50 -j 1 -s bot.py -o out")
    assert (outcome.code, outcome.out) == (code, "")
    assert all(hint in outcome.err for hint in hints) and len(outcome.err) < 700
    assert not list(Path().glob("out/**/*.parquet")) and not Path("out/report.html").exists()


def test_a_kernel_for_another_game_is_refused(simlab):
    assert "another game" in simlab("run rome-and-roll -n 1 -s", EXAMPLES / "compiled.py").err


def test_a_style_is_a_few_lines_of_toml_and_a_misspelt_key_is_refused(simlab):
    Path("bold.toml").write_text("[bias]\nroll = 4\nat_stake = 0.2\n")
    assert "at_stake is no source" in simlab("run pig -n 200 -s bold.toml -s greedy -o out --no-report").err
    busts = pl.read_parquet("out/players/*.parquet")
    assert busts.filter(strategy="bold.toml")["busts"].mean() > busts.filter(strategy="greedy")["busts"].mean()
    Path("bold.toml").write_text("[bias]\nbankd = 0.2\n")
    assert "'banked'" in simlab("run pig -s bold.toml").err
