"""Setup, the Forum, cleanup and the drafts."""

import pytest

from simlab.engine.records import DEALT, NONE, OVER
from simlab.engine.replay import steps
from simlab.games.nova_roma import names as n
from tests.games.nova_roma.table import Game


def shown(game):
    return (game.state.offer != NONE).sum(axis=1).tolist()


def test_setup_gives_each_seat_its_stock_cards_strips_and_tokens():
    game = Game(4, bare=False)
    game.play(n.DEAL)
    for seat, coins in enumerate([3, 4, 5, 6]):
        house = game.state.house[seat]
        assert game.stock(seat) == dict.fromkeys(n.STOCK, 1) | {"coin": coins}
        assert (house.hand_size, house.tokens, house.waiting_tokens, house.blocks_left) == (2, 4, 3, 20)
        assert [game.setup.config.tables["strips"][strip].colour for strip in house.strip] == list(n.COLOURS)
        assert not house.harbor.any() and not house.space.any()
        assert game.state.log.cards[:, seat, DEALT].sum() == 2 + 3
    assert shown(game) == [4, 4, 4, 4, 1]


def test_the_box_has_the_printed_numbers_of_components():
    components = Game().components
    assert [int(deck).bit_count() for deck in components.deck] == [30, 28, 0, 23, 7]
    assert [int(strips).bit_count() for strips in components.strips_of] == [5, 5, 5]
    assert (components.followers, components.reward_tokens, components.sites) == (40, 12, 12)
    assert (int(components.emperor_stack).bit_count(), int(components.chariot_stack).bit_count()) == (8, 9)


def test_forum_tiles_and_reward_tokens_are_shuffled():
    games = [Game(game_id=game_id) for game_id in range(5)]
    assert all(sorted(game.state.action_at) == list(range(8)) for game in games)
    assert len({game.state.action_at.tobytes() for game in games}) == 5
    assert len({game.state.token.tobytes() for game in games}) == 5


