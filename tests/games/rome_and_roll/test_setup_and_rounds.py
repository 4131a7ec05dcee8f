"""Setting up, the draft, turn order and the end of the game."""

from collections import Counter

import pytest

from simlab.engine.kernels import bits_of
from simlab.engine.records import CAPPED, OVER
from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.config import declare
from simlab.games.rome_and_roll.labels import Labels
from simlab.games.rome_and_roll.state import MAX_FACES
from tests.games.rome_and_roll.arrange import CAST, Rome
from tests.support import Position, play_games, setup_of


def fresh(players, sets=(), characters=CAST, game_id=0):
    game = Position("rome-and-roll", players, sets, None, characters, game_id)
    game.say = Labels(game.setup, game.state)
    return game


def dealt(game):
    return [game.say.slot(slot) for slot in range(game.state.slots)]


def movers(game, kind, passing=n.STOP):
    """Who makes the moves of one kind through the rest of the round, if nobody does anything else."""
    seats, this_round = [], game.state.round_number
    while game.state.round_number == this_round and game.state.to_move != OVER:
        moves = {move[0]: move for move in game.legal()}
        move = moves.get(passing) or moves.get(n.END_TURN) or moves.get(n.STORE) or game.legal()[0]
        seats += [int(game.state.to_move)] * (move[0] == kind)
        game.play(*move)
    return seats


