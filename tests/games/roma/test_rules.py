"""The opening, the turn and the end, with the rulebook's worked examples."""

from collections import Counter

import pytest

from tests.games.roma.arrange import ACTIVATIONS, PLACINGS, Roma, through_the_opening, turn

FIVE = {1: "senator", 2: "senator", 3: "consul", 5: "consul", 6: "turris"}


def test_the_deck_has_32_characters_and_20_buildings_of_25_names():
    rows = Roma().rules.cards
    assert len(rows) == 25
    assert Counter(row.kind for row in rows for _ in range(row.copies)) == {"character": 32, "building": 20}


def test_each_seat_starts_with_ten_points_four_cards_and_no_money():
    game = Roma()
    assert (game.vp, game.money, game.stockpile) == ([10, 10], [0, 0], 16)
    assert [len(game.hand(0)), len(game.hand(1)), len(game.deck), len(game.discard)] == [4, 4, 44, 0]


def test_both_seats_choose_two_cards_to_pass_before_either_gets_any():
    game = Roma()
    first, second = game.hand(0), game.hand(1)
    for name in first[:2]:
        game.play(f"pass {name}")
    assert game.seat == 1 and game.on_offer(["pass_card"]) == sorted(set(second))
    for name in second[:2]:
        game.play(f"pass {name}")
    assert (game.hand(0), game.hand(1)) == (sorted(first[2:] + second[:2]), sorted(second[2:] + first[:2]))


def test_the_starter_and_then_the_other_lay_four_cards_free_on_different_discs():
    game = Roma()
    while game.legal("pass_card"):
        game.play(game.moves[0])
    for seat in (0, 1):
        wanted = dict(zip((6, 1, 4, 3), game.hand(seat), strict=True))
        for free in (6, 5, 4, 3):
            assert game.seat == seat and len(game.moves) == free
            (name,) = game.on_offer(PLACINGS)
            game.place(name, next(disc for disc in wanted if wanted[disc] == name and disc not in game.laid(seat)))
        assert game.laid(seat) == wanted
    assert (game.money, game.seat, game.moves) == ([0, 0], 0, ["pay for empty discs"])


def test_the_starter_pays_two_points_on_the_very_first_turn():
    game = through_the_opening(Roma())
    game.play("pay for empty discs")
    assert (game.vp, game.stockpile) == ([8, 10], 18)


def test_a_full_side_pays_nothing():
    game = turn([1], rival={**FIVE, 4: "forum"})
    game.end_turn(1, 2, 3)
    assert (game.vp, game.dice, game.seat) == ([10, 10], [1, 2, 3], 1)


@pytest.mark.parametrize(("sets", "again"), [((), True), (("rulings.repeat_rerolls=false",), False)])
def test_a_triple_may_be_rolled_again(sets, again):
    game = turn([1], sets=sets)
    game.end_turn()
    game.roll(2, 2, 2)
    assert game.moves == ["keep the roll", "roll again"]
    game.roll(5, 5, 5)
    assert game.dice == [5, 5, 5] and ("roll again" in game.moves) == again


def test_a_triple_may_be_kept():
    game = turn([1])
    game.end_turn(6, 6, 6)
    assert game.dice == [6, 6, 6] and "take money with the 6" in game.moves and "roll again" not in game.moves


def test_a_pair_may_not_be_rolled_again():
    game = turn([1])
    game.end_turn()
    game.roll(2, 2, 3)
    assert "roll again" not in game.moves


def test_a_six_takes_six_sestertii_and_is_then_spent():
    game = turn([6, 2])
    game.take_money(6)
    assert (game.money, game.dice) == ([6, 0], [2]) and "take money with the 6" not in game.moves


def test_a_four_draws_four_cards_of_which_one_is_kept():
    game = turn([4])
    game.draw(4, ["nero", "forum", "forum", "legat"])
    assert game.on_offer() == ["forum", "legat", "nero"] and len(game.moves) == 3
    game.keep("forum")
    assert (game.hand(), game.discard, len(game.deck)) == (["forum"], ["forum", "legat", "nero"], 48)


