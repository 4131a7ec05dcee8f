"""The solo game."""

from collections import Counter

import numpy as np
import pytest

from simlab.checks.conformance import table_for
from simlab.engine.chance import rekey
from simlab.engine.records import CHANCE, OVER, blank, copy_of
from tests.games.rome_and_roll.arrange import GAME, SENECA, Fresh, Rome, wins_when_scored
from tests.support import play_games, setup_of

UNSEALED = ("S17", "S18")


def seneca(difficulty="normal", sets=(), **card):
    """Seneca is about to flip the first card of the table, rewritten as given."""
    card = {"action": "construct", "kind": "army", "pick": "low", "hill": "Capitolinus", "shape": "###", **card}
    game = Rome(1, [*(f"seneca.s1.{key}={value}" for key, value in card.items()), *sets], difficulty)
    again(game)
    return game


def again(game):
    game.rules.face_down[0] = ["S1"]
    game.run(lambda rules: rules.decide(rules.seneca_acts, given=0))


def acts(game):
    game.do("seneca_acts")
    while len(game.legal("seneca_renovates")) == 1:
        game.do("seneca_renovates")
    return game


def test_solo_setup_gives_seneca_the_shrine_and_one_of_the_dealt_favours_but_never_saturn():
    for seed in range(20):
        game = Fresh(1, characters=["Patricia"], seed=seed)
        assert game.foreman(SENECA) == ["Shrine"]
        assert len(game.favours(SENECA)) == 1 and "saturn" in game.free_favours
        assert len(game.free_favours) == 3 and not game.senecas.is_proconsul


def test_the_player_and_seneca_draft_and_act_in_the_order_of_two_players():
    game, order = Fresh(1), []
    while game.round < 3:
        order.append(next(game.choices())[1])
        game.do(order[-1])
    words = {"draft": "P", "seneca_drafts": "S", "play_die": "p", "seneca_acts": "s"}
    assert "".join(words.get(kind, "") for kind in order) == "PSSPpsps" + "SPPSspsp"


def seal_rounds(count_this_round="true"):
    """For each placing of the two unsealed cards, the round in which each count of seals takes a Nero card."""
    sets = (
        "levels.normal.seals=9 10 11 12 13 14 15 16",
        *(f"nero.extra{number}.points=1" for number in range(4)),
        f"rulings.seals_count_this_round={count_this_round}",
    )
    placings = {}
    for seed in range(350):
        rules, order, rounds = Fresh(1, sets, seed=seed).rules, [], []
        for round_number in range(1, 10):
            rules.deal_to_seneca()
            for place in rules.face_down:
                order.append(place.kinds.first)
                place.clear()
                rules.count_seals(order[-1])
            rounds += [round_number] * (rules.senecas.thresholds_met - len(rounds))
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
        taken_at += [acts(game).senecas.seals] * (game.rules.nero_cards_taken - len(taken_at))
    assert taken_at == seals
    assert game.sheet(SENECA).nero_points == sum([9, 7, 5, 4][: len(seals)])


def test_a_claim_on_an_empty_nero_deck_lapses():
    game = seneca(action="trade")
    game.senecas.seals, game.rules.nero_cards_taken = 9, 4
    assert acts(game).sheet(SENECA).nero_points == 0


@pytest.mark.parametrize(
    ("roll", "pool", "taken"),
    [
        pytest.param(
            4,
            [("blue", 3), ("blue", 4), ("yellow", 4)],
            ("blue", 4),
            id="even takes the upper colour and the rolled number",
        ),
        pytest.param(4, [("blue", 3), ("blue", 6), ("blue", 1)], ("blue", 6), id="or the next number above"),
        pytest.param(4, [("blue", 3), ("blue", 1), ("yellow", 4)], ("blue", 1), id="wrapping from six to one"),
        pytest.param(3, [("blue", 3), ("red", 2)], ("red", 2), id="odd takes the lower colour"),
        pytest.param(3, [("blue", 2), ("yellow", 3)], ("blue", 2), id="failing that the other half"),
        pytest.param(3, [("yellow", 2), ("yellow", 5)], ("yellow", 5), id="failing that any die"),
    ],
)
@pytest.mark.parametrize("hand", [0, 1])
def test_seneca_drafts_by_the_back_of_his_card(roll, pool, taken, hand):
    game = seneca(upper="blue", lower="red", sets=["seneca.s2.upper=yellow", "seneca.s2.lower=yellow"])
    game.set(face_down={hand: ["S1"], 1 - hand: ["S2"]}, pool=[game.face(*each) for each in pool])
    game.run(lambda rules: rules.decide(rules.seneca_drafts, given=hand))
    game.rig(roll)
    game.do("seneca_drafts")
    assert set(pool) - {(face.colour, face.number) for face in game.rules.pool} == {taken}


