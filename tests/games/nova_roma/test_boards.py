"""Sail, Build and Race, with the sea, the city and the Hippodrome."""

import itertools
import random

import pytest

from simlab.engine.kernels import bits_of, load_board
from simlab.engine.records import NONE, store_squares
from simlab.games.nova_roma import names as n
from tests.games.nova_roma.table import Game

PLENTY = dict.fromkeys(n.STOCK, 5)
CITY = "maps.city=A A A . B B B . C C\nA A* A . B Bn B+ . C C\nA A A . B B B . C Cn"
TOKENS = [
    f"tokens.{name}.reward=2 coins" for name in ("purse", "favour", "gift", "apprentice", "supplies", "feast", "team")
]
AROUND = (0, 1, 2, 16, 18, 32, 33, 34)
TRACK = ("tracks.blue.tolls=0 2 0 1 0", "tracks.blue.wheels=2 4")


@pytest.mark.parametrize("action", [n.SAIL, n.BUILD])
@pytest.mark.parametrize(("power", "reach"), [(1, 2), (2, 3), (3, 4)])
def test_power_decides_how_many_contracts_are_in_reach_and_only_one_is_completed(action, power, reach):
    game = Game()
    game.hold(**PLENTY)
    game.begin(action, power)
    assert [slot for slot, _, _ in game.legal(n.COMPLETE)] == list(range(reach))
    game.play(n.COMPLETE, 0)
    assert not game.legal(n.COMPLETE) and game.me.has[n.SHIPPED + action] == 1


def test_a_contract_is_paid_at_once_and_with_available_artisans_only():
    game = Game(sets=["buildings.well.cost=2 stone, 1 coin, 1 artisan"])
    game.show(n.BUILD, "Well")
    game.hold(stone=3, coin=1)
    game.me.posted = 1
    game.place(n.BUILD)
    assert not game.can(n.BEGIN, n.BUILD)
    game.me.has[n.ARTISAN] = 1
    game.play(n.BEGIN, n.BUILD)
    game.play(n.COMPLETE, 0)
    assert game.holds() == {"stone": 1} and game.me.posted == 1 and game.points()["contracts"] == 2


def sailing(power, sets=()):
    game = Game(sets=sets)
    game.hold(**PLENTY)
    game.begin(n.SAIL, power)
    game.play(n.COMPLETE, 0)
    game.hold()
    return game


def test_sails_equal_power_and_split_between_ships_that_keep_to_their_routes():
    game = sailing(3)
    game.play(n.MOVE_SHIP, 0, 1)
    assert game.legal(n.MOVE_SHIP) == [(0, 1, 0), (1, 0, 0), (1, 1, 0)]
    game.play(n.MOVE_SHIP, 1, 1)
    game.play(n.MOVE_SHIP, 0, 1)
    assert game.me.harbor[:2].tolist() == [2, 1] and game.task.kind == n.ACTING


def test_a_leg_costs_its_printed_sails_and_each_harbor_passed_pays():
    sets = ["harbors.west.1.sails=2", "harbors.west.1.reward=1 horse", "harbors.west.2.reward=2 coins"]
    assert not sailing(1, sets).can(n.MOVE_SHIP, 0, 0)
    game = sailing(3, sets)
    game.play(n.MOVE_SHIP, 0, 0)
    game.play(n.MOVE_SHIP, 0, 0)
    assert game.holds() == {"horse": 1, "coin": 2} and game.task.kind == n.ACTING


def test_victory_ports_pay_14_12_and_then_10():
    game, legs = Game(), 6
    for seat, ship in ((1, 0), (2, 0), (0, 0), (0, 1)):
        game.as_seat(seat).sail(ship, 0, legs)
    assert [game.points(seat)["sailing"] for seat in range(3)] == [20, 14, 12]


@pytest.mark.parametrize(("players", "home", "points"), [(3, 2, 17), (1, 0, 21)])
def test_the_rulebooks_ships_past_the_seven_point_harbor_and_in_port(players, home, points):
    game = Game(players)
    game.state.ships_home = home
    game.sail(0, 0, 6)
    game.sail(1, 0, 4)
    assert game.points()["sailing"] == points


def test_a_contract_counts_even_if_no_ship_can_move():
    game = Game()
    game.sail(0, 0, 6)
    game.sail(1, 0, 6)
    game.hold(**PLENTY)
    game.begin(n.SAIL, 3)
    game.play(n.COMPLETE, 0)
    assert game.legal() == [(n.DONE, 0, 0, 0)] and game.me.has[n.SHIPPED] == 1


def building(name, power, game=None):
    game = game or Game()
    game.show(n.BUILD, name)
    game.hold(**PLENTY)
    game.begin(n.BUILD, power)
    game.play(n.COMPLETE, 0)
    return game


