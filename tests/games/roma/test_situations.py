"""Longer situations, each from a position to what must then hold.

They are restated from the acceptance tests of two public programs, kennyboy/acceptance and zeroever/Roma, and fitted to
the published game.
"""

from tests.games.roma.arrange import Roma, turn


def test_an_aesculapinum_takes_a_character_back_for_each_die():
    game = turn(
        [1, 1, 1],
        hand=["aesculapinum", "architectus"],
        vp=(15, 15),
        money=100,
        discard=[
            "centurio",
            "sicarius",
            "centurio",
            "consiliarius",
            "consul",
            "scaenicus",
            "gladiator",
            "haruspex",
            "legat",
            "legionarius",
        ],
    )
    game.lay("aesculapinum", 1)
    game.activate(1)
    game.keep("centurio")
    game.activate(1)
    game.keep("sicarius")
    game.activate(1)
    game.keep("centurio")
    assert game.dice == []
    assert game.stockpile == 6
    game.end_turn(1, 2, 5)
    assert game.money[0] == 95
    assert game.hand(0) == ["architectus", "centurio", "centurio", "sicarius"]
    assert game.vp[1] == 9
    assert not game.ending


def test_an_architectus_may_be_covered_by_what_it_lays():
    game = turn([1, 1], {1: "architectus", 2: "forum"}, hand=["nero", "templum", "basilica"], money=10)
    game.activate(1)
    game.place_all([("templum", 3), ("basilica", 1)])
    game.play("lay no more")
    assert game.money[0] == 10
    assert game.hand(0) == ["nero"]
    assert game.laid(0) == {1: "basilica", 2: "forum", 3: "templum"}
    assert game.discard == ["architectus"]


def test_a_basilica_two_discs_away_adds_nothing():
    game = turn([1, 2, 1], {1: "forum", 2: "forum", 3: "basilica"}, vp=(15, 10))
    game.activate(1, 2, 0)
    assert game.vp[0] == 17
    assert game.vp[1] == 10


def test_a_forum_between_two_basilicas_gains_from_both():
    game = turn([2, 1, 1], {1: "basilica", 2: "forum"}, hand=["basilica", "forum"], vp=(12, 10), money=84)
    game.lay("basilica", 3)
    game.activate(2, 1, 0)
    assert game.vp[0] == 17
    assert game.money[0] == 78
    assert game.vp[1] == 10


def test_a_centurio_that_fell_short_wins_with_an_added_die():
    game = turn([1, 1, 1], {1: "centurio"}, {1: "centurio"})
    game.activate(1, 1, roll=4)
    game.play("add no die")
    assert game.dice == [1, 1]
    assert game.laid(1) == {1: "centurio"}
    game.activate(1, 1, roll=4)
    game.play("add the 1 to the battle die")
    assert game.dice == []
    assert game.laid(0) == {1: "centurio"}
    assert game.laid(1) == {}


def test_a_centurio_with_an_added_six_beats_nero():
    game = turn([3, 6], {3: "centurio"}, {3: "nero"})
    game.activate(3, 3, roll=4)
    game.play("add the 6 to the battle die")
    assert game.dice == []
    assert game.laid(1) == {}


def test_a_consiliarius_may_lay_a_character_over_a_building():
    game = turn(
        [3, 3, 3], {1: "centurio", 2: "legionarius", 3: "consiliarius", 4: "turris", 5: "haruspex", 6: "machina"}
    )
    game.activate(3)
    game.place_all([("consiliarius", 2), ("centurio", 3), ("haruspex", 4), ("legionarius", 5)])
    assert game.laid(0) == {2: "consiliarius", 3: "centurio", 4: "haruspex", 5: "legionarius", 6: "machina"}


def test_a_consul_turns_a_five_down():
    game = turn([1, 5], {1: "consul", 6: "consul"})
    game.activate(1, 5, 4)
    assert game.dice == [4]


