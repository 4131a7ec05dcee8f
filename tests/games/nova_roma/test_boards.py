"""Sail, Build and Race, with the sea, the city and the Hippodrome."""

import itertools
import random

import pytest

from simlab.games.nova_roma.words import STOCK
from tests.games.nova_roma.table import Game

PLENTY = dict.fromkeys(STOCK, 5)
CITY = "maps.city=A A A . B B B . C C\nA A* A . B Bn B+ . C C\nA A A . B B B . C Cn"
TOKENS = [
    f"tokens.{name}.reward=2 coins" for name in ("purse", "favour", "gift", "apprentice", "supplies", "feast", "team")
]
AROUND = ("a1", "b1", "c1", "a2", "c2", "a3", "b3", "c3")
TRACK = ("tracks.blue.tolls=0 2 0 1 0", "tracks.blue.wheels=2 4")


@pytest.mark.parametrize(("action", "kind"), [("sail", "shipping"), ("build", "building")])
@pytest.mark.parametrize(("power", "reach"), [(1, 2), (2, 3), (3, 4)])
def test_power_decides_how_many_contracts_are_in_reach_and_only_one_is_completed(action, kind, power, reach):
    game = Game()
    game.hold(**PLENTY)
    game.begin(action, power)
    assert [words.split(" (")[0] for words in game.legal("complete")] == getattr(game, f"{kind}_offer")[:reach]
    game.make("complete")
    assert not game.can("complete") and game.me.tally[f"{kind} contract"] == 1


def test_a_contract_is_paid_at_once_and_with_available_artisans_only():
    game = Game(sets=["buildings.well.cost=2 stone, 1 coin, 1 artisan"])
    game.set(building_offer=["Well"])
    game.hold(stone=3, coin=1)
    game.me.estate.posted = ["a1"]
    game.place("build")
    assert not game.can("take Build")
    game.me.stock["artisan"] = 1
    game.make("take Build", "complete Well")
    assert game.holds() == {"stone": 1} and len(game.me.estate.posted) == 1 and game.points()["contracts"] == 2


def sailing(power, sets=()):
    game = Game(sets=sets)
    game.hold(**PLENTY)
    game.begin("sail", power)
    game.make("complete")
    game.hold()
    return game


def test_sails_equal_power_and_split_between_ships_that_keep_to_their_routes():
    game = sailing(3)
    game.play("sail ship 1 to east 1")
    assert game.legal("sail ship") == ["1 to east 2", "2 to west 1", "2 to east 1"]
    game.play("sail ship 2 to east 1", "sail ship 1 to east 2")
    assert list(map(str, game.mine.ships)) == ["east 2", "east 1"] and game.is_between_actions


def test_a_leg_costs_its_printed_sails_and_each_harbor_passed_pays():
    sets = ["harbors.west.1.sails=2", "harbors.west.1.reward=1 horse", "harbors.west.2.reward=2 coins"]
    assert not sailing(1, sets).can("sail ship 1 to west")
    game = sailing(3, sets)
    game.play("sail ship 1 to west 1", "sail ship 1 to west 2")
    assert game.holds() == {"horse": 1, "coin": 2} and game.is_between_actions


def test_victory_ports_pay_14_12_and_then_10():
    game = Game()
    for seat, ship in ((1, 1), (2, 1), (0, 1), (0, 2)):
        game.as_seat(seat).sail_west(ship, 6)
    assert [game.points(seat)["sailing"] for seat in range(3)] == [20, 14, 12]


@pytest.mark.parametrize(("players", "home", "points"), [(3, 2, 17), (1, 0, 21)])
def test_the_rulebooks_ships_past_the_seven_point_harbor_and_in_port(players, home, points):
    game = Game(players)
    game.set(ships_home=home)
    game.sail_west(1, 6)
    game.sail_west(2, 4)
    assert game.points()["sailing"] == points


def test_a_contract_counts_even_if_no_ship_can_move():
    game = Game()
    game.sail_west(1, 6)
    game.sail_west(2, 6)
    game.hold(**PLENTY)
    game.begin("sail", 3)
    game.make("complete")
    assert game.moves == ["sail no further"] and game.me.tally["shipping contract"] == 1


def building(name, power, game=None):
    game = game or Game()
    game.set(building_offer=[name])
    game.hold(**PLENTY)
    game.begin("build", power)
    game.make(f"complete {name}")
    return game


@pytest.mark.parametrize("power", [1, 2, 3])
def test_power_opens_zones_a_b_and_c_and_placing_is_optional(power):
    game = building("Bakery", power)
    assert game.legal("build in zone") == list("ABC"[:power]) and game.may_decline