@pytest.mark.parametrize(
    ("players", "pool", "width"), [(1, [2, 2, 1], 11), (2, [2, 2, 1], 11), (3, [3, 2, 2], 13), (4, [4, 3, 2], 13)]
)
def test_the_map_and_the_dice_pool_follow_the_player_count(players, pool, width):
    game = fresh(players)
    while not game.state.pool_size:
        game.play_at_random()
    assert [sum(game.state.pool[: game.state.pool_size] // MAX_FACES == colour) for colour in range(3)] == pool
    assert len(game.setup.game.module("text").position_text(game.setup, game.state).splitlines()[0].split()) == width


def test_each_player_has_a_different_character_with_its_starting_stock():
    characters = play_games(setup_of("rome-and-roll", 4), ["random"], 24).states["character"][:, :4]
    assert len({tuple(row) for row in characters}) == 24 and all(len(set(row)) == 4 for row in characters)
    legatus = fresh(2, ["characters.legatus.start=1 soldier, 2 wood, 1 fish"]).state.sheet[0]
    assert (legatus.track[n.SOLDIERS], legatus.stored.tolist()) == (1, [2, 0, 0, 1, 0])


def test_eight_blueprints_are_dealt_by_type_without_those_for_more_players():
    seen = set()
    for game_id in range(30):
        game = fresh(2, game_id=game_id)
        kinds = Counter(
            declare.blueprints(game.setup.config)[number].kind for number in game.state.blueprint[: game.state.slots]
        )
        assert kinds == {"army": 2, "leisure": 1, "manufacturing": 2, "religious": 1, "urban": 2}
        seen |= set(dealt(game))
    assert seen == {row.name for row in game.setup.config.tables["blueprints"] if not row.players}
    assert len(seen) == 18


def test_three_favours_are_dealt_and_saturn_only_if_somebody_could_claim_him():
    without, with_her = fresh(2).state.favours, fresh(2, characters=("Legatus", "Patricia")).state.favours
    assert len(list(bits_of(without))) == 3 and not without & n.SATURN
    assert with_her == without | n.SATURN


def test_the_first_game_preset():
    game = fresh(2, ["first_game=true"])
    assert dealt(game) == [
        "Training Ground",
        "Engineering Post",
        "Plaza",
        "Brickmaker",
        "Jeweller",
        "Shrine",
        "Villa",
        "Market",
    ]
    assert game.state.favours == n.JUPITER | n.MARS | n.MERCURY


def test_the_last_seat_blocks_the_shrine_and_overseers_start_in_the_forum():
    game = fresh(3)
    assert game.state.sheet["foreman"].tolist() == [0, 0, 1 << dealt(game).index("Shrine"), 0]
    assert not game.state.sheet["overseer"].any() and game.state.proconsul == 0


@pytest.mark.parametrize(("players", "cards"), [(1, 4), (2, 3), (3, 3), (4, 4)])
def test_the_nero_deck_has_its_fourth_card_only_with_one_or_four_players(players, cards):
    components = setup_of("rome-and-roll", players).components
    deck = components.nero[: components.nero_cards].tolist()
    assert len(deck) == cards and deck == sorted(deck, reverse=True)


def test_the_praefectus_picks_a_weak_hispania_settlement_with_no_garrison_or_further_glory():
    game = fresh(2, characters=("Legatus", "Praefectus"))
    assert game.state.to_move == 1
    assert [game.say.settlement(move[0]) for move in game.legal(n.SETTLE)] == ["Hispania 1", "Hispania 2"]
    game.play(*game.legal()[1])
    sheet = game.state.sheet[1]
    assert (len(list(bits_of(sheet.settlements))), sheet.garrisoned, sheet.track[n.GLORY]) == (1, 0, 1)


def test_only_the_fourth_seat_gets_a_fish():
    assert fresh(4).state.sheet["stored"][:, n.FISH].tolist() == [0, 0, 0, 1]


def test_the_draft_goes_clockwise_then_back_and_leaves_one_die():
    game = fresh(3)
    assert movers(game, n.DRAFT) == [0, 1, 2, 2, 1, 0]
    assert game.state.pool_size == 1


def test_a_senator_buys_both_dice_at_once():
    game = Rome(3).give(senators=1)
    game.schedule((n.STARTING_ROUND, 0))
    assert movers(game, n.DRAFT, passing=n.DRAFT) == [0, 0, 1, 2, 2, 1]
    assert game.sheet().deployed == 1


def test_two_passes_of_turns_and_the_proconsul_card_moves_clockwise():
    game = fresh(3)
    assert movers(game, n.PICK_DIE) == [0, 1, 2, 0, 1, 2]
    assert movers(game, n.PICK_DIE) == [1, 2, 0, 1, 2, 0]


def test_either_die_may_go_first_and_an_action_may_be_repeated():
    game = Rome(die="").give(wood=6)
    game.sheet().dice[:], game.sheet().dice_held = [0, 1], 2
    game.schedule((n.STARTING_TURN, 0), (n.STARTING_TURN, 0))
    assert game.legal(n.PICK_DIE) == [(0, 0, 0), (1, 1, 0)]
    for held, face in ((1, 1), (0, 0)):
        game.play(n.PICK_DIE, held, face)
        game.play(n.TRADE, n.WOOD)
        assert game.legal() == [(n.END_TURN, 0, 0, 0)], "one main action a turn"
        game.play(n.END_TURN)
    assert game.has()["coins"] == 6


def test_a_blue_box_takes_the_top_nero_card_and_the_track_goes_on():
    game = Rome(die="", sets=["characters.legatus.coins_nero=2"]).give(wood=6)
    game.play(n.TRADE, n.WOOD)
    assert (game.sheet().nero_points, game.has()["coins"]) == (game.components.nero[0], 3)
    game.start_turn()
    game.play(n.TRADE, n.WOOD)
    assert (game.state.nero_taken, game.has()["coins"]) == (1, 6)


def test_blue_boxes_marked_together_are_settled_clockwise_from_the_active_player():
    game = Rome(3, [f"characters.{name}.coins_nero=1" for name in CAST] + ["dice.red.6.icons=legionary"])
    camps = [game.put("Camp", "e2 d2", seat=0), game.put("Camp", "h3 h4", seat=2)]
    game.start_turn(1)
    game.play(n.RAISE_LEGIONS)
    for camp in camps:
        game.play(n.MUSTER, camp)
    game.end_turn()
    assert game.state.sheet["nero_points"][:3].tolist() == [game.components.nero[1], 0, game.components.nero[0]]


def test_after_the_last_nero_card_the_round_is_finished_and_one_more_is_played():
    game = Rome(die="", sets=["characters.legatus.coins_nero=1"]).give(wood=3)
    game.state.nero_taken = 2
    game.play(n.TRADE, n.WOOD)
    game.end_turn()
    game.play(n.END_ROUND)
    assert movers(game, n.PICK_DIE) == [1, 0, 1, 0]
    assert (game.state.to_move, game.state.round_number, game.state.end) == (OVER, 2, n.BY_NERO)


def test_a_game_that_nobody_ends_is_capped():
    game = fresh(2, ["round_cap=2"])
    movers(game, n.DRAFT), movers(game, n.DRAFT)
    assert (game.state.to_move, game.state.end) == (OVER, CAPPED)


def test_the_final_score_adds_tracks_advisors_buildings_nero_and_half_the_soldiers_and_senators():
    game = Rome(sets=["advisors.cassian.points=5", "blueprints.villa.scoring=1 vp per adjacent building"])
    game.give(coins=7, buildings=2, legacy=4, glory=5, soldiers=5, senators=3, wood=9)
    game.win_over("Cassian", 5).win_over("Theocles", 4)
    game.put("Villa", "e2 d2")
    game.sheet().garrisoned, game.sheet().deployed, game.sheet().nero_points = 4, 3, 7
    expected = {"coins": 7, "buildings": 2, "legacy": 4, "glory": 5, "soldiers": 3, "senators": 2}
    assert game.points() == {**expected, "city": 1, "advisors": 5, "nero": 7}


def test_track_boxes_can_carry_their_own_points():
    game = Rome(sets=[f"tracks.buildings={list(range(2, 42, 2))}"]).give(buildings=3)
    assert game.points()["buildings"] == 6


@pytest.mark.parametrize(("soldiers", "wins"), [((1, 2), [0, 1]), ((2, 2), [0.5, 0.5])])
def test_a_tie_goes_to_the_most_soldiers_and_is_otherwise_shared(soldiers, wins):
    game = Rome().give(0, soldiers=soldiers[0]).give(1, soldiers=soldiers[1])
    game.sheet(1).garrisoned, game.state.final_round = 2, 1
    game.play_at_random()
    assert game.batch.matches[0].win[:2].tolist() == wins


def test_the_variant_has_a_neutral_foreman_on_the_shrine_and_only_construct_cards():
    game = fresh(2, ["two_player_variant=true"])
    cards = [game.setup.config.tables["seneca"][card] for card in bits_of(game.state.seneca_unseen)]
    assert game.state.sheet["foreman"].tolist() == [0, 0, 1 << dealt(game).index("Shrine"), 0]
    assert {card.action for card in cards} == {"construct"}
    assert (len(cards), sum(card.kind == "religious" for card in cards)) == (8, 1)


def test_from_round_two_the_neutral_foreman_evicts_whoever_is_on_the_named_blueprint():
    game = Rome(sets=["two_player_variant=true", "seneca.s5.kind=manufacturing", "seneca.s5.pick=low"])
    game.put_foreman(1, "Brickmaker")
    for round_number, rival, neutral in ((1, ["Brickmaker"], []), (2, [], ["Brickmaker"])):
        game.state.round_number, game.state.seneca_unseen = round_number, 1 << 4
        game.schedule((n.STARTING_ROUND, 0))
        game.play(n.ROLL)
        assert (game.foreman(1), game.foreman(n.NEUTRAL)) == (rival, neutral)
    game.schedule((n.STARTING_ROUND, 0))
    game.play(n.ROLL)
    assert len(list(bits_of(game.state.seneca_unseen))) == 8, "all nine were shuffled again, and one drawn"
