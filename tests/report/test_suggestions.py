"""The "Try:" lines: the same question, ready to paste, with their time."""

import re
import shlex
from dataclasses import replace

import pytest

from simlab.analysis.result import analyse
from simlab.report import commands, html, markdown, terminal
from simlab.report.blocks import Command, Sentence
from simlab.report.document import document_of
from simlab.runs.stored import open_run
from tests.report.planted import planted


def test_a_suggestion_plays_the_same_table_and_knows_its_pace(simlab):
    table = "-p 2 -s random -s greedy:mistakes=0.5 --characters Patricia,Legatus --fixed-seats --set solo.road_points=3"
    first = open_run(simlab(f"run rome-and-roll {table} -n 8 --json --no-report").json["path"])
    line = commands.more_games(first)
    again = open_run(simlab("", *shlex.split(line)[1:], "-n", 8, "-o", "again", "--json", "--no-report").json["path"])
    assert again.manifest == first.manifest and '"Patricia,Legatus"' in line
    assert all(part.seconds > 0 for part in first.parts) and line.seconds > 0


def test_names_go_in_double_quotes_and_keep_their_commas():
    line = commands.impact(planted([[1, 0]]), ["Nero's Fiddle", "Veni, Vidi"])
    assert line == """simlab impact planted -p 2 -s greedy --cards "Nero's Fiddle,Veni, Vidi" -n 2400"""


def test_the_time_follows_the_runs_pace_the_bots_costs_and_the_cores(monkeypatch):
    monkeypatch.setattr(commands.joblib, "cpu_count", lambda: 2)
    run = planted([[1, 0]] * 100, seconds=1.0, cost=4)
    assert commands.impact(run, ["a", "b"]).seconds == pytest.approx((5 + 8) * 2400 * 0.01 / 2)
    check = commands.check_with_expert(run)
    assert "-s expert" in check and "greedy" not in check
    assert check.seconds == pytest.approx(2400 * 0.01 * commands.EXPERT_COST / 4 / 2)
    assert not commands.check_with_expert(planted([[1, 0]], strategies=["master"]))
    assert commands.dice(planted([[1, 0]], seconds=0.0)).seconds > 0, "a run of format 1 has no times"


@pytest.mark.parametrize(("seconds", "words"), [(59, ""), (70, "1 minute "), (750, "12 minutes"), (11_000, "3 hours")])
def test_a_command_that_takes_over_a_minute_says_so_in_every_format(capsys, seconds, words):
    said = [Sentence("So.", 1, Command("simlab run pig", seconds))]
    document = replace(document_of(analyse(planted([[1, 0]]))), sentences=said, sections=[])
    terminal.print_document(document)
    printed = capsys.readouterr().out
    assert re.search(r"Try: simlab run pig$", printed, re.M)
    for page in (printed, html.render(document).decode(), markdown.render(document).decode()):
        assert (f"That takes about {words}" in page) == bool(words)
