"""The networks' tuned path against slow and obvious ones, and what they know a component by."""

import io
import os
import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from simlab.analysis.moments import member
from simlab.bots import ladder, store
from simlab.bots.layout import numbers_at
from simlab.bots.loading import load_strategy
from simlab.bots.network import FLOOR, GRAINS, LOGIT, MEMBERS, member_of
from simlab.bots.panel import GRAIN, panel_of
from simlab.bots.reader import DESK, KIND_ROW, POLICY, SEAT_ROW, TABLE_ROW, list_rest
from simlab.bots.terms import Glossary
from simlab.bots.training.course import blank_panel
from simlab.engine.inputs import ANY_SIZE, MANY, Component
from simlab.engine.records import ANY_COMPONENTS, ANY_STATE, blank, seen_as
from simlab.engine.setup import set_up
from simlab.engine.table import GameTable
from simlab.errors import BadInput
from tests.kit.rulebooks import setup_in, written
from tests.support import in_a_process, play_games, setup_of, win_rate


def test_the_policy_is_the_sum_of_its_terms_weights():
    """In floats, from the file's weights and the state's numbers, with no table and nothing carried over."""
    setup = setup_of("pig")
    table = GameTable(setup, [load_strategy("greedy", setup)])
    panel, batch, checked = ladder.panel_in(table.bots[0]), table.deal([0]), 0
    layout, weights = (
        panel.layout(setup),
        dict(zip(panel.keys[POLICY].tolist(), panel.weights[POLICY] / GRAIN, strict=True)),
    )

    def row(number):
        terms = slice(*layout.starts[number : number + 2])
        return sum(
            amount * weights.get(key, 0 * FLOOR)
            for key, amount in zip(layout.keys[terms].tolist(), layout.amounts[terms], strict=True)
        )

    def rows_of(state):
        cells = {int(cell["number"]["offset"]): cell for cell in layout.reader.cell[: layout.reader.cells]}
        for path in ("score", "at_stake", "round_number", "to_move", "turn"):
            for offset, value in zip(numbers_at(state.dtype, path).offsets.ravel(), np.ravel(state[path]), strict=True):
                cell = cells[offset]
                levels = MANY.levels if path == "round_number" else ANY_SIZE.levels
                level = 1 if path in ("to_move", "turn") else np.searchsorted(levels, value, "right") - 1
                yield cell["scale"]["row"] + level + cell["rival_step"] * (cell["owner"] != state.to_move)

    while not batch.over and batch.states[0].round_number < 20:
        state, moves = batch.states[0], table.legal_moves(batch.states[0])
        hidden = np.maximum(sum(map(row, [TABLE_ROW, SEAT_ROW + state.to_move, *rows_of(state)])), FLOOR)
        table.advance(batch, 1)
        if len(moves) > 1:
            logits, checked = table.bots[0].planner.networks.logit[:2] * LOGIT, checked + 1
            assert logits == pytest.approx([hidden @ row(KIND_ROW + move) for move in moves], abs=40 / GRAINS[POLICY])
    assert checked > 20


def with_rows(setup, table, change):
    return set_up(
        setup.game, replace(setup.base, tables={**setup.base.tables, table: change(setup.base.tables[table])})
    )


@pytest.mark.parametrize(("game", "table"), [("roma", "cards"), ("minerva", "tiles"), ("rome-and-roll", "characters")])
def test_sorting_a_table_asks_for_no_training_and_changes_no_row_of_a_network(game, table):
    setup = setup_of(game)
    turned, panel = with_rows(setup, table, lambda rows: rows[::-1]), panel_of(ladder.at_hand_for(setup))
    was, now = (Glossary(each, panel.about.reference).of(Component(table)).whole for each in (setup, turned))
    assert panel.fits(turned) and all((old[1:] == new[:0:-1]).all() for old, new in zip(was, now, strict=True))


