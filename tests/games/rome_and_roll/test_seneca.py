"""The solo game."""

from collections import Counter

import numpy as np
import pytest

from simlab.checks.conformance import table_for
from simlab.engine.chance import rekey
from simlab.engine.kernels import bits_of
from simlab.engine.records import CHANCE, OVER, blank, copy_of
from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.labels import Labels
from simlab.games.rome_and_roll.state import MAX_FACES
from tests.games.rome_and_roll.arrange import Rome
from tests.support import Position, play_games, setup_of

BLUE, YELLOW, RED = (colour * MAX_FACES - 1 for colour in range(3))
UNSEALED = (16, 17)


def seneca(difficulty="normal", sets=(), **card):
    """Seneca is about to flip the first card of the table, rewritten as given."""
    card = {"action": "construct", "kind": "army", "pick": "low", "hill": "Capitolinus", "shape": "###", **card}
    game = Rome(1, [*(f"seneca.s1.{key}={value}" for key, value in card.items()), *sets], difficulty)
    again(game)
    return game


def again(game):
    game.state.seneca_hand[0], game.state.seneca_flipped = 0, 0
    game.schedule((n.SENECA_ACTING, 0))


def acts(game):
    game.play(n.SENECA_ACTS)
    while game.task == n.SENECA_PAVING and len(game.legal()) == 1:
        game.play(*game.legal()[0])
    return game


def test_solo_setup_gives_seneca_the_shrine_and_one_of_the_dealt_favours_but_never_saturn():
    for game_id in range(20):
        game = Position("rome-and-roll", 1, characters=["Patricia"], game_id=game_id)
        state, his = game.state, game.state.sheet[n.SENECA]
        assert [Labels(game.setup, state).slot(slot) for slot in bits_of(his.foreman)] == ["Shrine"]
        assert len(list(bits_of(his.favours))) == 1 and state.favours & n.SATURN
        assert len(list(bits_of(state.favours))) == 3 and state.proconsul == 0


def test_the_player_and_seneca_draft_and_act_in_the_order_of_two_players():
    game, order = Position("rome-and-roll", 1), []
    while game.state.round_number < 3:
        order.append(game.legal()[0][0])
        game.play(*game.legal()[0])
    words = {n.DRAFT: "P", n.SENECA_DRAFTS: "S", n.PICK_DIE: "p", n.SENECA_ACTS: "s"}
    assert "".join(words.get(kind, "") for kind in order) == "PSSPpsps" + "SPPSspsp"


def seal_rounds(count_this_round="true"):
    """For each placing of the two unsealed cards, the round in which each count of seals takes a Nero card."""
    sets = (
        "levels.normal.seals=9 10 11 12 13 14 15 16",
        *(f"nero.extra{number}.points=1" for number in range(4)),
        f"rulings.seals_count_this_round={count_this_round}",
    )
    game, placings = Position("rome-and-roll", 1, sets), {}
    start = copy_of(game.state)
    for game_id in range(350):
        game.batch.states[0], order, rounds = start, [], []
        rekey(game.chance, 0, game_id, 0)
        for round_number in range(1, 10):
            game.state.task[0], game.state.tasks, game.state.to_move = (n.STARTING_ROUND, 0, 0, 0), 1, 0
            game.rules.apply(game.state, game.components, n.ROLL, game.chance)
            order += game.state.seneca_hand.tolist()
            for _ in range(2):
                game.state.task[1], game.state.tasks = (n.SENECA_ACTING, 0, 0, 0), 2
                game.rules.apply(game.state, game.components, n.SENECA_ACTS, game.chance)
            rounds += [round_number] * (game.state.thresholds_met - len(rounds))
        assert sorted(order) == list(range(18))
        placings[frozenset(order.index(card) for card in UNSEALED)] = rounds
    return placings


def test_seal_timing_matches_the_exact_table_over_all_45_placings_of_the_unsealed_cards():
    placings = seal_rounds()
    assert len(placings) == 45 and min(map(min, placings)) == 8, "eight sealed cards lie on top"
    assert [dict(Counter(rounds[index] for rounds in placings.values())) for index in range(8)] == [
        {5: 44, 6: 1},
        {5: 28, 6: 17},
        {6: 39, 7: 6},
        {6: 15, 7: 30},
        {7: 30, 8: 15},
        {7: 6, 8: 39},
        {8: 17, 9: 28},
        {8: 1, 9: 44},
    ]


