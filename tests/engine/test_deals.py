from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from simlab.engine.deals import Deals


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


def test_the_games_of_one_deal_share_their_characters():
    deals = Deals(4, 2, (0, 1, 2, 3))
    assert len({tuple(cast) for cast in deals.characters_of(np.arange(6, 12))}) == 1
    assert deals.deal_ids(np.arange(5, 13)).tolist() == [0, 1, 1, 1, 1, 1, 1, 2]


def test_fixed_seats_keep_the_order_given():
    deals = Deals(2, 2, (3, 1), fixed_seats=True, fixed_characters=True)
    assert deals.strategies_of(np.arange(3)).tolist() == [[0, 1]] * 3
    assert deals.characters_of(np.arange(3)).tolist() == [[3, 1]] * 3
