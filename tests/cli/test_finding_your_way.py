"""`show` narrowed down, the help, completion, and hints that point to the key that was meant."""

import shlex

import pytest
from typer.main import get_command

from simlab.cli.guide import ENTRIES, example_of
from simlab.cli.main import app
from simlab.errors import BadInput
from simlab.games import find_game


def keys(simlab, line):
    return {each["key"]: each for each in simlab(f"show {line} --json").json["keys"]}


def test_show_takes_a_table_a_row_or_a_word(simlab):
    every = keys(simlab, "roma")
    assert list(keys(simlab, "roma cards")) == [key for key in every if key.startswith("cards.")]
    assert list(keys(simlab, "roma Forum")) == [key for key in every if key.startswith("cards.forum.")]
    assert list(keys(simlab, "roma forum defense")) == ["cards.forum.defence"]
    assert "dice.battle_sides" in keys(simlab, "roma battle") and len(simlab("show roma forum").out.splitlines()) < 20
    assert "'forum'" in simlab("show roma fourm").err


def test_show_lists_what_changed_or_what_is_a_stand_in(simlab):
    changed = keys(simlab, "roma --changed --set cards.forum.cost=7 --set cards.turris.remove=1")
    assert changed.pop("cards.forum.cost").items() >= {"was": 5, "value": 7}.items()
    assert {(key.split(".")[1], each["source"]) for key, each in changed.items()} == {("turris", "removed")}
    assert "No value differs" in simlab("show roma --changed").out
    assert set(keys(simlab, "minerva --stand-ins")) == find_game("minerva").config().stand_ins != set()


def test_every_command_is_in_the_help_with_an_example_that_parses(simlab):
    commands, text = get_command(app).commands, simlab("--help").out
    assert set(commands) <= set(ENTRIES)
    for name, command in commands.items():
        assert example_of(name) in text and example_of(name) in simlab(f"{name} --help").out
        command.make_context(name, shlex.split(example_of(name))[2:])


@pytest.mark.parametrize(
    ("typed", "offered"), [("rep", "report replay"), ("run rom", "roma rome-and-roll"), ("report la", "last")]
)
def test_the_shell_completes_commands_games_and_runs(simlab, monkeypatch, typed, offered):
    monkeypatch.setenv("_SIMLAB_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"simlab {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert simlab("").out.split() == offered.split()


@pytest.mark.parametrize(
    ("game", "given", "hint"),
    [
        ("roma", "cards.forum.count", "'cards.forum.copies'?"),
        ("roma", "cards.forum.cots", "'cards.forum.cost'?"),
        ("roma", "forum.price", "'cards.forum.cost'?"),
        ("roma", "cards.cost.forum", "'cards.forum.cost'?"),
        ("rome-and-roll", "blueprints.cassian.vp", "'advisors.cassian.points'?"),
        ("rome-and-roll", "blueprints.cassian.number", "It is a row of advisors."),
        ("rome-and-roll", "levels.hard.road_points", "'solo.road_points'?"),
        ("rome-and-roll", "rounds", "mean 'round_cap'"),
        ("rome-and-roll", "characters.legatus.points", "Choose from: name, start"),
    ],
)
def test_a_hint_names_the_key_that_was_meant(game, given, hint):
    with pytest.raises(BadInput) as refused:
        find_game(game).config([], [f"{given}=3"])
    assert hint in str(refused.value)