@pytest.mark.parametrize(("blocks", "name"), [(1, "Bakery"), (20, "Portico")])
def test_a_contract_counts_even_without_the_blocks_or_the_room(blocks, name):
    game = Game(sets=[CITY])
    game.me.blocks_left = blocks
    building(name, 3, game)
    assert game.moves == ["place no building"] and game.points()["contracts"] > 0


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
        rows = [line.split() for line in game.rules.config.maps["city"].splitlines() if not line.startswith("//")]
        marks = (letter, letter + ("+" if players == 2 else "n"))
        free = {(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark in marks}
        taken = luck.sample(sorted(free), 2)
        game.rules.city.fill([game.rules.city.at(c, r) for r, c in taken], 1)
        expected = slow_sites(game.rules.buildings[name].shape, free - set(taken))
        assert game.can(f"build in zone {letter}") == bool(expected)
        if expected:
            game.play(f"build in zone {letter}")
            sites = [words.split() for words in game.legal("cover")]
            offered = [frozenset((int(at[1:]) - 1, ord(at[0]) - ord("a")) for at in site) for site in sites]
            assert set(offered) == expected and len(offered) == len(expected)


def test_a_surrounded_token_pays_each_neighbour_once_even_out_of_turn():
    game = Game(3, [CITY, *TOKENS])
    for seat in range(3):
        game.hold(seat)
    game.as_seat(1).add_block("A", AROUND[0])
    for square in AROUND[1:-1]:
        game.as_seat(0).add_block("A", square)
    assert game.holds(0) == game.holds(1) == {}
    game.add_block("A", AROUND[-1])
    assert [game.holds(seat) for seat in range(3)] == [{"coin": 2}, {"coin": 2}, {}]
    assert [square for square, seat in game.city.items() if seat == 0] == list(AROUND[1:])


def test_a_rival_chooses_its_own_reward_out_of_turn():
    game = Game(3, [CITY, *(token.replace("2 coins", "1 any good") for token in TOKENS)])
    game.as_seat(2).add_block("A", AROUND[0])
    for square in AROUND[1:]:
        game.as_seat(0).add_block("A", square)
    game.play("pick wood")
    assert game.seat == 2
    game.play("pick wine")
    assert (game.stock(0)["wood"], game.stock(2)["wine"], game.seat) == (2, 2, 0)


@pytest.mark.parametrize(("players", "sites", "neutral"), [(1, 1, 2), (2, 1, 2), (3, 2, 0)])
def test_small_games_have_neutral_blocks_and_no_tokens_on_the_three_plus_sites(players, sites, neutral):
    game = Game(players, [CITY])
    assert (len(game.site_tokens), len(game.city)) == (sites, neutral)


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
        len(blocks), ["scoring.zone_b=9 5 2", f"rulings.zone_tie_skips={skips}", "maps.city=" + "B " * 9 + "Bn A C"]
    )
    for seat, count in enumerate(blocks):
        for _ in range(count):
            game.as_seat(seat).add_block("B")
    assert [game.points(seat)["zones"] for seat in range(len(blocks))] == points


@pytest.mark.parametrize(("players", "blocks", "points"), [(2, 1, 5), (2, 2, 9), (1, 2, 5), (1, 3, 9)])
def test_neutral_blocks_compete_for_a_zone_and_the_solo_bot_wins_ties(players, blocks, points):
    game = Game(players, ["scoring.zone_b=9 5 2", "maps.city=B B B Bn Bn A C"])
    for _ in range(blocks):
        game.add_block("B")
    assert game.points()["zones"] == points
    assert players == 2 or game.rules.majorities() == 14 - points


def test_race_steps_equal_power_split_freely_and_one_artisan_adds_one():
    game = Game()
    game.hold(artisan=2)
    game.begin("race", power=2)
    game.play("race to Blue 1", "race to Green 1")
    assert game.holds() == {"artisan": 2} and game.may_decline
    game.play("race to Red 1 with an Artisan")
    assert game.holds() == {"artisan": 1} and game.mine.space == [1, 1, 1] and game.is_between_actions


def test_a_placed_artisan_cannot_race():
    game = Game()
    game.hold()
    game.me.estate.posted = ["a1"]
    game.begin("race")
    game.play("race to Blue 1")
    assert game.is_between_actions


@pytest.mark.parametrize(
    ("choice", "tokens", "stock"), [("take an Achievement token", 5, {}), ("take Influence", 4, {"influence": 1})]
)
def test_a_line_takes_its_horses_and_a_wheel_gives_a_token_or_influence(choice, tokens, stock):
    game = Game(sets=TRACK)
    game.hold(horse=1)
    game.begin("race", power=2)
    game.play("race to Blue 1")
    assert not game.can("race to Blue")
    game.hold(horse=2)
    game.make("race to Blue 2", choice)
    assert (game.me.achievement_tokens, game.me.waiting_tokens, game.holds()) == (tokens, 7 - tokens, stock)


def test_a_wheel_gives_influence_once_the_tokens_are_gone():
    game = Game(sets=TRACK)
    game.hold(horse=2)
    game.me.waiting_tokens = 0
    game.begin("race", power=2)
    game.play("race to Blue 1", "race to Blue 2")
    assert game.holds() == {"influence": 1} and game.me.achievement_tokens == 4


def test_the_end_of_a_track_scores_five_and_stops_the_marker():
    game = Game(sets=TRACK)
    game.race("Blue", 4)
    assert game.points()["finishes"] == 0
    game.race("Blue", 1)
    game.begin("race")
    assert game.points()["finishes"] == 5 and not game.can("race to Blue")


@pytest.mark.parametrize(
    ("players", "steps", "winner"),
    [(3, (2, 2), 1), (3, (2, 3), 0), (3, (0, 0), None), (2, (4, 3), None), (2, (4, 5), 0)],
)
def test_the_chariot_goes_to_the_furthest_then_the_lowest_in_the_stack_and_never_past_a_neutral_leader(
    players, steps, winner
):
    game = Game(players)
    favoured, upcoming = game.favoured_chariot, game.upcoming_chariot
    game.as_seat(1).race(favoured, steps[0])
    game.as_seat(0).race(favoured, steps[1])
    game.finish_round()
    assert [game.points(seat)["chariots"] for seat in range(2)] == [3 * (seat == winner) for seat in range(2)]
    assert game.favoured_chariot == upcoming and game.upcoming_chariot


def test_by_the_literal_ruling_a_random_start_stack_wins_an_unraced_chariot():
    winners = set()
    for seed in range(12):
        game = Game(3, ["rulings.chariot_from_start=true"], seed=seed)
        game.finish_round()
        winners.add([game.points(seat)["chariots"] for seat in range(3)].index(3))
    assert winners == {0, 1, 2}


def test_a_game_uses_five_of_the_nine_chariots():
    game = Game()
    game.finish_game()
    assert len(game.chariot_stack) == 4
