"""The network's tuned path against slow and obvious ones."""

import io
import os
import subprocess
import sys
from typing import Annotated, Any

import numpy as np
import polars as pl
import pytest

from simlab.analysis.panel import member
from simlab.bots import inputs, ladder
from simlab.bots.glimpses import values_of
from simlab.bots.layout import measure_names, numbers_of
from simlab.bots.loading import load_strategy
from simlab.bots.network import MEMBERS, SUM_GRAIN, VALUE, foresee, member_of
from simlab.bots.panel import panel_of
from simlab.engine.kernels import kernel
from simlab.engine.loop import Loop, state_of
from simlab.engine.records import OVER, U8, blank
from simlab.engine.table import GameTable
from simlab.engine.views import components_at
from simlab.errors import BadInput
from tests.support import in_a_process, setup_of


@kernel
def _foresee(loop: Loop, value: Annotated[Any, VALUE], seat: int) -> tuple[float, float]:
    return foresee(value, loop.rules, state_of(loop, 0), components_at(loop.components), seat)


def cell_amounts(layout, setup, state, seat):
    """Each row's amount, from the state alone."""
    amounts, raw = np.zeros(inputs.MAX_ROWS), np.frombuffer(state.tobytes(), U8)[None]
    for path, cell in zip(layout.paths, layout.cells, strict=True):
        value, usual = int(values_of(numbers_of(setup.game.state)[path], raw)[0]), int(cell["usual"])
        marks, found = layout.marks[cell["first"] :][: cell["span"]], []
        if cell["kind"] == inputs.MASK:
            found = [(mark["here"], 64 * ((value >> bit & 1) - (usual >> bit & 1))) for bit, mark in enumerate(marks)]
        else:
            found = [(cell["row"], int(np.clip((value - usual) * float(cell["scale"]), -1024, 1024)))]
            found += (
                [(row, 64) for row in marks[value - cell["low"]].tolist()]
                if 0 <= value - cell["low"] < len(marks)
                else []
            )
        for row, amount in found if cell["owner"] < setup.players else ():
            amounts[row + (cell["owner"] not in (-1, seat))] += amount * (row > 0)
    return amounts


@pytest.mark.parametrize(("game", "players"), [("rome-and-roll", 3), ("roma", 2)])
def test_following_the_changes_gives_what_a_sum_from_nothing_does(game, players):
    setup = setup_of(game, players)
    table, panel = GameTable(setup, [load_strategy("random", setup)]), ladder.panel_for(setup, {"net": ""})
    value, batch, layout = load_strategy("skilled", setup).bot.planner.lines.value, table.deal([0]), panel.layout
    state, judging, checked = batch.states[0], setup.game.module("features"), 0
    assert layout.measures.tolist() == measure_names(setup)
    while state.to_move != OVER and checked < 25:
        seat, value.member, checked = checked % players, checked // 10, checked + 1
        win, _ = _foresee(table.loop, value, seat)
        features = [blank(judging.FEATURES) for _ in range(players)]
        for other, found in enumerate(features):
            judging.features(state, table.components, other, found)
        own, measures = features.pop(seat).tolist(), value.reader.measure[: len(layout.measures)]
        assert measures[inputs.FIRST_FEATURE :] == pytest.approx(
            [*own, *np.mean([each.tolist() for each in features], 0)]
        )
        amounts = cell_amounts(layout, setup, state, seat)
        scaled = ((measures.astype(np.float32) - layout.centre) * layout.scale).clip(-1024, 1024)
        amounts[inputs.FIRST_FREE_ROW : layout.first_cell_row] = np.trunc(scaled)
        facts = [
            inputs.BIAS,
            inputs.PLAYERS + players - 1,
            inputs.SEAT + seat,
            inputs.NEXT_MOVER + (state.to_move - seat) % players,
        ]
        amounts[facts + [inputs.CHARACTER + state.character[seat]] * bool(setup.characters)] = 64
        sums = amounts[: layout.rows] @ panel.rows[value.member]
        assert (value.side[seat].sums.unit == sums).all()
        head = panel.heads[value.member, players - 1, 0]
        odds = np.maximum(sums, 0) @ head["weights"]["unit"] / SUM_GRAIN + head["offset"]
        assert win == pytest.approx(1 / (1 + np.exp(-odds)), abs=1e-3)
        table.advance(batch, 3)
    assert checked > 10


def test_a_processor_without_wide_vectors_plays_the_same_games():
    code = (
        "from tests.support import *; played = play_games(setup_of('pig'), ['skilled', 'casual'], 300).matches;"
        "print(played['steps'].tolist(), played['scores']['points'].sum(axis=2).tolist())"
    )
    plain = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    tuned, portable = (
        subprocess.run([sys.executable, "-c", code], env=in_a_process()["env"] | more, capture_output=True, check=True)
        for more in ({}, plain)
    )
    assert tuned.stdout == portable.stdout and len(tuned.stdout) > 1000 and "NUMBA_CPU_NAME" not in os.environ


def test_the_members_take_turns_evenly_and_the_analysis_knows_whose_each_deal_was():
    members = np.array([member_of(deal) for deal in range(2430)])
    assert (np.sort(members.reshape(-1, 3)) == range(MEMBERS)).all()
    assert all(np.bincount(members[start::24]).min() > 15 for start in range(24))
    assert (
        pl.DataFrame({"deal_id": range(2430)}).select(member(2430, MEMBERS)).to_series().to_list() == members.tolist()
    )


def changed_file(**changes):
    arrays = dict(np.load(ladder.own_path(setup_of("pig").game)))
    np.savez(buffer := io.BytesIO(), **arrays | {key: change(arrays[key]) for key, change in changes.items()})
    return buffer.getvalue()


def beyond(marks):
    marks["here"][0] = -5
    return marks


@pytest.mark.parametrize(
    "damage",
    [
        lambda: b"",
        lambda: b"PK\x03\x04 not a zip",
        lambda: changed_file()[:-100],
        lambda: changed_file(rows=lambda rows: rows[:, :-1]),
        lambda: changed_file(marks=beyond),
        lambda: changed_file(spread=lambda spread: spread * np.nan),
        lambda: changed_file(paths=lambda paths: paths.astype(object)),
        lambda: changed_file(about=lambda about: "[]"),
    ],
)
def test_a_damaged_file_is_refused_and_none_is_unpickled(damage):
    assert panel_of(changed_file(), "whole.npz").fitted["game"] == "pig"
    with pytest.raises(BadInput, match=r"mine\.npz is damaged"):
        panel_of(damage(), "mine.npz")
