"""Play logs as people and their apps keep them."""

import json
import logging
from pathlib import Path

import openpyxl
import pytest

from simlab.errors import BadInput
from simlab.experiments.playtests import read_playtests
from simlab.runs.plan import make_plan
from tests.support import setup_of

HEAD = "player,character,level,score,bot_score"
CLEAN = [("Ann", "Legatus", "normal", -7), ("Ann", "Patricia", "easy", 16)]


@pytest.fixture
def read(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    caplog.set_level(logging.WARNING)

    def read(text, game="rome-and-roll", name="plays.csv"):
        if text:
            Path(name).write_text(text)
        return read_playtests(Path(name), make_plan(setup_of(game, 1), ["random"]))

    return read


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (f"{HEAD}\nAnn,Legatus,normal,84,91\nann,Patricia,easy,96,80", ""),
        (f"{HEAD}\nAnn,Legatus,normal,50+34,91\nAnn,Patricia,easy,=100-4,60 + 25 - 5", ""),
        (
            f"Location,{HEAD},Minutes\nHome,Ann,Legatus,normal,84,91,50\n,Ann,Patricia,easy,96,80,",
            "'Location', 'Minutes'",
        ),
        (f"{HEAD},result\nAnn,Legatus,normal,84,91,\nAnn,,hard,,,loss\nAnn,Patricia,easy,96,80,", "left out: row 3."),
        (f"{HEAD}\nAnn,Legatus,normal,84,91\nAnn,Patricia,easy,96,80\nAnn,,hard,70,-", "left out: row 4."),
        ("Tester,Role,Difficulty,Score,Seneca\nAnn,Legatus,normal,84,91\nAnn,Patricia,easy,96,80", "read as 'level'"),
        (
            "player,character,level,player_roads,automa_roads,player_total_score,Automa Total\n"
            "Ann,Legatus,normal,4,6,84,91\nAnn,Patricia,easy,5,7,96,80",
            "Not read: the columns 'player_roads', 'automa_roads'",
        ),
        (
            f"Game name,{HEAD}\nRome and Roll (2020),Ann,Legatus,normal,84,91\nRoma,Ann,Red,,9,1\n"
            ",Ann,Patricia,easy,96,80",
            "Not Rome & Roll, so left out: row 3 ('Roma').",
        ),
        (
            f"{HEAD},Incomplete,ignored\nAnn,Legatus,normal,84,91,0.00E+00,\nAnn,,easy,1,30,1,\nAnn,,easy,1,30,0,TRUE\n"
            "Ann,Patricia,easy,96,80,,false",
            "ignored, so left out: row 3, row 4.",
        ),
        (f"Game,quantity,{HEAD}\n1,1,Ann,Legatus,normal,84,91\n2,1,Ann,Patricia,easy,96,80", ""),
        (f"weight,quantity,{HEAD}\n3,1,Ann,Legatus,normal,84,91\n3,2,Ann,Patricia,easy,96,80", "one game, not as 2"),
    ],
)
def test_a_log_gives_the_same_games_however_it_is_kept(read, caplog, text, told):
    assert read(text) == CLEAN and told in caplog.text and bool(told) == bool(caplog.text)


@pytest.mark.parametrize("scores", ["Score,Seneca", "player_roads,player_total_score,automa_total_score"])
def test_a_log_without_players_is_one_persons(read, caplog, scores):
    part = "4," * ("roads" in scores)
    games = read(f"Character,Level,{scores}\nLegatus,normal,{part}84,91\nPatricia,easy,{part}96,80")
    assert games == [("the player", *game[1:]) for game in CLEAN] and "one person's" in caplog.text