@pytest.mark.parametrize(
    ("pick", "occupied", "claimed"),
    [("low", None, ["Brickmaker"]), ("high", None, ["Jeweller"]), ("low", "Brickmaker", ["Jeweller"])],
)
def test_his_foreman_takes_the_low_or_high_blueprint_or_else_its_partner(pick, occupied, claimed):
    two = ["blueprints.sawmill.remove=true", "blueprints.quarry.remove=true", "deal.manufacturing=2"]
    game = seneca(kind="manufacturing", pick=pick, sets=two)
    if occupied:
        game.put_foreman(0, occupied)
    assert acts(game).foreman(SENECA) == claimed
    assert game.foreman(0) == ([occupied] if occupied else [])


def test_wanting_the_shrine_swaps_his_favour_even_when_it_is_taken_and_rubble_follows():
    game = seneca(kind="religious").favour("mars", seat=SENECA)
    game.rules.free_favours = ["juno", "saturn"]
    game.put_foreman(0, "Shrine")
    acts(game)
    assert (game.favours(SENECA), game.free_favours) == ({"juno"}, ["mars", "saturn"])
    assert (game.foreman(SENECA), game.kinds) == ([], {"draw_rubble"})


def test_with_no_favour_free_he_keeps_his_own():
    game = seneca(kind="religious").favour("mars", seat=SENECA)
    game.rules.free_favours = ["saturn"]
    assert acts(game).favours(SENECA) == {"mars"}


def test_rubble_lies_wholly_on_its_hill_and_touches_the_forum_if_it_can():
    assert set(acts(seneca()).sites()) == {"d3 d4 d5"}
    assert set(acts(seneca(hill="Esquilinus")).sites()) == {"i2 i3 i4"}


def test_touching_an_own_building_comes_before_touching_the_forum():
    game = seneca()
    game.put("Shrine", "c6 c7")
    assert set(acts(game).sites()) == {"c3 c4 c5"}


def test_cramped_rubble_takes_as_many_squares_as_fit():
    game = seneca()
    game.put(None, "c3 c4 c5 d5")
    assert set(acts(game).sites()) == {"d3 d4"}


def test_rubble_makes_the_jeweller_produce_and_a_camp_beside_it_makes_a_park_and_a_senator():
    game = seneca(sets=["dice.red.6.icons=builder"]).give(wood=2)
    game.put("Jeweller", "d2 e2")
    acts(game).draw("d3 d4 d5")
    game.do("store", "jewellery")
    assert game.senecas_score == 3
    game.start_turn()
    game.construct("Camp", "c4 c5")
    game.do("make_park", 2)
    assert (game.has(), game.senecas_score) == ({"jewellery": 1, "buildings": 1, "senators": 1}, 1)


def test_one_of_several_rubble_areas_becomes_a_park_and_a_park_gives_no_senator():
    game = Rome(1, die="builder").give(wood=4)
    areas = [game.put(None, "i3 i4"), game.put(None, "h5 h6")]
    game.construct("Camp", "h3 h4")
    assert [move[0] for move in game.legal("make_park")] == areas
    game.do("make_park", areas[1])
    game.put_foreman(0, "Villa")
    game.start_turn()
    game.construct("Camp", "g6 g7")
    assert game.has()["senators"] == 1 and game.rubble == [areas[0]]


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
        game.set(rubble=[], parks=[area])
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
        taken += set(acts(game).settlements(SENECA)) - set(taken)
    assert taken == ["Hispania 1", "Asia Minor 1", "Aegyptus 1", "Gallia 4"]


def test_a_doubled_action_stays_in_its_region():
    assert acts(seneca(action="conquer", times=2)).settlements(SENECA) == ["Gallia 1", "Gallia 4"]
    game = acts(seneca(action="expand", times=2).settle(0, "Gallia 1", "Hispania 1"))
    assert (game.roads(SENECA), game.settlements(SENECA)) == (["Rome - Gallia 1"], []), "half done is no failure"