def test_read_literally_the_sixteenth_seal_is_out_of_reach_in_28_placings():
    assert sum(len(rounds) < 8 for rounds in seal_rounds("false").values()) == 28


@pytest.mark.parametrize(
    ("level", "seals"), [("easy", [11, 14, 16]), ("normal", [10, 13, 15, 16]), ("hard", [9, 12, 14, 15])]
)
def test_each_level_takes_the_top_nero_card_at_its_counts_of_seals(level, seals):
    game, taken_at = seneca(level, action="trade"), []
    for _ in range(16):
        again(game)
        taken_at += [int(acts(game).state.seals)] * (game.state.nero_taken - len(taken_at))
    assert taken_at == seals
    assert game.sheet(n.SENECA).nero_points == game.components.nero[: len(seals)].sum()


def test_a_claim_on_an_empty_nero_deck_lapses():
    game = seneca(action="trade")
    game.state.seals, game.state.nero_taken = 9, 4
    assert acts(game).sheet(n.SENECA).nero_points == 0


@pytest.mark.parametrize(
    ("roll", "pool", "taken"),
    [
        pytest.param(
            4, [BLUE + 3, BLUE + 4, YELLOW + 4], BLUE + 4, id="even takes the upper colour and the rolled number"
        ),
        pytest.param(4, [BLUE + 3, BLUE + 6, BLUE + 1], BLUE + 6, id="or the next number above"),
        pytest.param(4, [BLUE + 3, BLUE + 1, YELLOW + 4], BLUE + 1, id="wrapping from six to one"),
        pytest.param(3, [BLUE + 3, RED + 2], RED + 2, id="odd takes the lower colour"),
        pytest.param(3, [BLUE + 2, YELLOW + 3], BLUE + 2, id="failing that the other half"),
        pytest.param(3, [YELLOW + 2, YELLOW + 5], YELLOW + 5, id="failing that any die"),
    ],
)
@pytest.mark.parametrize("hand", [0, 1])
def test_seneca_drafts_by_the_back_of_his_card(roll, pool, taken, hand):
    game = seneca(upper="blue", lower="red", sets=["seneca.s2.upper=yellow", "seneca.s2.lower=yellow"])
    game.state.seneca_hand[:] = [1, 0] if hand else [0, 1]
    game.state.pool[: len(pool)], game.state.pool_size = pool, len(pool)
    game.schedule((n.SENECA_DRAFTING, 0, hand))
    game.rig(n.SENECAS_DIE, 6, roll - 1)
    game.play(n.SENECA_DRAFTS)
    assert set(pool) - set(game.state.pool[: game.state.pool_size]) == {taken}


@pytest.mark.parametrize(
    ("pick", "occupied", "claimed"),
    [("low", None, ["Brickmaker"]), ("high", None, ["Jeweller"]), ("low", "Brickmaker", ["Jeweller"])],
)
def test_his_foreman_takes_the_low_or_high_blueprint_or_else_its_partner(pick, occupied, claimed):
    two = ["blueprints.sawmill.remove=true", "blueprints.quarry.remove=true", "deal.manufacturing=2"]
    game = seneca(kind="manufacturing", pick=pick, sets=two)
    if occupied:
        game.put_foreman(0, occupied)
    assert acts(game).foreman(n.SENECA) == claimed
    assert game.foreman(0) == ([occupied] if occupied else [])


def test_wanting_the_shrine_swaps_his_favour_even_when_it_is_taken_and_rubble_follows():
    game = seneca(kind="religious").favour(n.MARS, n.SENECA)
    game.state.favours = n.JUNO | n.SATURN
    game.put_foreman(0, "Shrine")
    acts(game)
    assert (game.sheet(n.SENECA).favours, game.state.favours) == (n.JUNO, n.MARS | n.SATURN)
    assert (game.foreman(n.SENECA), game.task) == ([], n.PLACING_RUBBLE)


def test_with_no_favour_free_he_keeps_his_own():
    game = seneca(kind="religious").favour(n.MARS, n.SENECA)
    game.state.favours = n.SATURN
    assert acts(game).sheet(n.SENECA).favours == n.MARS