def test_sorting_cards_or_adding_one_at_the_top_costs_no_strength():
    setup = setup_of("roma")
    extra = setup.base.tables["cards"][0].model_copy(update={"name": "new", "power": "architectus", "copies": 0})
    moved = with_rows(setup, "cards", lambda rows: [extra, *rows[::-1]])
    assert win_rate(moved, "greedy", "random", 4000) > win_rate(setup, "greedy", "random", 4000) - 0.015


def test_a_renamed_card_is_known_by_its_columns():
    setup = setup_of("nova-roma")
    renamed = with_rows(
        setup, "followers", lambda rows: [row.model_copy(update={"name": f"The {row.name}"}) for row in rows]
    )
    assert panel_of(ladder.at_hand_for(setup)).fits(renamed)
    assert play_games(renamed, ["greedy"], 10).states.tobytes() == play_games(setup, ["greedy"], 10).states.tobytes()


def test_a_changed_value_is_a_new_lesson():
    panel = panel_of(ladder.at_hand_for(setup_of("roma")))
    assert not any(panel.fits(setup_of("roma", sets=(each,))) for each in ("cards.forum.cost=6", "amounts.legat=2"))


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
    assert (np.sort(members.reshape(-1, MEMBERS)) == range(MEMBERS)).all()
    assert all(np.bincount(members[start::24]).min() > 15 for start in range(24))
    assert (
        pl.DataFrame({"deal_id": range(2430)}).select(member(2430, MEMBERS)).to_series().to_list() == members.tolist()
    )


def changed_file(**changes):
    arrays = dict(np.load(ladder.own_path(setup_of("pig").game)))
    np.savez(buffer := io.BytesIO(), **arrays | {key: change(arrays[key]) for key, change in changes.items()})
    return buffer.getvalue()


def test_a_file_has_one_digest_whatever_system_zipped_it():
    data, other = changed_file(), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(other, "w") as new:
        for each in old.infolist():
            content, each.create_system = old.read(each), 0
            new.writestr(each, content, zipfile.ZIP_DEFLATED)
    assert other.getvalue() != data and store.digest_of(other.getvalue()) == store.digest_of(data)
    assert store.digest_of(changed_file(keys0=lambda keys: keys + np.uint64(1))) != store.digest_of(data)


def not_a_number(measures):
    measures["spread"] = np.nan
    return measures


@pytest.mark.parametrize(
    "damage",
    [
        lambda: b"",
        lambda: b"PK\x03\x04 not a zip",
        lambda: changed_file()[:-100],
        lambda: changed_file(weights1=lambda rows: rows[..., :-1]),
        lambda: changed_file(weights1=lambda rows: rows[:, :-1]),
        lambda: changed_file(measures=not_a_number),
        lambda: changed_file(keys2=lambda keys: keys.astype(object)),
        lambda: changed_file(about=lambda about: "[]"),
    ],
)
def test_a_damaged_file_is_refused_and_none_is_unpickled(damage):
    assert panel_of(changed_file()).about.game == "pig"
    with pytest.raises(BadInput, match="is damaged"):
        panel_of(damage())


@pytest.mark.parametrize("labels", [('"mine"', '"theirs"'), ("0", "1"), ("True", "False"), ("self.cards[0]", "0")])
def test_a_hints_labels_tell_its_things_apart(tmp_path, labels):
    """Two cards change hands, and nothing but the hint tells of it."""
    members = """
    held = kit.quiet(kit.each(0))

    @kit.hint
    def whose(self, seat: int) -> Any:
        yield self.cards[self.held[seat]], {}
        yield self.cards[self.held[1 - seat]], {}

    @kit.move
    def go(self) -> None:
        self.finish()
    """
    setup = setup_in(written(tmp_path, members.format(*labels)))
    layout, desk = blank_panel(setup).layout(setup), blank(DESK)
    state = GameTable(setup, [load_strategy("random", setup)]).deal([0]).states[0]
    layout.install(desk)

    def rows(*held):
        state.held[:2], desk.come.count = held, 0
        list_rest(desk, POLICY, seen_as(ANY_STATE, state), seen_as(ANY_COMPONENTS, setup.components), 0)
        return sorted(desk.come.row[: desk.come.count])

    assert rows(1, 2) == rows(1, 2) != rows(2, 1)