def test_he_expands_where_fewest_roads_are_then_to_his_own_settlement_then_by_product():
    game = (
        seneca(action="expand")
        .settle(0, "Gallia 1", "Gallia 2", "Hispania 1", "Asia Minor 1")
        .settle(SENECA, "Aegyptus 1")
    )
    game.pave(0, "Rome - Gallia 1")
    built = []
    for _ in range(4):
        again(game)
        built += set(acts(game).roads(SENECA)) - set(built)
    assert built == ["Rome - Aegyptus 1", "Rome - Hispania 1", "Rome - Asia Minor 1", "Gallia 1 - Gallia 2"]


def test_in_a_region_he_takes_the_road_nearest_rome_then_the_least_legacy():
    game = seneca(action="expand", sets=["roads.small.rome.hispania_2.legacy=9"])
    game.settle(0, "Hispania 1", "Hispania 2").settle(SENECA, "Hispania 3").pave(0, "Rome - Hispania 1")
    assert acts(game).roads(SENECA) == ["Rome - Hispania 2"]
    game = seneca(action="expand").settle(0, "Gallia 1", "Gallia 4").settle(SENECA, "Gallia 2")
    assert acts(game.pave(0, "Rome - Gallia 1")).roads(SENECA) == ["Gallia 1 - Gallia 4"]


def test_then_the_road_to_his_own_settlement_and_then_the_player_chooses_and_gains():
    his = seneca(action="expand").settle(0, "Hispania 1").settle(SENECA, "Hispania 2")
    assert acts(his).roads(SENECA) == ["Rome - Hispania 2"]
    game = acts(seneca(action="expand", sets=["regions.hispania.resource=brick"]).settle(0, "Hispania 1", "Hispania 2"))
    assert game.offered("seneca_renovates") == {"Rome - Hispania 1", "Rome - Hispania 2"}
    game.play("Seneca renovates Rome - Hispania 2")
    assert game.has() == {"brick": 1}


def test_his_trade_only_lets_the_player_produce():
    game = seneca(action="trade")
    brickmaker = game.put("Brickmaker", "h3 h4")
    acts(game).use("run", brickmaker)
    assert (game.has(), game.senecas_score) == ({"brick": 2}, 0)
    assert acts(seneca(action="trade")).senecas_score == 0, "having no producer is no failure of his"


def conquer_everything(game):
    return game.settle(0, *map(str, game.rules.settlements))


def test_a_failed_action_falls_back_once_on_expand_then_conquer():
    assert acts(conquer_everything(seneca(action="conquer", times=2))).roads(SENECA) == ["Rome - Gallia 1"]
    assert acts(seneca(action="expand", times=2)).settlements(SENECA) == ["Gallia 1"]


@pytest.mark.parametrize(("occupied", "claimed"), [("Villa", "Shrine"), ("Shrine", "Training Ground")])
def test_the_last_fallback_claims_religious_then_army_by_lowest_number_and_leaves_no_rubble(occupied, claimed):
    game = seneca(action="conquer")
    game.set(frontier=[])
    game.put_foreman(0, occupied)
    assert (acts(game).foreman(SENECA), game.is_done) == ([claimed], True)


def test_his_fallbacks_follow_the_order_in_the_config():
    game = seneca(action="expand", sets=["solo.fallback_actions=construct conquer", "solo.fallback_kinds=urban army"])
    assert (acts(game).foreman(SENECA), game.settlements(SENECA)) == (["Villa"], [])
    game = seneca(action="expand", sets=["solo.fallback_actions=construct conquer", "solo.fallback_kinds=religious"])
    game.put_foreman(0, "Shrine")
    assert (acts(game).foreman(SENECA), game.settlements(SENECA)) == ([], ["Gallia 1"])


def test_by_ruling_the_last_fallback_leaves_rubble():
    game = seneca(action="conquer", sets=["rulings.fallback_leaves_rubble=true"])
    game.set(frontier=[])
    assert acts(game).kinds == {"draw_rubble"}


