"""Each card's power, and the rulings on it."""

import pytest

from tests.games.roma.arrange import ACTIVATIONS, PLACINGS, turn

MIXED = {1: "consul", 2: "forum", 4: "nero", 6: "mercatus"}
"""Characters on discs 1 and 4, buildings on 2 and 6."""


def lowest_winning_roll(own, rival, target, before=(), sets=()):
    """For the attacker on disc 1, after activating the discs in `before`."""
    for roll in range(1, 7):
        game = turn([1, *before], own, rival, sets=sets)
        for disc in before:
            game.activate(disc)
        game.activate(1, target, roll=roll)
        assert game.laid() == own
        if target not in game.laid(1):
            assert game.discard == [rival[target]]
            return roll
    return None


def test_forum_pays_the_pips_of_a_second_die():
    game = turn([2, 5, 3], {2: "forum"})
    assert game.choices(2) == [[3, 0], [5, 0]]
    game.activate(2, 5, 0)
    assert (game.vp, game.stockpile, game.dice) == ([15, 10], 11, [3])


def test_forum_needs_a_second_die_which_may_match_the_first():
    assert turn([2], {2: "forum"}).choices(2) == []
    assert turn([2, 2], {2: "forum"}).choices(2) == [[2, 0]]


@pytest.mark.parametrize(
    ("forum", "basilicas", "sets", "bonus"),
    [
        (3, [2], (), 2),
        (3, [4], (), 2),
        (3, [5], (), 0),
        (1, [6], (), 0),
        (6, [1], (), 0),
        (3, [2, 4], (), 4),
        (3, [2, 4], ("rulings.basilica_stacks=false",), 2),
    ],
)
def test_basilica_adds_two_points_to_a_forum_beside_it(forum, basilicas, sets, bonus):
    game = turn([forum, 1], {forum: "forum", **dict.fromkeys(basilicas, "basilica")}, sets=sets)
    game.activate(forum, 1, 0)
    assert game.vp == [11 + bonus, 10] and game.points_of(0)["basilica"] == bonus


def test_a_basilica_or_templum_of_the_opponent_does_nothing():
    game = turn([3, 1, 2], {3: "forum"}, {2: "basilica", 4: "templum"})
    assert game.choices(3) == [[1, 0], [2, 0]]
    game.activate(3, 1, 0)
    assert game.vp == [11, 10]


def test_templum_may_add_the_third_die_to_a_forum_beside_it_once():
    own = {1: "templum", 2: "forum", 3: "templum"}
    assert sorted(turn([2, 4, 6], own).choices(2)) == [[4, 0], [4, 6], [6, 0], [6, 4]]
    game = turn([2, 4, 6], own)
    game.activate(2, 4, 6)
    assert (game.vp, game.dice, game.stockpile) == ([20, 10], [], 6)


def test_templum_needs_a_third_die_and_a_neighbouring_disc():
    assert turn([2, 4], {1: "templum", 2: "forum"}).choices(2) == [[4, 0]]
    assert turn([2, 4, 6], {4: "templum", 2: "forum"}).choices(2) == [[4, 0], [6, 0]]
    assert turn([2, 2, 2], {1: "templum", 2: "forum"}).choices(2) == [[2, 0], [2, 2]]


def test_forum_basilica_and_templum_make_one_payout_even_past_the_stockpile():
    game = turn([2, 4, 6], {1: "templum", 2: "forum", 3: "basilica"}, vp=(12, 23))
    game.activate(2, 4, 6)
    assert (game.vp, game.winner) == ([24, 23], 0)


def test_basilica_templum_and_turris_take_no_die():
    assert not turn([1, 2, 3], {1: "basilica", 2: "templum", 3: "turris"}).legal(*ACTIVATIONS)


def test_legat_pays_for_each_empty_opposing_disc():
    game = turn([1], {1: "legat"}, MIXED)
    game.activate(1)
    assert (game.vp, game.stockpile) == ([12, 10], 14)


@pytest.mark.parametrize(("source", "vp"), [("stockpile", [12, 10]), ("opponent", [12, 8])])
def test_mercatus_pays_for_each_opposing_forum(source, vp):
    rival = {**MIXED, 3: "forum"}
    game = turn([1], {1: "mercatus", 2: "forum"}, rival, sets=(f"rulings.mercatus_source={source}",))
    game.activate(1)
    assert game.vp == vp


