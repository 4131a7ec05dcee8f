"""The shipped bots play the game, and the reports find what is planted in it."""

import math
from itertools import product

import polars as pl
import pytest

from simlab.engine.records import CAPPED
from simlab.games.rome_and_roll.vocabulary import ACTIONS, COLOURS
from tests.games.rome_and_roll.arrange import GAME
from tests.support import play_games, setup_of, win_rate

SHEET = (
    "name,start,coins_most,coins_nero,buildings_most,buildings_nero,legacy_most,legacy_nero,"
    "glory_most,glory_nero,soldiers_most,senators_most"
)


def test_greedy_beats_random():
    assert win_rate(setup_of("rome-and-roll", 2), "greedy", "random", 960) >= 0.95


def test_greedy_uses_every_action_and_every_source_of_points_and_finishes():
    batch = play_games(setup_of("rome-and-roll", 4), ["greedy"], 1200)
    assert (batch.states["log"]["counters"][:, :, : len(ACTIONS)].sum(axis=1).mean(axis=0) > 1).all()
    assert (batch.matches["scores"]["points"][:, :4, : len(GAME.score_sources)].mean(axis=(0, 1)) > 1).all()
    assert (batch.states["end"] == CAPPED).mean() < 0.001


def test_mistakes_weaken_a_strategy():
    assert win_rate(setup_of("rome-and-roll", 2), "greedy", "greedy:mistakes=0.2", 240) > 0.7


@pytest.mark.parametrize(
    ("style", "track"),
    [("builder", "buildings"), ("conqueror", "glory"), ("trader", "coins"), ("road-maker", "legacy")],
)
def test_each_style_scores_more_on_its_own_track(style, track):
    matches = play_games(setup_of("rome-and-roll", 2), [style, "greedy"], 480).matches
    points, styled = (
        matches["scores"]["points"][:, :2, GAME.score_sources.index(track)],
        matches["strategy"][:, :2] == 0,
    )
    assert points[styled].mean() > 1.05 * points[~styled].mean()


@pytest.fixture
def quadruplets(tmp_path):
    folder = tmp_path / "alike"
    folder.mkdir()
    sheets = [f'{name},"1 wood, 1 brick",36,20,14,6,36,16,30,12,16,8' for name in "ABCD"]
    advisors = [
        f"{name}{number},{name},on trade: 1 coin,on turn: 1 auxiliary,4" for name, number in product("ABCD", "123")
    ]
    (folder / "characters.csv").write_text("\n".join([SHEET, *sheets]))
    (folder / "advisors.csv").write_text("\n".join(["name,character,basic,advanced,points", *advisors]))
    return folder


def test_four_identical_characters_read_fair(simlab, quadruplets):
    found = simlab("run rome-and-roll -s random -n 24000 --json --no-report -c", quadruplets).found("character")
    assert [each["verdict"] for each in found.values()] == ["fair"] * 4


def test_a_planted_strong_character_reads_high(simlab, quadruplets):
    outcome = simlab(
        "run rome-and-roll -n 960 --json --no-report -c",
        quadruplets,
        "--set",
        "characters.c.start=9 glory, 4 wood, 4 brick",
    )
    assert {name for name, each in outcome.found("character").items() if each["verdict"] == "high"} == {"C"}


def test_characters_picks_who_plays_and_fixed_seats_keeps_them_in_order(simlab):
    simlab("run rome-and-roll -p 2 -n 20 -s random --characters patricia,LEGATUS --fixed-seats -o out --no-report")
    seated = pl.read_parquet("out/players/*.parquet").select("seat", "character").unique().sort("seat")
    assert seated.rows() == [(1, "Patricia"), (2, "Legatus")]


def test_the_dice_report_has_the_exact_odds_and_accounts_for_every_die(simlab):
    outcome = simlab("dice rome-and-roll -n 240 --json --no-report")
    faces = setup_of("rome-and-roll").config.tables["dice"]
    without = {
        colour: sum("builder" not in face.icons for face in faces if face.colour == colour) / 6 for colour in COLOURS
    }
    for players, pool in ((2, (2, 2, 1)), (4, (4, 3, 2))):
        expected = math.prod(without[colour] ** count for colour, count in zip(COLOURS, pool, strict=True))
        assert outcome.found("dice_pool", players=players)["builder"]["estimate"] == pytest.approx(expected)
    rolled = sum(each["rolled"] for each in outcome.found("dice").values())
    assert rolled == 9 * pl.read_parquet(outcome.json["runs"][0] + "/games/*.parquet")["rounds"].sum()
    assert sum(each["times"] for each in outcome.found("dice_fate", fate="left over").values()) * 9 == rolled
    assert sum(each["times"] for each in outcome.json["findings"] if each["topic"] == "dice_use") * 9 == rolled * 8


def test_difficulty_charts_a_designers_level_and_flags_levels_out_of_order(simlab):
    sets = ["--set", "levels.veteran.seals=[]", "--set", "levels.twin.seals=[]"]
    outcome = simlab(
        (
            "difficulty rome-and-roll -n 400 -s greedy:mistakes=0.1 -s greedy --json "
            "--difficulty hard,veteran,twin,hard+no-fallback"
        ),
        *sets,
    )
    assert set(outcome.found("difficulty", strategy="greedy")) == {"hard", "veteran", "twin", "hard+no-fallback"}
    gaps = outcome.found("level_gap", strategy="greedy")
    assert (gaps["veteran"]["flag"], gaps["twin"]["flag"], gaps["twin"]["estimate"]) == ("swapped", "overlaps", 0)


def test_difficulty_flags_an_option_that_works_backwards(simlab):
    sets = ["--set", "options.exchange.changes=solo.settlement_points=12"]
    options = simlab("difficulty rome-and-roll -n 240 -s greedy --json --no-report", *sets).found("option")
    assert options["exchange"]["backwards"] and not options["lenient-scoring"]["backwards"]
    assert options["lenient-scoring"]["estimate"] > 0 and len(options) == 8
