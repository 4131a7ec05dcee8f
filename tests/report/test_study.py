"""The full study, and real playtests."""

import re
import shlex
from pathlib import Path

import polars as pl
import pytest

from simlab.experiments import screen

TIERS = "-s greedy:mistakes=0.4 -s greedy:mistakes=0.1 -s greedy"
LADDER = "difficulty rome-and-roll -n 400 -s random -s greedy:mistakes=0.3 -s greedy -o out --difficulty easy,hard"


@pytest.mark.parametrize("follows", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_study_covers_every_mode_and_opens_with_the_worst_and_commands_that_work(simlab, monkeypatch, follows):
    monkeypatch.setattr(screen, "MOST_CONFIGS", 12)
    monkeypatch.setattr(screen, "SHORTLIST", 2)
    line = f"study rome-and-roll -n 480 {TIERS} --set solo.road_points=3 -o out --notes=For<Ann> --title"
    text, outcome = simlab(line, "Draft 3").out, simlab(line, "Draft 3", "--json", "--no-report")
    opening = re.findall(r"^- (.*)\n  Try: (.*)", text, re.M)
    assert 5 <= len({command for _, command in opening}) == len(opening) <= text.count("\n- ") <= 10
    assert all(" to " in sentence for sentence, _ in opening)
    rates = [
        each for each in outcome.json["findings"] if each["topic"] in ("seat", "character") and "level" not in each
    ]
    worst = max(
        (each for each in rates if each["verdict"] in ("high", "low")),
        key=lambda each: abs(each["estimate"] - each["expected"]),
    )
    # A verdict that holds at every skill is ranked by its least gap, so the worst at one skill need not lead.
    too = f"{worst['subject']} is too {'strong' if worst['verdict'] == 'high' else 'weak'}"
    assert too in text and " is too " in opening[0][0] and {each["players"] for each in rates} == {1, 2, 3, 4}
    readings = [each for each in outcome.json["findings"] if each["topic"] == "tier"]
    assert len(readings) == 3 * sum(each["verdict"] != "undecided" for each in rates)
    assert len(outcome.found("luck")) == 4 and outcome.found("skill")["greedy:mistakes=0.4"]["low"] > 0.5
    page = Path("out/report.html").read_text(encoding="utf-8")
    assert all(words in page for words in ("<h1>Draft 3", "For&lt;Ann&gt;", "edited config", "are stand-ins"))
    assert len(page.encode()) < 3_000_000
    for command in {command.split()[1]: command for _, command in opening}.values():
        words = shlex.split(command)[1:]
        assert words[0] == "replay" or ("-c" in words and "-s" in words)
        small = {"replay": [], "sensitivity": ["-n", 24, "--scenarios", 20]}.get(words[0], ["-n", 1])
        assert not follows or simlab("", *words, *small, "--json").code == 0, command


def test_report_takes_a_study_and_says_what_the_study_said(simlab):
    line = "study pig -n 40 -j 1 -s random -s hold -s optimal --tolerance 5 -o out --no-report"
    told = simlab(line).out
    assert simlab("report out --no-report").out == told and "own command" in simlab("report out --tolerance 3").err
    assert simlab("report out --audience publisher --json").json["report"] == str(Path("out/publisher.html"))


def test_a_study_needs_three_tiers(simlab):
    assert simlab("study pig -s random -s greedy").code == 2


def playtests_of(run, person, games):
    played = pl.read_parquet(f"{run}/players/*.parquet").join(pl.read_parquet(f"{run}/games/*.parquet"), "game_id")
    return played.head(games).select("character", "score", "bot_score", player=pl.lit(person), level=pl.lit("Hard"))


def test_a_playtester_who_plays_like_a_rung_is_placed_there_and_none_beyond_the_ladder(simlab):
    for folder, skill in (("mid", "0.3"), ("upper", "0.12")):
        simlab(
            f"run rome-and-roll --difficulty hard -n 150 --seed 9 -s greedy:mistakes={skill} -o {folder} --no-report"
        )
    ace = playtests_of("mid", "=Ace", 5).with_columns(pl.col("score") + 300)
    pl.concat([playtests_of("mid", "Zoë", 150), playtests_of("upper", "Bo", 150), ace]).write_csv(
        "s.csv", separator=";"
    )
    outcome = simlab(f"{LADDER} --playtests s.csv --json")
    people, wins = outcome.found("playtester"), outcome.found("playtester_wins", level="hard")
    assert people["Zoë"]["low"] < 1 < people["Zoë"]["high"] < people["Bo"]["low"] < people["Bo"]["high"] < 2
    assert (people["=Ace"]["beyond"], people["=Ace"]["high"]) == ("above", 2) and "=Ace" not in wins
    real = pl.read_parquet("upper/players/*.parquet")["win"].mean()
    assert wins["Bo"]["low"] < real < wins["Bo"]["high"]
    assert "stand-in" in outcome.json["warnings"][-1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("player,character,level,score\nAnn,Legatus,easy,1\n", "Add the column 'bot_score'"),
        ("player,character,level,scoer,bot_score\n", "Did you mean 'score'"),
        ("player,character,level,score,bot_score\n", "has no games"),
        ("player,character,level,score,bot_score\nAnn,Legatos,easy,1,2\n", "row 2, column character.*'Legatus'"),
        ("player,character,level,score,bot_score\nAnn,Legatus,haard,1,2\n", "row 2, column level.*'hard'"),
        ("player,character,level,score,bot_score\n\nAnn,Legatus,easy,1,x\n", "row 3, column bot_score"),
        ("", "Add the column"),
    ],
)
def test_a_bad_playtest_file_is_refused_before_any_game(simlab, text, message):
    Path("s.csv").write_text(text)
    outcome = simlab(f"{LADDER} --playtests s.csv")
    assert outcome.code == 2 and re.search(message, outcome.err) and not Path("out").exists(), outcome.err