def test_a_robbing_mercatus_takes_no_more_than_the_opponent_has():
    game = turn([1], {1: "mercatus"}, {2: "forum", 3: "forum"}, vp=(10, 1), sets=("rulings.mercatus_source=opponent",))
    game.activate(1)
    assert (game.vp, game.winner) == ([11, 0], 0)


def test_tribunus_plebis_takes_a_point_from_the_opponent():
    game = turn([1], {1: "tribunus_plebis"})
    game.activate(1)
    assert (game.vp, game.stockpile) == ([11, 9], 16)


def test_mercator_buys_points_at_two_sestertii_paid_to_the_opponent():
    game = turn([1], {1: "mercator"}, money=7)
    assert game.targets(1) == [0, 1, 2, 3]
    game.activate(1, 2)
    assert (game.vp, game.money) == ([12, 8], [3, 4])


def test_mercator_may_buy_the_last_point_and_win():
    game = turn([1], {1: "mercator"}, money=50, vp=(1, 2))
    assert game.targets(1) == [0, 1, 2]
    game.activate(1, 2)
    assert (game.winner, game.ending) == (0, "no points left")


@pytest.mark.parametrize("attacker", ["legionarius", "centurio"])
def test_legionarius_and_centurio_attack_only_the_card_opposite_of_either_kind(attacker):
    assert [turn([disc], {disc: attacker}, MIXED).targets(disc) for disc in (1, 2, 3)] == [[1], [2], []]
    assert lowest_winning_roll({1: attacker}, {1: "forum"}, 1) == 5


@pytest.mark.parametrize(
    ("attacker", "targets"),
    [("velites", [1, 4]), ("sicarius", [1, 4]), ("gladiator", [1, 4]), ("onager", [2, 6]), ("nero", [2, 6])],
)
def test_who_may_aim_at_characters_and_who_at_buildings(attacker, targets):
    rival = {**MIXED, 4: "essedum", 6: "onager"}
    assert turn([3], {3: attacker}, rival).targets(3) == targets
    assert turn([3], {3: attacker}, {disc: rival[disc] for disc in rival if disc not in targets}).targets(3) == []


def test_velites_wins_with_a_roll_that_equals_the_defence_and_a_six_is_no_sure_hit():
    assert lowest_winning_roll({1: "velites"}, {5: "consul"}, 5) == 3
    assert lowest_winning_roll({1: "velites"}, {5: "nero"}, 5) is None


def test_the_rulebooks_onager_beats_a_defence_of_three_with_a_four():
    game = turn([3], {3: "onager"}, MIXED)
    game.activate(3, 6, roll=4)
    assert (game.discard, game.laid(), 6 in game.laid(1)) == (["mercatus"], {3: "onager"}, False)


@pytest.mark.parametrize(("added", "falls"), [(None, False), (2, False), (5, True)])
def test_centurio_may_add_one_unused_die_after_the_battle_roll(added, falls):
    game = turn([4, 2, 5], {4: "centurio"}, MIXED)
    game.activate(4, 4, roll=4)
    assert game.moves == ["add no die", "add the 2 to the battle die", "add the 5 to the battle die"]
    game.play(f"add the {added} to the battle die" if added else "add no die")
    assert game.dice == [pips for pips in (2, 5) if pips != added] and game.is_acting
    assert game.discard == ["nero"] * falls


def test_legionarius_may_add_no_die():
    game = turn([2, 6], {2: "legionarius"}, MIXED)
    game.activate(2, 2, roll=1)
    assert game.is_acting


@pytest.mark.parametrize(("sets", "two"), [((), 5), (("rulings.turris_stacks=false",), 4)])
def test_turris_adds_one_to_the_defence_of_its_owners_other_cards(sets, two):
    assert lowest_winning_roll({1: "velites"}, {5: "consul", 2: "turris"}, 5, sets=sets) == 4
    assert lowest_winning_roll({1: "velites"}, {5: "consul", 2: "turris", 3: "turris"}, 5, sets=sets) == two
    assert lowest_winning_roll({1: "velites", 2: "turris"}, {5: "consul"}, 5, sets=sets) == 3


def test_turris_guards_another_turris_but_not_itself():
    assert lowest_winning_roll({1: "onager"}, {2: "turris"}, 2) == 6
    assert lowest_winning_roll({1: "onager"}, {2: "turris", 3: "turris"}, 2) is None