def test_an_essedum_is_too_little_against_nero():
    game = turn(
        [1, 6, 6],
        {1: "essedum", 3: "senator", 4: "legionarius", 6: "legionarius"},
        {1: "gladiator", 2: "sicarius", 4: "basilica", 6: "nero"},
        vp=(7, 10),
    )
    game.activate(1)
    game.activate(6, 6, roll=6)
    game.take_money(6)
    assert game.dice == []
    assert game.money[0] == 6
    assert game.laid(1) == {1: "gladiator", 2: "sicarius", 4: "basilica", 6: "nero"}
    assert game.discard == []


def test_an_essedum_turns_a_lost_battle_into_a_won_one():
    game = turn([2, 3, 2], {2: "centurio", 3: "essedum"}, {1: "architectus", 2: "centurio"})
    game.activate(2, 2, roll=3)
    game.play("add no die")
    assert game.laid(1) == {1: "architectus", 2: "centurio"}
    game.activate(3)
    game.activate(2, 2, roll=3)
    assert game.laid(1) == {1: "architectus"}
    assert not game.ending


def test_a_forum_that_empties_the_stockpile_ends_the_game():
    game = turn([1, 5, 6], {1: "forum"}, vp=(15, 18))
    game.activate(1, 5, 0)
    assert game.vp[0] == 20
    assert game.vp[1] == 18
    assert game.stockpile == 0
    assert game.ending
    assert game.winner == 0


def test_a_gladiator_sends_two_characters_home():
    game = turn(
        [3, 3, 3], {2: "forum", 3: "gladiator"}, {1: "architectus", 2: "gladiator"}, rival_hand=["forum", "templum"]
    )
    game.activate(3, 1)
    assert game.dice == [3, 3]
    assert game.laid(1) == {2: "gladiator"}
    game.activate(3, 2)
    assert game.dice == [3]
    assert game.hand(1) == ["architectus", "forum", "gladiator", "templum"]
    assert game.laid(1) == {}
    assert not game.ending


def test_a_haruspex_takes_one_card_and_leaves_the_rest():
    game = turn([1, 1, 1], {1: "haruspex"}, hand=["legat", "essedum", "senator"])
    game.activate(1)
    game.keep("nero")
    assert game.hand(0) == ["essedum", "legat", "nero", "senator"]
    assert len(game.deck) == 47


def test_a_legat_counts_three_empty_discs():
    game = turn([1, 1, 1], {1: "legat"}, {1: "legat", 3: "aesculapinum", 5: "centurio"}, money=(5, 6))
    game.activate(1)
    assert game.vp[0] == 13
    assert game.money[0] == 5
    assert game.vp[1] == 10
    assert game.money[1] == 6


def test_a_legionarius_fails_with_a_one_and_wins_with_a_six():
    game = turn([2, 2], {2: "legionarius"}, {2: "sicarius"})
    game.activate(2, 2, roll=1)
    assert game.laid(1) == {2: "sicarius"}
    game.activate(2, 2, roll=6)
    assert game.laid(1) == {}


def test_a_machina_can_be_used_twice():
    game = turn([1, 1], {1: "machina", 4: "forum", 6: "forum"}, vp=(15, 15))
    game.activate(1)
    game.place_all([("machina", 1), ("forum", 3), ("forum", 5)])
    assert game.laid(0) == {1: "machina", 3: "forum", 5: "forum"}
    game.activate(1)
    game.place_all([("machina", 6), ("forum", 4), ("forum", 2)])
    assert game.laid(0) == {2: "forum", 4: "forum", 6: "machina"}
    assert game.stockpile == 6


def test_a_mercator_wins_by_buying_the_last_points():
    game = turn([1, 1, 1], hand=["mercator", "architectus"], vp=(2, 6), money=(100, 100))
    game.lay("mercator", 1)
    game.activate(1, 1)
    assert game.vp[0] == 3
    assert game.money[0] == 91
    assert game.vp[1] == 5
    assert game.money[1] == 102
    game.activate(1, 5)
    assert game.vp[0] == 8
    assert game.money[0] == 81
    assert game.vp[1] == 0
    assert game.money[1] == 112
    assert game.stockpile == 28
    assert game.ending
    assert game.winner == 0