def test_rubble_lies_wholly_on_its_hill_and_touches_the_forum_if_it_can():
    assert set(acts(seneca()).sites(n.PLACE_RUBBLE)) == {"d3 d4 d5"}
    assert set(acts(seneca(hill="Esquilinus")).sites(n.PLACE_RUBBLE)) == {"i2 i3 i4"}


def test_touching_an_own_building_comes_before_touching_the_forum():
    game = seneca()
    game.put("Shrine", "c6 c7")
    assert set(acts(game).sites(n.PLACE_RUBBLE)) == {"c3 c4 c5"}


def test_cramped_rubble_takes_as_many_squares_as_fit():
    game = seneca()
    game.put(None, "c3 c4 c5 d5")
    assert set(acts(game).sites(n.PLACE_RUBBLE)) == {"d3 d4"}


def test_rubble_makes_the_jeweller_produce_and_a_camp_beside_it_makes_a_park_and_a_senator():
    game = seneca(sets=["dice.red.6.icons=builder"]).give(wood=2)
    game.put("Jeweller", "d2 e2")
    acts(game).play(n.PLACE_RUBBLE, *game.sites(n.PLACE_RUBBLE)["d3 d4 d5"])
    game.play(n.STORE, n.JEWELLERY)
    assert game.scores().bot == 3
    game.start_turn()
    game.construct("Camp", "c4 c5")
    game.play(n.MAKE_PARK, 2)
    assert (game.has(), game.scores().bot) == ({"jewellery": 1, "buildings": 1, "senators": 1}, 1)


def test_one_of_several_rubble_areas_becomes_a_park_and_a_park_gives_no_senator():
    game = Rome(1, die="builder").give(wood=4)
    areas = [game.put(None, "i3 i4"), game.put(None, "h5 h6")]
    game.construct("Camp", "h3 h4")
    assert [move[0] for move in game.legal(n.MAKE_PARK)] == areas
    game.play(n.MAKE_PARK, areas[1])
    game.put_foreman(0, "Villa")
    game.start_turn()
    game.construct("Camp", "g6 g7")
    assert game.has()["senators"] == 1 and game.state.rubble == 1 << areas[0]


@pytest.mark.parametrize(
    ("difficulty", "sets", "park", "reaches"),
    [
        ("normal", [], False, True),
        ("normal+rubble-blocks", [], False, False),
        ("normal+rubble-blocks", [], True, True),
        ("normal", ["rulings.overseer_stops_on_rubble=false"], False, False),
    ],
)
def test_the_overseer_crosses_rubble_unless_the_option_blocks_it_and_always_crosses_parks(
    difficulty, sets, park, reaches
):
    game = Rome(1, sets, difficulty, die="builder").give(wood=2)
    area = game.put(None, "h3 h4")
    if park:
        game.state.rubble, game.state.parks = 0, 1 << area
    game.construct("Camp")
    assert ("i3 i4" in game.sites()) == reaches


def test_rubble_fills_a_plazas_block_but_is_no_building_for_a_villa():
    game = Rome(
        1, ["blueprints.plaza.scoring=6 vp if filled block", "blueprints.villa.scoring=1 vp per adjacent building"]
    )
    game.put("Plaza", "h3 h4")
    game.put(None, "h5 h6")
    game.put("Villa", "i5 i6")
    assert game.points()["city"] == 6


def test_he_conquers_where_fewest_are_conquered_then_by_his_order_of_products():
    game, taken = seneca(action="conquer").settle(0, "Gallia 1"), []
    for _ in range(4):
        again(game)
        taken += set(acts(game).settlements(n.SENECA)) - set(taken)
    assert taken == ["Hispania 1", "Asia Minor 1", "Aegyptus 1", "Gallia 4"]


def test_a_doubled_action_stays_in_its_region():
    assert acts(seneca(action="conquer", times=2)).settlements(n.SENECA) == ["Gallia 1", "Gallia 4"]
    game = acts(seneca(action="expand", times=2).settle(0, "Gallia 1", "Hispania 1"))
    assert (game.roads(n.SENECA), game.settlements(n.SENECA)) == (["Rome - Gallia 1"], []), "half done is no failure"