def test_the_bonus_of_a_turris_ends_when_it_falls():
    game = turn([1, 1], {1: "onager"}, {2: "turris", 3: "forum"})
    game.activate(1, 2, roll=6)
    game.activate(1, 3, roll=5)
    assert game.laid(1) == {}


@pytest.mark.parametrize(("sets", "twice"), [((), 1), (("rulings.essedum_stacks=false",), 3)])
def test_essedum_lowers_opposing_defence_by_two_each_time_that_it_is_activated(sets, twice):
    own = {1: "onager", 2: "essedum"}
    assert [lowest_winning_roll(own, {4: "forum"}, 4, [2] * times, sets) for times in (0, 1, 2)] == [5, 3, twice]


def test_essedum_lapses_at_the_end_of_the_turn():
    game = turn([2], {1: "legionarius", 2: "essedum"}, {1: "legionarius"})
    game.activate(2)
    for _ in range(2):
        game.end_turn(1, 2, 3)
        game.activate(1, 1, roll=4)
    assert game.discard == []


@pytest.mark.parametrize(("killer", "victim"), [("sicarius", "nero"), ("nero", "turris")])
def test_sicarius_and_nero_are_discarded_with_their_victim_and_fight_no_battle(killer, victim):
    game = turn([3], {3: killer}, {5: victim})
    game.activate(3, 5)
    assert (game.laid(), game.laid(1), game.discard, game.is_acting) == ({}, {}, sorted([killer, victim]), True)


def test_gladiator_sends_a_character_back_to_hand_to_be_paid_for_again():
    game = turn([3], {3: "gladiator"}, MIXED)
    game.activate(3, 4)
    assert (game.hand(1), game.discard, game.laid()) == (["nero"], [], {3: "gladiator"}) and 4 not in game.laid(1)
    game.end_turn(1, 2, 3)
    assert not game.legal("lay")


@pytest.mark.parametrize(
    ("layer", "free", "paid"),
    [("architectus", ["forum", "turris"], ["legat", "nero"]), ("senator", ["legat", "nero"], ["forum", "turris"])],
)
def test_architectus_lays_buildings_and_senator_characters_free_over_any_card(layer, free, paid):
    game = turn([1], {1: layer, 2: "onager"}, hand=free + paid)
    game.activate(1)
    assert game.on_offer(PLACINGS) == free
    game.place(free[0], 1)
    game.place(free[1], 2)
    game.play("lay no more")
    assert (game.laid(), game.hand(), game.money) == ({1: free[0], 2: free[1]}, paid, [0, 0])
    assert game.discard == sorted([layer, "onager"])


def test_free_lays_may_stop_early_and_later_lays_are_paid():
    game = turn([1], {1: "senator"}, hand=["legat", "nero"], money=5)
    game.activate(1)
    game.place("nero", 2)
    game.play("lay no more")
    game.lay("legat", 3)
    assert game.money == [0, 0]


@pytest.mark.parametrize(("mover", "own", "other"), [("consiliarius", "legat", "forum"), ("machina", "forum", "legat")])
def test_consiliarius_lays_all_characters_again_and_machina_all_buildings(mover, own, other):
    game = turn([1], {1: mover, 2: own, 3: other, 4: other})
    game.activate(1)
    assert game.laid() == {3: other, 4: other} and len(game.moves) == 6
    game.place_all([(mover, 3)] if game.on_offer(PLACINGS) == [mover] else [(own, 3)])
    assert [disc for *_, disc in game.offered.values()] == [1, 2, 4, 5, 6]
    game.place(*game.on_offer(PLACINGS), 6)
    assert sorted(game.laid().values()) == sorted([mover, own, other])
    assert (game.discard, game.money, game.is_acting) == ([other], [0, 0], True)


def test_a_card_laid_again_can_be_activated_again():
    game = turn([1, 2, 5], {1: "tribunus_plebis", 2: "consiliarius"})
    game.activate(1)
    game.activate(2)
    game.place_all([("tribunus_plebis", 5), ("consiliarius", 1)])
    game.activate(5)
    assert game.vp == [12, 8]


def test_consul_turns_another_unused_die_by_one_within_one_to_six():
    def changes(dice):
        return sorted(map(tuple, turn(dice, {3: "consul"}).choices(3)))

    assert changes([3, 1, 6]) == [(1, 2), (6, 5)]
    assert changes([3, 3]) == [(3, 2), (3, 4)]
    assert changes([3]) == []