def test_the_first_player_puts_the_emperor_on_one_of_a_new_tiles_two_cells_each_round():
    game, tiles = Game(bare=False), set()
    for first in (0, 1, 2, 0, 1):
        game.run_until(n.CROWNING)
        tiles.add(int(game.task.subject))
        cells = [cell for cell, _, _ in game.legal(n.PLACE_EMPEROR)]
        named = game.setup.config.tables["emperor"][game.task.subject].cells
        assert game.state.to_move == first
        assert {"abcd"[cell % 4] + str(cell // 4 + 1) for cell in cells} == set(named)
        game.play(n.PLACE_EMPEROR, cells[1])
        assert len(game.legal(n.PLACE_PATRICIAN)) == 15 and not game.can(n.PLACE_PATRICIAN, cells[1])
    assert len(tiles) == 5


@pytest.mark.parametrize(("players", "pieces"), [(2, 11), (3, 10), (4, 13)])
def test_five_rounds_of_three_turns_each_go_clockwise(players, pieces):
    game = Game(players, bare=False)
    played = list(steps(game.table, game.batch))
    turns = [step.before for step in played if step.move % 2**15 == n.PLACE_PATRICIAN]
    assert len(turns) == 15 * players and game.state.round_number == 5
    assert [turn.to_move for turn in turns] == [(turn.first + at) % players for at, turn in enumerate(turns)]
    assert {int(step.before.occupied).bit_count() for step in played if step.move == n.CLEAN_UP} == {pieces}


def powers_of_turn(game, cell):
    game.play(n.PLACE_PATRICIAN, cell)
    powers = {}
    for action in [action for action in range(8) if game.state.turn.pending >> action & 1]:
        game.hold(game.state.to_move, **dict.fromkeys(n.STOCK, 5))
        game.play(n.BEGIN, action)
        powers[n.ACTIONS[action]] = game.state.turn.power
        game.skip()
    game.run_until(n.PLACING)
    return powers


def test_the_rulebooks_four_forum_placements():
    game = Game(3)
    game.lay_forum([n.RECRUIT, n.UPGRADE, n.RACE, n.BUILD], [n.SAIL, n.PETITION])
    game.state.emperor = game.state.occupied = 1
    assert powers_of_turn(game, 4) == {"sail": 2, "upgrade": 1}
    assert powers_of_turn(game, 1) == {"recruit": 2, "petition": 1}
    assert powers_of_turn(game, 8) == {"sail": 2, "race": 1}
    assert powers_of_turn(game, 12) == {"sail": 3, "build": 1}


def test_power_beyond_three_is_wasted():
    game = Game()
    game.hold()
    game.state.emperor = 1 << 3
    game.begin(n.TRADE, power=3)
    assert game.holds() == {"coin": 3}


def test_the_two_actions_go_in_either_order_and_never_mix():
    game = Game()
    game.place(n.TRADE, other=n.RACE)
    assert game.can(n.BEGIN, n.TRADE) and game.can(n.BEGIN, n.RACE)
    game.play(n.BEGIN, n.RACE)
    assert not game.legal(n.BEGIN)
    game.skip()
    assert game.legal(n.BEGIN) == [(n.TRADE, 0, 0)]


def test_a_skipped_step_cannot_be_gone_back_to():
    game = Game()
    game.begin(n.UPGRADE)
    game.play(n.DONE)
    assert game.legal(n.TAKE_TILE) and not game.can(n.DRINK)


def test_each_forfeit_pays_one_coin_wakes_no_follower_and_leaves_the_achievement():
    game = Game(sets=[f"strips.green {number}.left=1 follower" for number in range(1, 6)])
    game.employ("Gambler")
    game.hold()
    game.place(n.RACE, power=3)
    game.play(n.FORFEIT, n.RACE)
    game.play(n.FORFEIT, n.UPGRADE)
    assert game.holds() == {"coin": 2} and game.can(n.CLAIM, 0)


def test_offers_slide_and_refill_only_at_the_end_of_the_turn_and_the_special_slot_waits():
    game = Game()
    game.hold(influence=3, wine=1, coin=1)
    before = game.state.offer[n.BASIC_OFFER, :4].tolist()
    game.begin(n.UPGRADE, other=n.PETITION)
    game.play(n.DONE)
    game.play(n.TAKE_TILE, n.BASIC_OFFER, 0)
    game.play(n.LAY_TILE, 0)
    game.play(n.BEGIN, n.PETITION)
    game.play(n.PETITION_FOR, n.UPGRADE, 1)
    game.play(n.DONE)
    assert game.state.offer[n.BASIC_OFFER, :4].tolist() == [NONE, *before[1:]]
    game.play(n.TAKE_TILE, n.SPECIAL_OFFER, 0)
    game.run_until(n.PLACING)
    assert game.state.offer[n.BASIC_OFFER, :3].tolist() == before[1:] and shown(game) == [4, 4, 4, 4, 0]
    game.finish_round()
    assert shown(game) == [4, 4, 4, 4, 1]


def test_an_offer_shrinks_when_its_deck_is_empty():
    game = Game()
    game.state.deck[n.BASIC_OFFER] = 0
    game.finish_round()
    assert shown(game)[n.BASIC_OFFER] == 3


def test_an_unclaimed_first_player_token_moves_clockwise_and_a_claimed_one_stays_with_the_claimer():
    game = Game(4)
    game.finish_round()
    assert game.state.to_move == 1
    game.run_until(n.PLACING)
    game.as_seat(3).hold(3, influence=2)
    game.begin(n.PETITION)
    game.play(n.CLAIM_LEAD)
    game.finish_round()
    assert game.state.to_move == 3 and game.state.claimer == NONE


def test_cleanup_recalls_pieces_keeps_three_artisans_and_readies_followers():
    game = Game()
    game.to_cleanup()
    game.me.has[n.ARTISAN], game.me.posted, game.me.exhausted = 2, 0b11, 1
    game.state.house[1].has[n.ARTISAN], game.state.house[1].posted = 0, 0b101
    game.play(n.CLEAN_UP)
    assert (game.stock(0)["artisan"], game.stock(1)["artisan"]) == (3, 2)
    assert not any((game.me.posted, game.me.exhausted, game.me.patricians, game.state.occupied))


def test_cleanup_cycles_followers_and_tiles_but_not_contracts():
    game = Game()
    game.to_cleanup()
    before = game.state.offer.copy()
    game.play(n.CLEAN_UP)
    after = game.state.offer
    assert (after[: n.FOLLOWER_OFFER] == before[: n.FOLLOWER_OFFER]).all()
    assert (after[[n.FOLLOWER_OFFER, n.BASIC_OFFER], :3] == before[[n.FOLLOWER_OFFER, n.BASIC_OFFER], 1:4]).all()
    assert game.state.card_at[before[n.FOLLOWER_OFFER, 0]] == n.DISCARDED
    assert after[n.SPECIAL_OFFER, 0] not in (NONE, before[n.SPECIAL_OFFER, 0])


def test_the_last_cleanup_only_passes_the_token_and_awards_the_chariot():
    game = Game()
    game.state.round_number = 5
    game.race(game.state.favoured, 1)
    game.to_cleanup()
    game.me.has[n.ARTISAN], offers = 5, game.state.offer.copy()
    game.play(n.CLEAN_UP)
    assert game.state.to_move == OVER and game.state.first == 1 and game.points()["chariots"] == 3
    assert game.stock()["artisan"] == 5 and (game.state.offer == offers).all()


def test_two_players_each_block_a_cell_after_their_first_two_turns():
    game, blockers = Game(2), []
    while not game.can(n.CLEAN_UP):
        if game.task.kind == n.BLOCKING:
            blockers.append((game.state.to_move, int(game.mover.patricians).bit_count()))
            assert {move[0] for move in game.legal()} == {n.PLACE_LEGIONNAIRE}
            assert len(game.legal()) == 16 - int(game.state.occupied).bit_count()
        game.idle_move()
    assert blockers == [(0, 1), (1, 1), (0, 2), (1, 2)]
    assert game.state.emperor == 0 and int(game.me.patricians).bit_count() == 3


@pytest.mark.parametrize(
    ("snake", "order"), [("false", [2, 1, 0, 2, 1, 0, 2, 1, 0]), ("true", [2, 1, 0, 0, 1, 2, 2, 1, 0])]
)
def test_the_mosaic_draft_runs_from_the_last_seat_with_two_strips_of_each_missing_colour(snake, order):
    game, pickers, choices = Game(3, ["draft.mosaic=true", f"rulings.mosaic_draft_snake={snake}"], bare=False), [], []
    for _ in order:
        game.play(n.SHOW_STRIPS)
        pickers.append(game.state.to_move)
        choices.append(len(game.legal(n.PICK_STRIP)))
        game.play(*game.legal()[0])
    assert pickers == order and choices == [6, 6, 6, 4, 4, 4, 2, 2, 2]
    assert (game.state.house["strip"][:3] != NONE).all() and game.can(n.DEAL)


def test_the_follower_draft_passes_four_cards_left_and_keeps_two():
    game = Game(3, ["draft.followers=true"], bare=False)
    game.play(n.DEAL)
    packets = [set(packet[:4].tolist()) for packet in game.state.packet[:3]]
    for _ in range(4):
        for seat in range(3):
            assert game.state.to_move == seat and {move[0] for move in game.legal(n.DRAFT_CARD)} == packets[seat]
            game.play(n.DRAFT_CARD, card := min(packets[seat]))
            packets[seat].remove(card)
        packets = [packets[-1], *packets[:-1]]
    for _ in range(6):
        game.play(n.RETURN_CARD, game.mover.hand[0])
    assert game.state.house["hand_size"].tolist() == [2, 2, 2, 0] and game.state.cards_in_deck == 40 - 4 - 6
    assert game.can(n.REVEAL)