def test_he_expands_where_fewest_roads_are_then_to_his_own_settlement_then_by_product():
    game = (
        seneca(action="expand")
        .settle(0, "Gallia 1", "Gallia 2", "Hispania 1", "Asia Minor 1")
        .settle(n.SENECA, "Aegyptus 1")
    )
    game.pave(0, "Rome - Gallia 1")
    built = []
    for _ in range(4):
        again(game)
        built += set(acts(game).roads(n.SENECA)) - set(built)
    assert built == ["Rome - Aegyptus 1", "Rome - Hispania 1", "Rome - Asia Minor 1", "Gallia 1 - Gallia 2"]


def test_in_a_region_he_takes_the_road_nearest_rome_then_the_least_legacy():
    game = seneca(action="expand").settle(0, "Hispania 1", "Hispania 2").settle(n.SENECA, "Hispania 3")
    game.pave(0, "Rome - Hispania 1").components.road[game.road("Rome - Hispania 2")].legacy = 9
    assert acts(game).roads(n.SENECA) == ["Rome - Hispania 2"]
    game = seneca(action="expand").settle(0, "Gallia 1", "Gallia 4").settle(n.SENECA, "Gallia 2")
    assert acts(game.pave(0, "Rome - Gallia 1")).roads(n.SENECA) == ["Gallia 1 - Gallia 4"]


def test_then_the_road_to_his_own_settlement_and_then_the_player_chooses_and_gains():
    his = seneca(action="expand").settle(0, "Hispania 1").settle(n.SENECA, "Hispania 2")
    assert acts(his).roads(n.SENECA) == ["Rome - Hispania 2"]
    game = acts(seneca(action="expand", sets=["regions.hispania.resource=brick"]).settle(0, "Hispania 1", "Hispania 2"))
    assert game.offered(n.SENECA_PAVES) == {"Rome - Hispania 1", "Rome - Hispania 2"}
    game.play(*game.legal()[1])
    assert game.has() == {"brick": 1}


def test_his_trade_only_lets_the_player_produce():
    game = seneca(action="trade")
    brickmaker = game.put("Brickmaker", "h3 h4")
    acts(game).play(n.RUN, brickmaker)
    assert (game.has(), game.scores().bot) == ({"brick": 2}, 0)
    assert acts(seneca(action="trade")).scores().bot == 0, "having no producer is no failure of his"


def conquer_everything(game):
    return game.settle(0, *(game.say.settlement(number) for number in range(1, 17)))


def test_a_failed_action_falls_back_once_on_expand_then_conquer():
    assert acts(conquer_everything(seneca(action="conquer", times=2))).roads(n.SENECA) == ["Rome - Gallia 1"]
    assert acts(seneca(action="expand", times=2)).settlements(n.SENECA) == ["Gallia 1"]


@pytest.mark.parametrize(("occupied", "claimed"), [("Villa", "Shrine"), ("Shrine", "Training Ground")])
def test_the_last_fallback_claims_religious_then_army_by_lowest_number_and_leaves_no_rubble(occupied, claimed):
    game = seneca(action="conquer")
    game.state.frontier = 0
    game.put_foreman(0, occupied)
    assert (acts(game).foreman(n.SENECA), game.task) == ([claimed], n.ENDING_ROUND)


def test_by_ruling_the_last_fallback_leaves_rubble():
    game = seneca(action="conquer", sets=["rulings.fallback_leaves_rubble=true"])
    game.state.frontier = 0
    assert acts(game).task == n.PLACING_RUBBLE


@pytest.mark.parametrize(("blocked", "settlements"), [(False, []), (True, ["Gallia 1"])])
def test_construct_on_a_full_hill_fails_only_if_he_claims_no_blueprint_either(blocked, settlements):
    game = seneca(kind="religious")
    game.put(None, "c3 c4 c5 d3 d4 d5")
    game.put_foreman(0, "Shrine" if blocked else "Villa")
    assert acts(game).settlements(n.SENECA) == settlements


@pytest.mark.parametrize(
    ("difficulty", "table"),
    [
        ("easy", (1, 3, 4, 5)),
        ("easy+lenient-scoring", (1, 3, 3, 5)),
        ("easy+harsh-scoring", (2, 4, 3, 5)),
        ("easy+harsh-scoring-full-roads", (2, 4, 4, 5)),
    ],
)
def test_he_scores_his_nero_cards_parks_rubble_roads_and_settlements(difficulty, table):
    game, seen = Rome(1, difficulty=difficulty), []
    game.sheet(n.SENECA).nero_points = 7
    seen.append(game.scores().bot)
    game.state.parks, game.state.rubble = 1 << game.put(None, "h3"), 0
    seen.append(game.scores().bot)
    game.put(None, "h4")
    seen.append(game.scores().bot)
    seen.append(game.settle(0, "Gallia 1").pave(n.SENECA, "Rome - Gallia 1").scores().bot)
    seen.append(game.settle(n.SENECA, "Gallia 2").scores().bot)
    assert (seen[0], *np.diff(seen)) == (7, *table)