def test_the_second_seats_mercatus_counts_one_forum():
    sides = (
        {1: "mercatus", 2: "forum", 3: "templum", 4: "turris"},
        {1: "consiliarius", 2: "legat", 3: "forum", 4: "templum", 5: "scaenicus", 6: "mercatus"},
    )
    game = Roma().arrange(sides, ((), ()), (20, 9), (0, 5), [6], 1, (), None)
    game.activate(6)
    assert game.vp[0] == 20
    assert game.vp[1] == 10
    assert game.stockpile == 6


def test_a_mercatus_just_laid_counts_three_forums():
    game = turn([4, 4, 4], {}, {3: "forum", 5: "forum", 6: "forum"}, hand=["mercatus"], money=30)
    game.lay("mercatus", 4)
    game.activate(4)
    assert game.vp[0] == 13
    assert game.money[0] == 24


def test_nero_burns_a_forum_and_goes_with_it():
    game = turn([1, 3, 4], {}, {1: "forum", 4: "onager"}, hand=["nero"], money=24)
    game.lay("nero", 1)
    game.activate(1, 1)
    assert game.money[0] == 16
    assert game.laid(0) == {}
    assert game.laid(1) == {4: "onager"}
    assert game.discard == ["forum", "nero"]


def test_two_onagers_fight_three_battles():
    game = turn([4, 4, 2], {2: "onager", 4: "onager"}, {2: "forum", 6: "machina"})
    game.activate(4, 2, roll=4)
    assert game.laid(1) == {2: "forum", 6: "machina"}
    game.activate(4, 2, roll=6)
    game.activate(2, 6, roll=4)
    assert game.laid(0) == {2: "onager", 4: "onager"}
    assert game.laid(1) == {}
    assert game.discard == ["forum", "machina"]


def test_a_block_is_gone_a_turn_later():
    game = turn([1], {1: "praetorianus"}, {1: "essedum", 2: "legat", 3: "essedum", 5: "turris"})
    game.activate(1, 1)
    game.end_turn(1, 2, 4)
    game.take_money(1)
    game.take_money(2)
    game.take_money(4)
    game.end_turn(2, 3, 6)
    game.take_money(2)
    game.take_money(3)
    game.take_money(6)
    game.end_turn(1, 3, 5)
    game.activate(1)
    assert game.dice == [3, 5]
    assert game.seat == 1


def test_a_scaenicus_fights_as_a_legionarius():
    game = turn(
        [2],
        {2: "scaenicus", 6: "legionarius"},
        {1: "aesculapinum", 2: "mercator", 3: "basilica", 4: "centurio", 5: "essedum", 6: "forum"},
    )
    game.activate(2, 2, roll=2, copy=6)
    assert game.laid(1) == {1: "aesculapinum", 3: "basilica", 4: "centurio", 5: "essedum", 6: "forum"}


def test_two_scaenici_play_nero_and_a_consul():
    game = turn(
        [2, 6, 4],
        {2: "scaenicus", 3: "nero", 4: "consul", 5: "centurio", 6: "scaenicus"},
        {2: "forum", 3: "forum", 5: "tribunus_plebis", 6: "tribunus_plebis"},
    )
    game.activate(2, 3, copy=3)
    game.activate(6, 4, 3, copy=4)
    assert game.dice == [3]
    assert game.laid(0) == {3: "nero", 4: "consul", 5: "centurio", 6: "scaenicus"}
    assert game.laid(1) == {2: "forum", 5: "tribunus_plebis", 6: "tribunus_plebis"}


