"""Play logs as people and their apps keep them."""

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
    ],
)
def test_a_log_gives_the_same_games_however_it_is_kept(read, caplog, text, told):
    assert read(text) == CLEAN and told in caplog.text and bool(told) == bool(caplog.text)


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
        ('{"games":[{"id":1}],"plays":[]}', "is JSON"),
    ],
)
def test_a_log_that_cannot_be_trusted_is_refused(read, text, hint):
    with pytest.raises(BadInput) as refusal:
        read(text)
    assert hint in str(refusal.value)