@pytest.mark.parametrize(("coins", "win"), [(5, 0), (6, 1)])
def test_the_player_must_beat_his_score_and_a_tie_loses(coins, win):
    game = Rome(1).settle(n.SENECA, "Gallia 1").give(coins=coins - 1, soldiers=2)
    game.state.final_round = 1
    game.play_at_random()
    assert game.batch.matches[0].win[0] == win


def test_solo_ends_after_round_nine_or_sooner_if_the_player_helps_to_empty_the_nero_deck():
    states = play_games(setup_of("rome-and-roll", 1, (), "hard"), ["greedy"], 300).states
    assert states["round_number"].max() == 9 and (states["to_move"] == OVER).all()
    early = states[states["round_number"] < 9]
    assert len(early) and (early["sheet"]["nero_points"][:, 0] > 0).all() and (early["end"] == n.BY_NERO).all()


def test_the_exchange_option_pays_two_stored_resources_for_one_other_but_not_for_jewellery():
    assert "Camp" not in Rome(1, die="builder").give(wood=1, brick=1, stone=1).offered(n.CONSTRUCT)
    game = Rome(1, ["blueprints.villa.cost=1 jewellery"], "normal+exchange", die="builder").give(
        wood=1, brick=1, stone=2
    )
    assert "Villa" not in game.offered(n.CONSTRUCT)
    game.construct("Camp", "d2 e2")
    game.play(n.GIVE_UP, n.BRICK)
    game.play(n.GIVE_UP, n.STONE)
    assert game.has() == {"stone": 1, "buildings": 1}


@pytest.mark.parametrize("ruling", [False, True])
def test_an_exchange_does_not_take_the_dies_resources(ruling):
    sets = [f"rulings.exchange_takes_die_goods={ruling}"]
    game = Rome(1, sets, "normal+exchange", die="stone builder").give(wood=1, brick=1)
    assert ("Camp" in game.offered(n.CONSTRUCT)) == ruling


def test_the_die_pays_its_part_so_that_stored_resources_are_left_to_exchange():
    game = Rome(1, ["blueprints.camp.cost=1 wood, 1 stone"], "normal+exchange", die="wood fish builder")
    game.give(wood=1, brick=1).construct("Camp", "d2 e2")
    assert game.legal() == [(n.GIVE_UP, n.WOOD, 0, 0), (n.GIVE_UP, n.BRICK, 0, 0)]


def test_the_no_fallback_option_leaves_a_failed_action_undone():
    assert acts(seneca("normal+no-fallback", action="expand")).scores().bot == 0


@pytest.mark.parametrize(("option", "region"), [("asia-minor-start", "Asia Minor"), ("aegyptus-start", "Aegyptus")])
def test_a_head_start_gives_him_a_regions_first_settlement_and_road(option, region):
    game = Rome(1, difficulty=f"normal+{option}")
    assert (game.settlements(n.SENECA), game.roads(n.SENECA)) == ([f"{region} 1"], [f"Rome - {region} 1"])
    assert game.scores().bot == 9


def test_a_redeal_hides_the_fronts_of_his_face_down_cards_but_keeps_their_backs():
    table = table_for(setup_of("rome-and-roll", 1))
    batch, rows, guesses = table.deal([0]), table.setup.config.tables["seneca"], set()
    table.advance(batch, 1)
    truth = batch.states[0].seneca_hand.tolist()
    for key in range(100):
        guess, chance = copy_of(batch.states[0]), blank(CHANCE)
        rekey(chance, key, 0, 0)
        table.setup.game.module("rules").redeal(guess, table.components, 0, chance)
        guesses.add(int(guess.seneca_hand[0]))
    back = (rows[truth[0]].upper, rows[truth[0]].lower)
    assert guesses == {number for number, row in enumerate(rows) if (row.upper, row.lower) == back and row.seal}