def test_laying_the_aesculapinum_costs_five_sestertii_and_no_die():
    game = turn([1], hand=["aesculapinum"], money=7)
    game.lay("aesculapinum", 3)
    assert (game.money, game.dice, game.laid(), game.laid(1)) == ([2, 0], [1], {3: "aesculapinum"}, {})


def test_a_card_needs_its_whole_cost_and_can_be_laid_after_the_last_die():
    game = turn([1], hand=["forum"], money=4)
    assert not game.legal("lay")
    game.take_money(1)
    assert len(game.legal("lay")) == 6


def test_a_covered_card_is_discarded_with_no_refund():
    game = turn([1], {2: "centurio"}, hand=["templum"], money=2)
    game.lay("templum", 2)
    assert (game.laid(), game.discard, game.money) == ({2: "templum"}, ["centurio"], [0, 0])


def test_a_card_is_activated_by_its_own_number_once_for_each_such_die():
    game = turn([3, 3, 4], {3: "tribunus_plebis", 5: "tribunus_plebis"})
    assert not game.choices(5)
    game.activate(3)
    game.activate(3)
    assert game.vp == [12, 8] and not game.legal(*ACTIVATIONS)


def test_the_rulebooks_complete_move():
    game = turn([1], {1: "forum", 2: "forum", 3: "forum", 4: "forum"}, FIVE)
    game.end_turn(3, 4, 6)
    assert game.vp == [10, 9]
    game.draw(3, ["legat", "nero", "onager"])
    game.keep("legat")
    game.take_money(6)
    game.lay("legat", 4)
    game.activate(4)
    assert (game.vp, game.money, game.discard, game.dice) == ([10, 11], [0, 1], ["nero", "onager"], [])


def test_the_discards_become_the_deck_in_mid_draw_without_the_cards_being_drawn():
    game = turn([3], deck=["nero"])
    game.draw(3)
    game.keep("nero")
    assert (len(game.deck), len(game.discard)) == (49, 2)


def test_the_deck_is_made_anew_as_soon_as_it_is_empty():
    game = turn([2], deck=["nero", "sicarius"])
    game.draw(2)
    game.keep("nero")
    assert (len(game.deck), game.discard) == (50, ["sicarius"])


def test_with_both_piles_dry_a_seat_draws_what_there_is_and_there_is_no_hand_limit():
    cards = turn([1]).deck
    game = turn([5, 5, 5], hand=cards[2:])
    for left in (2, 1):
        game.draw(5)
        assert len(game.drawn[0]) == left
        game.keep(cards[0])
    assert len(game.hand()) == 52 and not game.legal("take_cards")


def test_a_seat_that_cannot_pay_for_its_empty_discs_loses_at_once():
    game = turn([1], vp=(3, 4))
    game.end_turn()
    assert (game.vp, game.winner, game.ending, game.stockpile) == ([3, 0], 0, "no points left", 33)


@pytest.mark.parametrize(("vp", "winner"), [((15, 19), 0), ((14, 20), None), ((13, 21), 1)])
def test_the_last_payout_is_credited_in_full_and_the_most_points_win(vp, winner):
    game = turn([1, 6, 2], {1: "forum"}, vp=vp)
    game.activate(1, 6, 0)
    assert game.ending and (game.ending, game.stockpile) == ("stockpile empty", 0)
    assert (game.vp, game.winner) == ([vp[0] + 6, vp[1]], winner)


def idle(game):
    turns = 0
    while not game.ending:
        turns += game.moves == ["pay for empty discs"]
        game.play("end the turn" if game.is_acting else game.moves[0])
    return turns


def test_if_nobody_acts_the_starter_loses_by_two_on_the_ninth_turn():
    game = Roma()
    assert (idle(game), game.vp) == (9, [0, 2])


def test_a_game_that_will_not_end_is_capped():
    game = Roma(("amounts.empty_disc=0", "round_cap=7"))
    assert (idle(game), game.ending) == (14, "capped")
