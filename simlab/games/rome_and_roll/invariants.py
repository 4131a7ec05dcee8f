"""What holds in every position of Rome & Roll."""

from functools import reduce
from operator import or_

import numpy as np

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.paying import PLENTY
from simlab.games.rome_and_roll.state import BILL_BITS, DICE_EACH, Components, Sheet, State
from simlab.kit import CAPPED, OVER, Setup, bits_of, count_bits, load_board


def check(setup: Setup, state: State) -> None:
    _sheets(setup.components, state)
    _cards(setup.components, state)
    _city(setup.components, state)
    _provinces(setup.components, state)


def _disjoint(masks: list[int]) -> bool:
    return sum(masks) == reduce(or_, masks, 0)


def _sheets(components: Components, state: State) -> None:
    for seat in range(state.players):
        sheet, character = state.sheet[seat], components.character[state.character[seat]]
        assert sheet.stored.min() >= 0 and np.frombuffer(state.turn.purse, np.int8).min() >= 0, "goods were overspent"
        _summaries(components, sheet)
        assert (sheet.track <= character.most).all(), "a track passed its end"
        assert 0 <= sheet.garrisoned <= sheet.track[n.SOLDIERS] and 0 <= sheet.deployed <= sheet.track[n.SENATORS]
        assert 0 <= count_bits(sheet.settlements) - sheet.garrisoned <= bool(character.homes), "a garrison is missing"
        assert sheet.loyalty.max() <= components.full and 0 <= sheet.dice_held <= DICE_EACH
    if state.to_move == OVER and state.end != CAPPED:
        assert state.turn.owed == 0 and not state.sheet["dice_held"].any() and not state.sheet["nero_due"].any()
        assert state.pool_size == components.pool.sum() - DICE_EACH * state.sides


def _summaries(components: Components, sheet: Sheet) -> None:
    """What a sheet keeps a second time, for speed."""
    stored = sheet.stored.tolist()
    assert sheet.purse == sum(min(amount, PLENTY) << good * BILL_BITS for good, amount in enumerate(stored))
    needs = (components.basic, components.advanced)
    unlocked = [loyalty >= needed for loyalty in sheet.loyalty for needed in needs]
    assert list(bits_of(sheet.unlocked)) == np.flatnonzero(unlocked).tolist(), "the abilities are out of date"


def _cards(components: Components, state: State) -> None:
    assert _disjoint(state.sheet["foreman"].tolist()), "two Foremen share a Blueprint"
    assert _disjoint([int(state.favours), *state.sheet["favours"].tolist()]), "a Favour is in two places"
    assert state.sheet["nero_points"].sum() == components.nero[: state.nero_taken].sum(), "Nero's points went astray"
    assert state.final_round == 0 or state.round_number <= state.final_round


def _city(components: Components, state: State) -> None:
    drawn = state.building[: state.buildings]
    squares = [load_board(components.outline[each["outline"]].squares) << int(each["anchor"]) for each in drawn]
    assert _disjoint(squares) and sum(squares) == load_board(state.built), "buildings overlap"
    assert not sum(squares) & ~load_board(components.land), "a building is off the land"
    away = [overseer for overseer in state.sheet["overseer"][: state.players] if overseer != n.FORUM]
    assert len(set(away)) == len(away), "two Overseers share a building"


def _provinces(components: Components, state: State) -> None:
    settlements, roads = state.sheet["settlements"].tolist(), state.sheet["roads"].tolist()
    assert _disjoint(settlements) and sum(settlements) | 1 << n.ROME == state.conquered
    assert _disjoint(roads) and sum(roads) == state.renovated
    linked = 1 << n.ROME
    ends = [int(components.road[road].ends) for road in bits_of(state.renovated)]
    for _ in ends:
        linked = reduce(or_, (pair for pair in ends if pair & linked), linked)
    assert linked == state.connected == reduce(or_, ends, linked), "a road does not lead to Rome"
    assert not linked & ~int(state.conquered), "a road leads to an unconquered settlement"