def bg_stats(*plays):
    """Each play has its game, its board, whether it is ignored, and each seat's player, role and score."""
    names = ["Ann", "Seneca", "Bo", "Anonymous player", "My robot"]
    players = [{"id": at, "name": name, "isAnonymous": at == 3} for at, name in enumerate(names)]
    players[4]["metaData"] = '{"isNpc":1}'
    games = [{"id": 1, "name": "R&R", "bggName": "Rome & Roll"}, {"id": 2, "name": "Roma"}]
    listed = [
        {"gameRefId": game, "playDate": "2026-11-01 20:00:00", "board": board, "ignored": ignored}
        | {"playerScores": [{"playerRefId": who, "role": role, "score": score} for who, role, score in seats]}
        for game, board, ignored, *seats in plays
    ]
    return json.dumps({"games": games, "players": players, "plays": listed})


def test_an_export_of_bg_stats_gives_the_finished_solo_plays_of_this_game(read, caplog):
    ann, seneca = (0, "Legatus", "50+34"), (1, None, "91")
    text = bg_stats(
        (1, "normal", False, ann, seneca),
        (2, "normal", False, ann, seneca),
        (1, "normal", True, ann, seneca),
        (1, "normal", False, ann, (2, "Patricia", "70")),
        (1, "", False, ann, seneca),
        (1, "normal", False, (0, "Legatus", None), seneca),
        (1, "Solo\N{FULLWIDTH SOLIDUS}Easy", False, (3, "", 80), (0, "Patricia", 96)),
        (1, "Exchange", False, ann, (4, "Hard", "100")),
    )
    assert read(text + " " * 3_000_000, name="export.json") == [*CLEAN, ("Ann", "Legatus", "hard+exchange", -16)]
    for reason, play in (("ignored", 3), ("Not solo", 4), ("board or variant", 5), ("No score", 6)):
        assert f"{reason}, so left out: play {play} of 2026-11-01." in caplog.text
    assert "1 of its plays, which are of other games" in caplog.text


def test_a_workbook_may_spread_its_games_over_sheets(read, caplog):
    book = openpyxl.Workbook()
    book.active.append(["Player", "Wins"])
    for row in (["Ann", "Legatus", "normal", 84, 91], ["Ann", "Patricia", "easy", 96, 80]):
        sheet = book.create_sheet(row[2])
        sheet.append(HEAD.split(","))
        sheet.append(row)
    book.save("plays.xlsx")
    assert read("", name="plays.xlsx") == CLEAN and "the sheet 'Sheet'" in caplog.text


@pytest.mark.parametrize("tail", ["", ",", ",0", ",40"])
def test_a_fixed_score_to_beat_is_the_levels(read, caplog, tail):
    """A Centurion needs 40 points."""
    games = read(f"player,level,score{',bot_score' * bool(tail)}\nAnn,Centurion,28{tail}", "minerva")
    assert [each.margin for each in games] == [-12] and ("always 40" in caplog.text) == (tail == ",0")


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        (f"{HEAD}\nAnn,Legatus,normal,84,0", "row 2, column bot_score: Seneca scores about"),
        (f"{HEAD}\nAnn,Legatus,normal,84-91,", "row 2, column score: Write a whole number"),
        (f"{HEAD}\nAnn,Legatus,normal,,", "no games with scores"),
        ("player,character,level,score\nAnn,Legatus,normal,84", "in bot_score"),
        ("player,character,level,score,bot_scroe\nAnn,Legatus,normal,84,91", "Did you mean 'bot_score'?"),
        ("play,player,character,level,score\n1,Ann,Legatus,normal,84\n1,Seneca,,normal,91", "one row for each game"),
        (f"game,{HEAD}\nRoma,Ann,Legatus,normal,84,91", "no games with scores of Rome & Roll. Where there is a column"),
        ('{"games":[{"id":1}],"plays":[]}', "no export of BG Stats (games.0.name"),
        ('{"games":[{"id":1,"name":"Roma"}],"players":[],"plays":[]}', "no game called Rome & Roll. It has 'Roma'"),
    ],
)
def test_a_log_that_cannot_be_trusted_is_refused(read, text, hint):
    with pytest.raises(BadInput) as refusal:
        read(text)
    assert hint in str(refusal.value)
