"""Setting up, the draft, turn order and the end of the game."""

from collections import Counter

import pytest

from simlab.games.rome_and_roll.vocabulary import COLOURS
from tests.games.rome_and_roll.arrange import CAST, GAME, SENECA, Fresh, Rome, wins_when_scored
from tests.support import play_games, setup_of


def movers(game, kind, passing="decline"):
    """Who makes the moves of one kind through the rest of the round, if nobody does anything else."""
    seats, this_round = [], game.round
    while game.round == this_round and not game.ending:
        kinds = [each for _, each, _ in game.choices()]
        move = next(each for each in (passing, "end_the_turn", "store", kinds[0]) if each in kinds)
        seats += [game.seat] * (move == kind)
        game.do(move)
    return seats


@pytest.mark.parametrize(
    ("players", "pool", "width"), [(1, [2, 2, 1], 11), (2, [2, 2, 1], 11), (3, [3, 2, 2], 13), (4, [4, 3, 2], 13)]
)
def test_the_map_and_the_dice_pool_follow_the_player_count(players, pool, width):
    game = Fresh(players)
    while not game.pool:
        game.play(game.moves[0])
    assert [sum(face.colour == colour for face in game.rules.pool) for colour in COLOURS] == pool
    assert len(GAME.module("text").position_text(game._setup, game._plain.state).splitlines()[0].split()) == width


def test_each_player_has_a_different_character_with_its_starting_stock():
    characters = play_games(setup_of("rome-and-roll", 4), ["random"], 24).states["character"][:, :4]
    assert len({tuple(row) for row in characters}) == 24 and all(len(set(row)) == 4 for row in characters)
    game = Fresh(2, ["characters.legatus.start=1 soldier, 2 wood, 1 fish"])
    assert game.has() == {"soldiers": 1, "wood": 2, "fish": 1}


def test_eight_blueprints_are_dealt_by_type_without_those_for_more_players():
    seen = set()
    for seed in range(30):
        game = Fresh(2, seed=seed)
        kinds = Counter(blueprint.kind for blueprint in game.rules.dealt)
        assert kinds == {"army": 2, "leisure": 1, "manufacturing": 2, "religious": 1, "urban": 2}
        seen |= set(game.dealt)
    assert seen == {row.name for row in GAME.config().tables["blueprints"] if not row.players}
    assert len(seen) == 18


def test_three_favours_are_dealt_and_saturn_only_if_somebody_could_claim_him():
    without, with_her = Fresh(2).free_favours, Fresh(2, characters=("Legatus", "Patricia")).free_favours
    assert len(without) == 3 and "saturn" not in without
    assert with_her == [*without, "saturn"]


def test_the_first_game_preset():
    game = Fresh(2, ["first_game=true"])
    assert game.dealt == [
        *("Training Ground", "Engineering Post", "Plaza", "Brickmaker"),
        *("Jeweller", "Shrine", "Villa", "Market"),
    ]
    assert game.free_favours == ["jupiter", "mars", "mercury"]


def test_the_last_seat_blocks_the_shrine_and_overseers_start_in_the_forum():
    game = Fresh(3)
    assert [game.foreman(seat) for seat in (0, 1, 2, SENECA)] == [[], [], ["Shrine"], []]
    assert {game.rules.named(sheet.overseer) for sheet in game.rules.sheet} == {"the Forum"}
    assert game.rules.start_player == 0


@pytest.mark.parametrize(("players", "cards"), [(1, 4), (2, 3), (3, 3), (4, 4)])
def test_the_nero_deck_has_its_fourth_card_only_with_one_or_four_players(players, cards):
    deck = [card.points for card in Fresh(players).rules.nero]
    assert len(deck) == cards and deck == sorted(deck, reverse=True)


def test_the_praefectus_picks_a_weak_hispania_settlement_with_no_garrison_or_further_glory():
    game = Fresh(2, characters=("Legatus", "Praefectus"))
    assert (game.seat, game.moves) == (1, ["start in Hispania 1", "start in Hispania 2"])
    game.play("start in Hispania 2")
    assert (game.settlements(1), game.sheet(1).soldiers_garrisoned, game.has(1)["glory"]) == (["Hispania 2"], 0, 1)


def test_only_the_fourth_seat_gets_a_fish():
    assert [sheet.stored["fish"] for sheet in Fresh(4).rules.sheet] == [0, 0, 0, 1]


def test_the_draft_goes_clockwise_then_back_and_leaves_one_die():
    game = Fresh(3)
    assert movers(game, "draft") == [0, 1, 2, 2, 1, 0]
    assert len(game.pool) == 1


def test_a_senator_buys_both_dice_at_once():
    game = Fresh(3).give(senators=1)
    assert movers(game, "draft", passing="draft") == [0, 0, 1, 2, 2, 1]
    assert game.sheet().senators_deployed == 1


def test_two_passes_of_turns_and_the_proconsul_card_moves_clockwise():
    game = Fresh(3)
    assert movers(game, "play_die") == [0, 1, 2, 0, 1, 2]
    assert movers(game, "play_die") == [1, 2, 0, 1, 2, 0]


