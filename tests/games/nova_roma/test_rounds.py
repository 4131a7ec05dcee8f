"""Setup, the Forum, cleanup and the drafts."""

import random

import pytest

from simlab.games.nova_roma import GAME
from simlab.games.nova_roma.words import ACTIONS, COLOURS, STOCK
from tests.games.nova_roma.table import CLEANUP, PLACING, Game

DEAL, CROWN, BLOCK = "Followers are dealt", "place the Emperor on", "place a Legionnaire"


def offers(game):
    return [game.shipping_offer, game.building_offer, game.follower_offer, game.basic_tiles, game.special_tile]


def shown(game):
    return [sum(map(bool, offer)) for offer in offers(game)]


def test_setup_gives_each_seat_its_stock_cards_strips_and_tokens():
    game = Game(4, bare=False)
    game.play(DEAL)
    for seat, coins in enumerate([3, 4, 5, 6]):
        house, side = game.rules.house[seat], game.rules.side[seat]
        assert game.stock(seat) == dict.fromkeys(STOCK, 1) | {"coin": coins}
        assert (house.achievement_tokens, house.waiting_tokens, house.blocks_left) == (4, 3, 20)
        assert [strip.colour for strip in house.strips] == list(COLOURS) and len(game.cards_of(seat)) == 2
        assert len(side.ships) == 2 and not any(side.ships) and not any(side.space)
        assert sum(game.logged(card.name, seat)["dealt"] for card in GAME.cards(game.rules.config)) == 2 + 3
    assert shown(game) == [4, 4, 4, 4, 1]


def test_the_box_has_the_printed_numbers_of_components():
    game = Game()
    stacks = [game.shipping_deck, game.building_deck, game.deck, *game.tile_stack]
    assert [len(stack) + up for stack, up in zip(stacks, shown(game), strict=True)] == [30, 28, 40, 23, 7]
    assert [sum(strip.colour == colour for strip in game.rules.strips) for colour in COLOURS] == [5, 5, 5]
    assert (len(game.site_tokens), len(game.token_stack)) == (12, 0)
    assert (len(game.rules.emperor), 2 + len(game.chariot_stack)) == (8, 9)


def test_forum_tiles_and_reward_tokens_are_shuffled():
    games = [Game(seed=seed) for seed in range(5)]
    assert all(sorted(game.forum.actions) == sorted(ACTIONS) for game in games)
    assert len({tuple(game.forum.actions) for game in games}) == 5
    assert len({tuple(game.site_tokens) for game in games}) == 5


def test_the_first_player_puts_the_emperor_on_one_of_a_new_tiles_two_cells_each_round():
    game, tiles = Game(bare=False), set()
    for first in (0, 1, 2, 0, 1):
        game.run_until(CROWN)
        (tile,) = set(game.rules.emperor) - set(game.rules.emperor_stack) - tiles
        tiles.add(tile)
        cells = [words[:2] for words in game.legal(CROWN)]
        assert game.seat == first and set(cells) == set(tile.cells)
        game.make(f"{CROWN} {cells[1]}")
        assert len(game.legal(PLACING)) == 15 and not game.can(f"{PLACING} on {cells[1]}")


@pytest.mark.parametrize(("players", "pieces"), [(2, 11), (3, 10), (4, 13)])
def test_five_rounds_of_three_turns_each_go_clockwise(players, pieces):
    game, luck, turns, standing = Game(players, bare=False), random.Random(0), [], set()
    while not game.ending:
        move = luck.choice(game.moves)
        turns += [(game.seat - game.rules.start_player) % players] * move.startswith(PLACING)
        standing.update([16 - len(game.forum.free)] * (move == CLEANUP))
        game.play(move)
    assert turns == list(range(players)) * 15 and game.round == 5 and standing == {pieces}


def powers_of_turn(game, cell):
    game.make(f"{PLACING} on {cell}")
    powers = {}
    for action in game.actions_left:
        game.hold(game.seat, **dict.fromkeys(STOCK, 5))
        game.make(f"take {action.title()} at power")
        powers[action] = game.power
        game.skip()
    game.run_until(PLACING)
    return powers


def test_the_rulebooks_four_forum_placements():
    game = Game(3)
    game.lay_forum(["recruit", "upgrade", "race", "build"], ["sail", "petition"])
    game.set(forum={"emperor": [0], "free": range(1, 16)})
    assert powers_of_turn(game, "a2") == {"sail": 2, "upgrade": 1}
    assert powers_of_turn(game, "b1") == {"recruit": 2, "petition": 1}
    assert powers_of_turn(game, "a3") == {"sail": 2, "race": 1}
    assert powers_of_turn(game, "a4") == {"sail": 3, "build": 1}


def test_power_beyond_three_is_wasted():
    game = Game()
    game.hold()
    game.set(forum={"emperor": [3]})
    game.begin("trade", power=3)
    assert game.holds() == {"coin": 3}


def test_the_two_actions_go_in_either_order_and_never_mix():
    game = Game()
    game.place("trade", other="race")
    assert game.can("take Trade") and game.can("take Race")
    game.make("take Race")
    assert not game.is_between_actions
    game.skip()
    assert game.legal("take") == ["Trade at power 1"]


def test_a_skipped_step_cannot_be_gone_back_to():
    game = Game()
    game.begin("upgrade")
    game.decline()
    assert game.can(f"take {game.basic_tiles[0]}") and not game.can("spend Wine")