@pytest.mark.parametrize("power", [1, 2, 3])
def test_power_opens_zones_a_b_and_c_and_placing_is_optional(power):
    game = building("Bakery", power)
    assert [zone for zone, _, _ in game.legal(n.PICK_ZONE)] == list(range(power)) and game.can(n.DONE)


@pytest.mark.parametrize(("blocks", "name"), [(1, "Bakery"), (20, "Portico")])
def test_a_contract_counts_even_without_the_blocks_or_the_room(blocks, name):
    game = Game(sets=[CITY])
    game.me.blocks_left = blocks
    building(name, 3, game)
    assert game.legal() == [(n.DONE, 0, 0, 0)] and game.points()["contracts"] > 0


def slow_sites(drawing, free):
    squares = [(r, c) for r, row in enumerate(drawing.split("/")) for c, mark in enumerate(row) if mark == "#"]
    found = set()
    for flip in range(8):
        squares = [(c, -r) for r, c in squares] if flip != 4 else [(r, -c) for r, c in squares]
        for down, across in itertools.product(range(-4, 20), repeat=2):
            if (moved := frozenset((r + down, c + across) for r, c in squares)) <= free:
                found.add(moved)
    return found


@pytest.mark.parametrize(
    "name", ["Well", "Bakery", "Colonnade", "Market", "Cistern", "Basilica", "Theatre", "Senate House"]
)
@pytest.mark.parametrize("players", [2, 4])
def test_fast_placement_matches_trying_every_turn_flip_and_square(name, players):
    for zone, letter in enumerate("ABC"):
        game, luck = building(name, 3, Game(players)), random.Random(zone)
        number = game.number("buildings", name)
        rows = [line.split() for line in game.setup.config.maps["city"].splitlines() if not line.startswith("//")]
        marks = (letter, letter + ("+" if players == 2 else "n"))
        free = {(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark in marks}
        taken = luck.sample(sorted(free), 2)
        store_squares(game.state.covered, load_board(game.state.covered) | sum(1 << 16 * r + c for r, c in taken))
        expected = slow_sites(game.setup.config.tables["buildings"][number].shape, free - set(taken))
        assert game.can(n.PICK_ZONE, zone) == bool(expected)
        if expected:
            game.play(n.PICK_ZONE, zone)
            outline, sites = game.components.outline[number], game.legal(n.PLACE_BUILDING)
            offsets = outline.offset[:, : outline.squares].tolist()
            offered = [frozenset(divmod(anchor + at, 16) for at in offsets[turn]) for turn, anchor, _ in sites]
            assert set(offered) == expected and len(offered) == len(expected)


def test_a_surrounded_token_pays_each_neighbour_once_even_out_of_turn():
    game = Game(3, [CITY, *TOKENS])
    for seat in range(3):
        game.hold(seat)
    game.as_seat(1).add_block(0, AROUND[0])
    for square in AROUND[1:-1]:
        game.as_seat(0).add_block(0, square)
    assert game.holds(0) == game.holds(1) == {}
    game.add_block(0, AROUND[-1])
    assert [game.holds(seat) for seat in range(3)] == [{"coin": 2}, {"coin": 2}, {}]
    assert list(bits_of(load_board(game.me.blocks_on_map))) == list(AROUND[1:])


def test_a_rival_chooses_its_own_reward_out_of_turn():
    game = Game(3, [CITY, *(token.replace("2 coins", "1 any good") for token in TOKENS)])
    game.as_seat(2).add_block(0, AROUND[0])
    for square in AROUND[1:]:
        game.as_seat(0).add_block(0, square)
    game.play(n.PICK_GOOD, n.WOOD)
    assert game.state.to_move == 2
    game.play(n.PICK_GOOD, n.WINE)
    assert (game.stock(0)["wood"], game.stock(2)["wine"], game.state.to_move) == (2, 2, 0)


@pytest.mark.parametrize(("players", "sites", "neutral"), [(1, 1, 2), (2, 1, 2), (3, 2, 0)])
def test_small_games_have_neutral_blocks_and_no_tokens_on_the_three_plus_sites(players, sites, neutral):
    game = Game(players, [CITY])
    assert (game.components.sites, load_board(game.state.covered).bit_count()) == (sites, neutral)


@pytest.mark.parametrize(
    ("blocks", "skips", "points"),
    [
        ((3, 2, 1, 1), False, [9, 5, 2, 2]),
        ((2, 2, 1, 0), False, [9, 9, 5, 0]),
        ((2, 2, 1, 0), True, [9, 9, 2, 0]),
        ((3, 2, 2, 1), False, [9, 5, 5, 2]),
        ((2, 1), False, [9, 5]),
    ],
)
def test_zone_majorities_and_ties(blocks, skips, points):
    game = Game(
        len(blocks),
        [CITY, *TOKENS, "scoring.zone_b=9 5 2", f"rulings.zone_tie_skips={skips}", "maps.city=" + "B " * 9 + "Bn A C"],
    )
    for seat, count in enumerate(blocks):
        for _ in range(count):
            game.as_seat(seat).add_block(1)
    assert [game.points(seat)["zones"] for seat in range(len(blocks))] == points


@pytest.mark.parametrize(("players", "blocks", "points"), [(2, 1, 5), (2, 2, 9), (1, 2, 5), (1, 3, 9)])
def test_neutral_blocks_compete_for_a_zone_and_the_solo_bot_wins_ties(players, blocks, points):
    game = Game(players, ["scoring.zone_b=9 5 2", "maps.city=B B B Bn Bn A C"])
    for _ in range(blocks):
        game.add_block(1)
    assert game.points()["zones"] == points
    assert players == 2 or game.state.house[1].points[n.MAJORITIES] == 14 - points


def test_race_steps_equal_power_split_freely_and_one_artisan_adds_one():
    game = Game()
    game.hold(artisan=2)
    game.begin(n.RACE, power=2)
    game.play(n.ADVANCE, 0)
    game.play(n.ADVANCE, 1)
    assert game.holds() == {"artisan": 2} and game.can(n.DONE)
    game.play(n.ADVANCE, 2)
    assert game.holds() == {"artisan": 1} and game.me.space[:3].tolist() == [1, 1, 1] and game.task.kind == n.ACTING


def test_a_placed_artisan_cannot_race():
    game = Game()
    game.hold()
    game.me.posted = 1
    game.begin(n.RACE)
    game.play(n.ADVANCE, 0)
    assert game.task.kind == n.ACTING


@pytest.mark.parametrize(
    ("choice", "tokens", "stock"), [(n.TAKE_TOKEN, 5, {}), (n.TAKE_INFLUENCE, 4, {"influence": 1})]
)
def test_a_line_takes_its_horses_and_a_wheel_gives_a_token_or_influence(choice, tokens, stock):
    game = Game(sets=TRACK)
    game.hold(horse=1)
    game.begin(n.RACE, power=2)
    game.play(n.ADVANCE, 0)
    assert not game.can(n.ADVANCE, 0)
    game.hold(horse=2)
    game.play(n.ADVANCE, 0)
    game.play(choice)
    assert (game.me.tokens, game.me.tokens + game.me.waiting_tokens, game.holds()) == (tokens, 7, stock)


def test_a_wheel_gives_influence_once_the_tokens_are_gone():
    game = Game(sets=TRACK)
    game.hold(horse=2)
    game.me.waiting_tokens = 0
    game.begin(n.RACE, power=2)
    game.play(n.ADVANCE, 0)
    game.play(n.ADVANCE, 0)
    assert game.holds() == {"influence": 1} and game.me.tokens == 4


def test_the_end_of_a_track_scores_five_and_stops_the_marker():
    game = Game(sets=TRACK)
    game.race(0, 4)
    assert game.points()["finishes"] == 0
    game.race(0, 1)
    game.begin(n.RACE)
    assert game.points()["finishes"] == 5 and not game.can(n.ADVANCE, 0)


@pytest.mark.parametrize(
    ("players", "steps", "winner"),
    [(3, (2, 2), 1), (3, (2, 3), 0), (3, (0, 0), None), (2, (4, 3), None), (2, (4, 5), 0)],
)
def test_the_chariot_goes_to_the_furthest_then_the_lowest_in_the_stack_and_never_past_a_neutral_leader(
    players, steps, winner
):
    game = Game(players)
    favoured, upcoming = game.state.favoured, game.state.upcoming
    game.as_seat(1).race(favoured, steps[0])
    game.as_seat(0).race(favoured, steps[1])
    game.finish_round()
    assert [game.points(seat)["chariots"] for seat in range(2)] == [3 * (seat == winner) for seat in range(2)]
    assert game.state.favoured == upcoming and game.state.upcoming != NONE


def test_by_the_literal_ruling_a_random_start_stack_wins_an_unraced_chariot():
    winners = set()
    for game_id in range(12):
        game = Game(3, ["rulings.chariot_from_start=true"], game_id=game_id)
        game.finish_round()
        winners.add([game.points(seat)["chariots"] for seat in range(3)].index(3))
    assert winners == {0, 1, 2}


def test_a_game_uses_five_of_the_nine_chariots():
    game = Game()
    game.finish_game()
    assert int(game.state.chariot_stack).bit_count() == 4