def test_either_die_may_go_first_and_an_action_may_be_repeated():
    game = Rome().give(wood=6)
    game.sheet().dice = [game.face("blue", 1), game.face("blue", 2)]
    game.run(*[lambda rules: rules.take_turn()] * 2)
    plays = game.moves
    assert plays == ["play blue 1 (wood brick builder)", "play blue 2 (wood legionary)"]
    for words in reversed(plays):
        game.play(words, "trade 3 wood")
        assert game.moves == ["end the turn"], "one main action a turn"
        game.play("end the turn")
    assert game.has()["coins"] == 6


def test_a_blue_box_takes_the_top_nero_card_and_the_track_goes_on():
    game = Rome(die="", sets=["characters.legatus.coins_nero=2"]).give(wood=6)
    game.play("trade 3 wood")
    assert (game.sheet().nero_points, game.has()["coins"]) == (9, 3)
    game.start_turn()
    game.play("trade 3 wood")
    assert (game.nero_cards_taken, game.has()["coins"]) == (1, 6)


def test_blue_boxes_marked_together_are_settled_clockwise_from_the_active_player():
    game = Rome(3, [f"characters.{name}.coins_nero=1" for name in CAST] + ["dice.red.6.icons=legionary"])
    camps = [game.put("Camp", "e2 d2", seat=0), game.put("Camp", "h3 h4", seat=2)]
    game.start_turn(1)
    game.play("raise legions")
    for camp in camps:
        game.use("muster", camp)
    game.end_turn()
    assert [sheet.nero_points for sheet in game.rules.sheet] == [7, 0, 9]


def test_after_the_last_nero_card_the_round_is_finished_and_one_more_is_played():
    game = Fresh(2, ["characters.legatus.coins_nero=1"]).give(wood=3)
    game.set(nero_cards_taken=2)
    while "trade 3 wood" not in game.moves:
        game.play(game.moves[0])
    game.play("trade 3 wood")
    assert movers(game, "play_die") == [1, 0, 1]
    assert movers(game, "play_die") == [1, 0, 1, 0]
    assert (game.round, game.ending) == (2, "nero")


def test_a_game_that_nobody_ends_is_capped():
    game = Fresh(2, ["round_cap=2"])
    movers(game, "draft"), movers(game, "draft")
    assert game.ending == "capped"


def test_the_final_score_adds_tracks_advisors_buildings_nero_and_half_the_soldiers_and_senators():
    game = Rome(sets=["advisors.cassian.points=5", "blueprints.villa.scoring=1 vp per adjacent building"])
    game.give(coins=7, buildings=2, legacy=4, glory=5, soldiers=5, senators=3, wood=9)
    game.win_over("Cassian", 5).win_over("Theocles", 4)
    game.put("Villa", "e2 d2")
    game.set(sheet={"soldiers_garrisoned": 4, "senators_deployed": 3, "nero_points": 7})
    expected = {"coins": 7, "buildings": 2, "legacy": 4, "glory": 5, "soldiers": 3, "senators": 2}
    assert game.points() == {**expected, "city": 1, "advisors": 5, "nero": 7}


def test_track_boxes_can_carry_their_own_points():
    game = Rome(sets=[f"tracks.buildings={list(range(2, 42, 2))}"]).give(buildings=3)
    assert game.points()["buildings"] == 6


@pytest.mark.parametrize(("soldiers", "wins"), [((1, 2), [0, 1]), ((2, 2), [0.5, 0.5])])
def test_a_tie_goes_to_the_most_soldiers_and_is_otherwise_shared(soldiers, wins):
    def arrange(rules):
        rules.sheet[0].track["soldiers"], rules.sheet[1].track["soldiers"] = soldiers
        rules.sheet[1].soldiers_garrisoned = 2

    assert wins_when_scored(2, arrange) == wins


def test_the_variant_has_a_neutral_foreman_on_the_shrine_and_only_construct_cards():
    game = Fresh(2, ["two_player_variant=true"])
    cards = list(game.rules.senecas_deck)
    assert [game.foreman(seat) for seat in (0, 1, SENECA)] == [[], [], ["Shrine"]]
    assert {card.action for card in cards} == {"construct"}
    assert (len(cards), sum(card.kind == "religious" for card in cards)) == (8, 1)


def test_from_round_two_the_neutral_foreman_evicts_whoever_is_on_the_named_blueprint():
    game = Rome(sets=["two_player_variant=true", "seneca.s5.kind=manufacturing", "seneca.s5.pick=low"])
    game.put_foreman(1, "Brickmaker")
    for round_number, rival, neutral in ((1, ["Brickmaker"], []), (2, [], ["Brickmaker"])):
        game.rules.round_number, game.rules.senecas_deck = round_number, ["S5"]
        game.rules.roll_dice()
        assert (game.foreman(1), game.foreman(SENECA)) == (rival, neutral)
    game.rules.roll_dice()
    assert len(game.senecas_deck) == 8, "all nine were shuffled again, and one drawn"