def test_each_forfeit_pays_one_coin_wakes_no_follower_and_leaves_the_achievement():
    game = Game(sets=[f"strips.green {number}.left=1 follower" for number in range(1, 6)])
    game.employ("Gambler")
    game.hold()
    game.place("race", power=3)
    game.play("forfeit Race", "forfeit Upgrade")
    assert game.holds() == {"coin": 2} and game.can("claim the green left goal")


def test_offers_slide_and_refill_only_at_the_end_of_the_turn_and_the_special_slot_waits():
    game = Game()
    game.hold(influence=3, wine=1, coin=1)
    before = game.basic_tiles
    game.begin("upgrade", other="petition")
    game.make("spend no more", f"take {before[0]} from slot 1", "lay")
    game.make("take Petition", "petition for Upgrade at power 1", "spend no more")
    assert game.basic_tiles == [None, *before[1:]]
    game.make(f"take {game.special_tile[0]}")
    game.run_until(PLACING)
    assert game.basic_tiles[:3] == before[1:] and shown(game) == [4, 4, 4, 4, 0]
    game.finish_round()
    assert shown(game) == [4, 4, 4, 4, 1]


def test_an_offer_shrinks_when_its_deck_is_empty():
    game = Game()
    game.set(tile_stack={"basic": []})
    game.finish_round()
    assert shown(game) == [4, 4, 4, 3, 1]


def test_an_unclaimed_first_player_token_moves_clockwise_and_a_claimed_one_stays_with_the_claimer():
    game = Game(4)
    game.finish_round()
    assert game.seat == 1
    game.run_until(PLACING)
    game.as_seat(3).hold(3, influence=2)
    game.begin("petition")
    game.play("claim the First Player token")
    game.finish_round()
    assert game.seat == 3 and game.next_first_player == -1


def test_cleanup_recalls_pieces_keeps_three_artisans_and_readies_followers():
    game = Game()
    game.employ("Baker")
    game.run_until(CLEANUP)
    game.set(0, house={"stock": {"artisan": 2}, "estate": {"posted": ["a1", "b1"]}, "exhausted_followers": ["Baker"]})
    game.set(1, house={"stock": {}, "estate": {"posted": ["a1", "c1"]}})
    game.play(CLEANUP)
    assert (game.stock(0)["artisan"], game.stock(1)["artisan"], len(game.forum.free)) == (3, 2, 16)
    assert not any((game.me.estate.posted, game.me.exhausted_followers, game.forum.patricians[0]))


def test_cleanup_cycles_followers_and_tiles_but_not_contracts():
    game = Game()
    game.run_until(CLEANUP)
    *contracts, followers, basic, special = offers(game)
    game.play(CLEANUP)
    assert offers(game)[:2] == contracts
    assert (game.follower_offer[:3], game.basic_tiles[:3], game.discards) == (followers[1:], basic[1:], followers[:1])
    assert game.special_tile not in ([None], special)


def test_the_last_cleanup_only_passes_the_token_and_awards_the_chariot():
    game = Game()
    game.rules.round_number = 5
    game.race(game.favoured_chariot, 1)
    game.run_until(CLEANUP)
    game.me.stock["artisan"], before = 5, offers(game)
    game.play(CLEANUP)
    assert game.ending == "last round" and game.rules.start_player == 1 and game.points()["chariots"] == 3
    assert game.stock()["artisan"] == 5 and offers(game) == before


def test_two_players_each_block_a_cell_after_their_first_two_turns():
    game, blockers = Game(2), []
    while not game.can(CLEANUP):
        if game.can(BLOCK):
            blockers.append((game.seat, len(game.forum.patricians[game.seat])))
            assert len(game.legal(BLOCK)) == len(game.moves) == len(game.forum.free)
        game.idle_move()
    assert blockers == [(0, 1), (1, 1), (0, 2), (1, 2)]
    assert not game.forum.emperor and len(game.forum.patricians[0]) == 3


@pytest.mark.parametrize(
    ("snake", "order"), [("false", [2, 1, 0, 2, 1, 0, 2, 1, 0]), ("true", [2, 1, 0, 0, 1, 2, 2, 1, 0])]
)
def test_the_mosaic_draft_runs_from_the_last_seat_with_two_strips_of_each_missing_colour(snake, order):
    game, pickers, choices = Game(3, ["draft.mosaic=true", f"rulings.mosaic_draft_snake={snake}"], bare=False), [], []
    for _ in order:
        game.play("Mosaic strips are turned up")
        pickers.append(game.seat)
        choices.append(len(game.legal("draft")))
        game.make("draft")
    assert pickers == order and choices == [6, 6, 6, 4, 4, 4, 2, 2, 2]
    assert all(all(house.strips) for house in game.rules.house) and game.can(DEAL)


def test_the_follower_draft_passes_four_cards_left_and_keeps_two():
    game = Game(3, ["draft.followers=true"], bare=False)
    game.play(DEAL)
    packets = [set(packet[:4]) for packet in game.packet]
    for _ in range(4):
        for seat in range(3):
            assert game.seat == seat and set(game.legal("draft the")) == packets[seat]
            game.play(f"draft the {(card := min(packets[seat]))}")
            packets[seat].remove(card)
        packets = [packets[-1], *packets[:-1]]
    game.make(*["return"] * 6)
    assert [len(game.cards_of(seat)) for seat in range(3)] == [2, 2, 2] and len(game.deck) == 40 - 4 - 6
    assert game.can("An Emperor tile is revealed")