@pytest.mark.parametrize(("blocked", "settlements"), [(False, []), (True, ["Gallia 1"])])
def test_construct_on_a_full_hill_fails_only_if_he_claims_no_blueprint_either(blocked, settlements):
    game = seneca(kind="religious")
    game.put(None, "c3 c4 c5 d3 d4 d5")
    game.put_foreman(0, "Shrine" if blocked else "Villa")
    assert acts(game).settlements(SENECA) == settlements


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
    game.sheet(SENECA).nero_points = 7
    seen.append(game.senecas_score)
    game.set(parks=[game.put(None, "h3")], rubble=[])
    seen.append(game.senecas_score)
    game.put(None, "h4")
    seen.append(game.senecas_score)
    seen.append(game.settle(0, "Gallia 1").pave(SENECA, "Rome - Gallia 1").senecas_score)
    seen.append(game.settle(SENECA, "Gallia 2").senecas_score)
    assert (seen[0], *np.diff(seen)) == (7, *table)
    by_source = dict(zip(GAME.bot_sources, game._plain.scores()["bot_points"].tolist(), strict=False))
    assert by_source == dict(zip(("parks", "rubble", "roads", "settlements", "nero"), (*table, 7), strict=True))


@pytest.mark.parametrize(("coins", "win"), [(5, 0), (6, 1)])
def test_the_player_must_beat_his_score_and_a_tie_loses(coins, win):
    def arrange(rules):
        rules.senecas.settlements, rules.sheet[0].track = ["Gallia 1"], {"coins": coins - 1, "soldiers": 2}

    assert wins_when_scored(1, arrange) == [win]


def test_solo_ends_after_round_nine_or_sooner_if_the_player_helps_to_empty_the_nero_deck():
    states = play_games(setup_of("rome-and-roll", 1, (), "hard"), ["greedy"], 300).states
    assert states["round_number"].max() == 9 and (states["to_move"] == OVER).all()
    early = states[states["round_number"] < 9]
    assert (
        len(early)
        and (early["sheet"]["nero_points"][:, 0] > 0).all()
        and (early["end"] == 1 + GAME.endings.index("nero")).all()
    )


def test_the_exchange_option_pays_two_stored_resources_for_one_other_but_not_for_jewellery():
    assert "Camp" not in Rome(1, die="builder").give(wood=1, brick=1, stone=1).offered("construct")
    game = Rome(1, ["blueprints.villa.cost=1 jewellery"], "normal+exchange", die="builder").give(
        wood=1, brick=1, stone=2
    )
    assert "Villa" not in game.offered("construct")
    game.construct("Camp", "d2 e2")
    game.do("give_up", "brick")
    game.do("give_up", "stone")
    assert game.has() == {"stone": 1, "buildings": 1}


@pytest.mark.parametrize("ruling", [False, True])
def test_an_exchange_does_not_take_the_dies_resources(ruling):
    sets = [f"rulings.exchange_takes_die_goods={ruling}"]
    game = Rome(1, sets, "normal+exchange", die="stone builder").give(wood=1, brick=1)
    assert ("Camp" in game.offered("construct")) == ruling


def test_the_die_pays_its_part_so_that_stored_resources_are_left_to_exchange():
    game = Rome(1, ["blueprints.camp.cost=1 wood, 1 stone"], "normal+exchange", die="wood fish builder")
    game.give(wood=1, brick=1).construct("Camp", "d2 e2")
    assert game.moves == ["give up wood in exchange", "give up brick in exchange"]


def test_the_no_fallback_option_leaves_a_failed_action_undone():
    assert acts(seneca("normal+no-fallback", action="expand")).senecas_score == 0


@pytest.mark.parametrize(("option", "region"), [("asia-minor-start", "Asia Minor"), ("aegyptus-start", "Aegyptus")])
def test_a_head_start_gives_him_a_regions_first_settlement_and_road(option, region):
    game = Rome(1, difficulty=f"normal+{option}")
    assert (game.settlements(SENECA), game.roads(SENECA)) == ([f"{region} 1"], [f"Rome - {region} 1"])
    assert game.senecas_score == 9


def test_a_redeal_hides_the_fronts_of_his_face_down_cards_but_keeps_their_backs():
    table = table_for(setup_of("rome-and-roll", 1))
    batch, guesses = table.deal([0]), set()
    table.advance(batch, 1)
    rules = GAME.rulebook.wording.view(table.setup, batch.states[0])
    for key in range(100):
        guess, chance = copy_of(batch.states[0]), blank(CHANCE)
        rekey(chance, key, 0, 0)
        GAME.module("rules").redeal(guess, table.components, 0, chance)
        guesses.add(GAME.rulebook.wording.view(table.setup, guess).face_down[0].kinds.first.name)
    back = (rules.face_down[0].kinds.first.upper, rules.face_down[0].kinds.first.lower)
    assert guesses == {card.name for card in rules.seneca if (card.upper, card.lower) == back and card.seal}