def test_a_senator_lays_free_at_each_activation():
    game = turn(
        [3, 3, 4],
        hand=["senator", "velites", "praetorianus", "essedum", "centurio", "sicarius", "architectus", "basilica"],
        money=3,
    )
    game.lay("senator", 3)
    game.activate(3)
    game.place_all([("velites", 4), ("praetorianus", 1)])
    game.play("lay no more")
    game.activate(3)
    game.place_all([("sicarius", 6)])
    game.play("lay no more")
    assert game.dice == [4]
    assert game.vp[0] == 10
    assert game.money[0] == 0
    assert game.hand(0) == ["architectus", "basilica", "centurio", "essedum"]
    assert game.laid(0) == {1: "praetorianus", 3: "senator", 4: "velites", 6: "sicarius"}


def test_a_sicarius_leaves_the_forum_alone():
    game = turn([1, 5, 6], {1: "sicarius"}, {2: "forum", 3: "senator"})
    game.activate(1, 3)
    assert game.laid(0) == {}
    assert game.laid(1) == {2: "forum"}


def test_two_templums_add_the_third_die_once():
    game = turn([2, 1, 3], {1: "templum", 2: "forum"}, hand=["templum", "forum"], vp=(15, 15), money=88)
    game.lay("templum", 3)
    game.activate(2, 1, 3)
    assert game.vp[0] == 19
    assert game.money[0] == 86
    assert game.vp[1] == 15


def test_a_tribunus_plebis_turns_the_lead():
    game = turn([1, 5, 6], {1: "tribunus_plebis"}, vp=(9, 10))
    game.activate(1)
    assert game.vp[0] == 10
    assert game.vp[1] == 9


def test_two_towers_hold_off_two_legionaries():
    game = turn(
        [1, 2, 3],
        {1: "legionarius", 2: "legionarius", 3: "nero", 5: "forum", 6: "onager"},
        {1: "gladiator", 2: "consiliarius", 4: "senator", 5: "turris", 6: "turris"},
    )
    game.activate(1, 1, roll=6)
    game.activate(2, 2, roll=5)
    assert game.dice == [3]
    assert game.laid(1) == {1: "gladiator", 2: "consiliarius", 4: "senator", 5: "turris", 6: "turris"}
    assert game.discard == []


def test_an_onager_beats_a_turris_and_nothing_that_it_guards():
    game = turn([2, 2, 2], {2: "onager"}, {2: "basilica", 3: "turris", 4: "templum"})
    game.activate(2, 2, roll=5)
    game.activate(2, 4, roll=2)
    game.activate(2, 3, roll=6)
    assert game.laid(1) == {2: "basilica", 4: "templum"}


def test_a_velites_laid_over_a_legionarius_fights_twice():
    game = turn(
        [1, 4, 4],
        {1: "scaenicus", 4: "legionarius"},
        {2: "consiliarius", 3: "centurio", 4: "consul", 5: "gladiator"},
        hand=["velites"],
        money=4,
    )
    game.take_money(1)
    game.lay("velites", 4)
    game.activate(4, 2, roll=4)
    game.activate(4, 3, roll=5)
    assert game.money[0] == 0
    assert game.laid(0) == {1: "scaenicus", 4: "velites"}
    assert game.laid(1) == {4: "consul", 5: "gladiator"}


def test_a_draw_past_the_last_card_makes_a_new_deck():
    discard = ["architectus", "centurio", "consiliarius", "essedum", "forum", "legat"]
    hand = turn([1], {4: "aesculapinum"}, hand=["gladiator", "haruspex"], discard=discard).deck
    game = Roma().arrange(({4: "aesculapinum"}, {}), (hand, ["gladiator"]), (15, 9), (0, 0), [2, 1], 1, discard, None)
    game.draw(2)
    game.keep("haruspex")
    assert game.hand(1) == ["gladiator", "haruspex"]
    assert len(game.deck) == 5
    assert len(game.discard) == 1


def test_both_seats_take_money_with_every_die():
    game = turn([2, 4, 5])
    game.take_money(2)
    game.take_money(4)
    game.take_money(5)
    game.end_turn(1, 1, 1)
    game.take_money(1)
    game.take_money(1)
    game.take_money(1)
    assert game.money[0] == 11
    assert game.money[1] == 3
