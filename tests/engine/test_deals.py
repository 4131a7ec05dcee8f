from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from simlab.engine.deals import IN_TURN, Deals


@pytest.mark.parametrize(
    ("players", "strategies", "characters"), [(4, 1, 4), (2, 2, 4), (3, 2, 5), (2, 3, 2), (5, 2, 5), (1, 2, 3)]
)
def test_a_block_crosses_every_ordered_choice_of_characters_with_every_seating_once(players, strategies, characters):
    deals = Deals(players, strategies, tuple(range(characters)))
    ids = np.arange(deals.games_per_block, 2 * deals.games_per_block)
    tables = Counter(zip(map(tuple, deals.characters_of(ids)), map(tuple, deals.strategies_of(ids)), strict=True))
    assert set(tables.values()) == {1}
    assert {cast for cast, _ in tables} == set(permutations(range(characters), players))
    for seat in range(players):
        assert len(set(np.bincount(deals.strategies_of(ids)[:, seat]))) == 1, "each strategy sits here as often"


@pytest.mark.parametrize(("players", "characters"), [(4, 4), (3, 4), (2, 4), (2, 3), (3, 5), (5, 5), (1, 3), (3, 0)])
def test_every_seat_of_every_cast_is_treated_as_often(players, characters):
    deals = Deals(players, 2, tuple(range(characters)))
    ids = np.arange(players * deals.games_per_block)
    seats = deals.treated_seats(ids, deals.fair_treatment)
    tables = Counter(zip(map(tuple, deals.characters_of(ids)), seats, strict=True))
    assert set(tables.values()) == {deals.games_per_deal} and len(tables) * deals.games_per_deal == len(ids)


def test_seats_treated_in_turn_are_those_that_format_1_stored():
    seats = Deals(4, 1, (0, 1, 2, 3)).treated_seats(np.arange(0, 48, 4), IN_TURN)
    assert seats.tolist() == [0, 1, 2, 3] * 3 and IN_TURN is True


def test_the_games_of_one_deal_share_their_characters():
    deals = Deals(4, 2, (0, 1, 2, 3))
    assert len({tuple(cast) for cast in deals.characters_of(np.arange(6, 12))}) == 1
    assert deals.deal_ids(np.arange(5, 13)).tolist() == [0, 1, 1, 1, 1, 1, 1, 2]


def test_fixed_seats_keep_the_order_given():
    deals = Deals(2, 2, (3, 1), fixed_seats=True, fixed_characters=True)
    assert deals.strategies_of(np.arange(3)).tolist() == [[0, 1]] * 3
    assert deals.characters_of(np.arange(3)).tolist() == [[3, 1]] * 3
