"""Setting up, and how tiles come onto the market."""

from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

from simlab.checks.conformance import table_for
from simlab.games.minerva.words import STACKS
from tests.games.minerva.support import ROUND_TILE, Minerva
from tests.support import setup_of


@pytest.mark.parametrize(("players", "starting", "normal"), [(1, 6, 42), (2, 6, 42), (3, 7, 54), (4, 8, 66)])
def test_fewer_players_use_fewer_locations_in_six_equal_piles(players, starting, normal):
    game = Minerva(players)
    on_offer = sum(name != ROUND_TILE for lot in game.locations_on_offer() for name in lot)
    assert sum(tile.starting[game.rules.column] for tile in game.rules.box) == starting
    assert on_offer + len(game.location_stack) == starting + normal and game.piles == [normal // 6] * 6
    assert len(game.temple_stack) + len(game.temples_on_offer()) == 20


def test_three_players_drop_a_2_and_a_4_from_each_culture_stack_and_two_also_a_6():
    def stack(players, name):
        points = [tile.points for tile in Minerva(players).rules.stacks[name]]
        assert points == sorted(points)
        return Counter(points)

    for name in STACKS:
        assert stack(4, name).total() == 8
        assert stack(4, name) - stack(3, name) == {2: 1, 4: 1}
        assert stack(3, name) - stack(2, name) == {6: 1}


def test_there_are_sixteen_glory_tiles_and_no_third_in_the_first_two_rounds():
    assert [len(row.glory) for row in Minerva(4).rules.rounds] == [2, 2, 3, 3, 3, 3]


def test_each_player_starts_with_a_fountain_nine_residences_a_grain_and_money_by_seat():
    game = Minerva(4)
    assert [game.held(seat) for seat in range(4)] == [{"grain": 1, "d": money} for money in (3, 4, 5, 6)]
    assert [game.city(seat) for seat in range(4)] == [{(0, 0): "Fountain"}] * 4
    assert game.each("residences") == [9] * 4 and game.each("order_tile") == game.each("assistants") == [0] * 4
    assert game.seat == 0


def test_the_opening_market_has_every_starting_tile_and_five_temples():
    game = Minerva(4)
    starting = Counter({(name,): 2 for name in ("Wheat field", "Woodlot", "Quarry", "Ore pit")})
    assert not starting - Counter(game.lots())
    assert len(set(game.temples_on_offer())) == 5


def test_the_first_round_tile_is_equally_likely_to_be_anywhere_in_its_pile():
    drawn = table_for(setup_of("minerva", 4)).deal(range(6000)).states["lots"]["total"] - 8 - 5
    assert (drawn.min(), drawn.max()) == (0, 11)
    assert chisquare(np.bincount(drawn)).pvalue > 0.001


def test_every_copy_of_a_normal_location_is_equally_likely_to_be_drawn():
    setup = setup_of("minerva", 4)
    copies = np.array([tile.normal[-1] for tile in Minerva(4).rules.box])
    left = table_for(setup).deal(range(4000)).states["location_stack"]["copies"][:, : len(copies)]
    drawn = (copies - left).sum(axis=0)[copies > 0]
    assert chisquare(drawn, copies[copies > 0] * drawn.sum() / 66).pvalue > 0.001


def test_each_round_draws_down_to_the_next_round_tile_and_unsold_tiles_stay():
    never_seen = set()
    for seed in range(12):
        game, before = Minerva(2, seed=seed), Counter()
        for number in range(1, 7):
            now = Counter(game.go_to_round(number).locations_on_offer())
            assert not before - now and 7 * (number - 1) <= now.total() - 6 <= 7 * number
            before = now
        never_seen.add(48 - before.total())
    assert len(never_seen) > 3


def test_a_bought_temple_is_replaced_before_the_next_turn_and_a_location_is_not():
    game = Minerva().hold(d=50)
    temple, locations = game.temples_on_offer()[0][0], len(game.locations_on_offer())
    game.buy(temple)
    game.do("place", 1, 0)
    game.end_turn()
    assert len(game.temples_on_offer()) == 5 and (temple,) not in game.lots()
    game.buy("Quarry")
    game.do("place", 1, 0)
    game.end_turn()
    assert len(game.temples_on_offer()) == 5 and len(game.locations_on_offer()) == locations - 1


def test_no_temple_is_drawn_from_an_empty_stack():
    game = Minerva(2, "temples_on_offer=20").hold(d=50)
    game.buy("Temple of Mars")
    game.do("place", 1, 0)
    game.end_turn()
    assert len(game.temples_on_offer()) == 19


def test_nothing_is_hidden_as_the_state_does_not_hold_the_order_of_the_stacks():
    """One position leads to different draws when only the chance differs."""
    games = [Minerva(), Minerva()]
    for game, first in zip(games, (1, 30), strict=True):
        game.rig(8, first)
    assert games[0].lots() == games[1].lots()
    assert games[0].go_to_round(2).lots() != games[1].go_to_round(2).lots()
    assert not hasattr(setup_of("minerva").game.module("rules"), "redeal")