def test_consul_may_turn_a_die_twice_and_leaves_it_unused():
    game = turn([3, 3, 4], {3: "consul"})
    game.activate(3, 4, 5)
    game.activate(3, 5, 6)
    game.take_money(6)
    assert game.money == [6, 0]


def test_praetorianus_blocks_discs_for_the_opponents_next_turn_only():
    game = turn([1, 1], {1: "praetorianus"}, {2: "legat", 3: "legat", 4: "tribunus_plebis"}, vp=(15, 15))
    assert game.targets(1) == [1, 2, 3, 4, 5, 6]
    game.activate(1, 2)
    game.activate(1, 3)
    game.end_turn(2, 3, 4)
    assert [disc for disc, _ in game.legal(*ACTIVATIONS).values()] == [4] and "take money with the 2" in game.moves
    assert game.vp[1] == 12
    game.end_turn(1, 2, 3)
    game.end_turn(2, 3, 4)
    assert [disc for disc, _ in game.legal(*ACTIVATIONS).values()] == [2, 3, 4]


def test_a_block_holds_for_a_card_laid_later_and_outlives_the_praetorianus():
    game = turn([1], {1: "praetorianus"}, {1: "legionarius"}, rival_hand=["legat"])
    game.activate(1, 2)
    game.end_turn(1, 2, 5)
    game.activate(1, 1, roll=6)
    game.take_money(5)
    game.lay("legat", 2)
    assert game.laid(0) == {} and game.choices(2) == []


@pytest.mark.parametrize(("works", "gain"), [("true", 7), ("false", 5)])
def test_a_blocked_basilica_still_serves_its_forum(works, gain):
    sets = (f"rulings.blocked_neighbours_work={works}",)
    game = turn([1], {1: "praetorianus"}, {2: "forum", 3: "basilica"}, sets=sets)
    game.activate(1, 3)
    game.end_turn(1, 2, 5)
    game.activate(2, 5, 0)
    assert game.vp[1] == 10 - 4 + gain


def test_scaenicus_copies_any_own_character_afresh_each_time():
    own = {1: "scaenicus", 2: "legat", 3: "tribunus_plebis", 4: "forum", 5: "scaenicus"}
    game = turn([1, 1, 1], own, {**MIXED, 1: "essedum"})
    assert {card for _, card in game.legal(*ACTIVATIONS).values()} == {"legat", "tribunus_plebis"}
    for copy in (2, 3, 3):
        game.activate(1, copy=copy)
    assert game.vp == [14, 8]


def test_scaenicus_attacks_from_its_own_disc():
    game = turn([2], {1: "legionarius", 2: "scaenicus"}, MIXED)
    assert game.targets(2) == [2]


def test_scaenicus_is_discarded_in_place_of_the_sicarius_that_it_copies():
    game = turn([2], {1: "sicarius", 2: "scaenicus"}, MIXED)
    game.activate(2, 4, copy=1)
    assert (game.laid(), game.discard) == ({1: "sicarius"}, ["nero", "scaenicus"])


def test_scaenicus_may_copy_a_blocked_character():
    game = turn([1], {1: "praetorianus"}, {2: "scaenicus", 3: "tribunus_plebis"})
    game.activate(1, 3)
    game.end_turn(1, 2, 3)
    game.activate(2, copy=3)
    assert game.vp[0] == 9


def test_haruspex_takes_any_card_from_the_deck():
    game = turn([1], {1: "haruspex"}, deck=["forum", "nero", "legat"])
    game.activate(1)
    assert game.on_offer() == ["forum", "legat", "nero"]
    game.keep("nero")
    assert (game.hand(), game.deck) == (["nero"], ["forum", "legat"])


def test_haruspex_searches_a_new_deck_if_the_old_one_is_gone():
    game = turn([1], {1: "haruspex"}, deck=[])
    game.activate(1)
    game.keep("nero")
    assert (len(game.deck), game.discard) == (50, [])


def test_aesculapinum_takes_a_character_from_the_discard_pile():
    assert turn([1], {1: "aesculapinum"}, discard=["forum"]).choices(1) == []
    game = turn([1], {1: "aesculapinum"}, discard=["forum", "nero", "legat"])
    game.activate(1)
    assert game.on_offer() == ["legat", "nero"]
    game.keep("nero")
    assert (game.hand(), game.discard) == (["nero"], ["forum", "legat"])
