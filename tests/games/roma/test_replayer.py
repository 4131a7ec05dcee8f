"""The replayer of cases must fail when it should, and know the parts of the format that a given file may not use."""

import pytest

from tests.games.roma.replayer import Refused, replay

SIX = ["nero", "sicarius", "mercator", "turris", "legat", "consul"]


def case(do, unused, discs=(), rival=(), top=(), vp=10, **expect):
    players = [
        {"vp": points, "money": 4, "hand": [], "discs": [*cards, *[None] * 6][:6]}
        for points, cards in ((10, discs), (vp, rival))
    ]
    given = {"to_move": 0, "dice": unused, "players": players, "deck": list(top), "discard": []}
    return {"given": given, "do": do, "expect": expect}


def activate(disc, **fields):
    return {"move": "activate", "disc": disc, **fields}


def test_the_listed_cards_are_drawn_from_the_top_down():
    do = [{"move": "take_cards", "die": 6, "keep": "nero"}, {"move": "take_cards", "die": 1, "keep": "onager"}]
    replay(case(do, [6, 1], top=[*SIX, "onager", "forum"], discard=SIX[1:], deck_size=45))


def test_a_card_from_beneath_the_listed_ones_can_be_kept():
    do = [{"move": "take_cards", "die": 2, "keep": "nero"}]
    replay(case(do, [2], top=["legat"], discard=["legat"], players=[{"hand": ["nero"]}, {}]))


ILLEGAL = [
    {"move": "lay", "card": "forum", "disc": 1},
    {"move": "take_money", "die": 6},
    {"move": "take_cards", "die": 2, "keep": "mercator"},
    activate(1, place=[{"card": "machina", "disc": 4}]),
    activate(1, place=[{"card": "machina", "disc": 4}, {"card": "forum", "disc": 4}]),
    activate(2),
    activate(2, with_die=1, templum_die=3),
    activate(3, battle_die=1, with_die=2),
    activate(3, battle_die=6, target=1),
    activate(4),
    activate(7),
]


@pytest.mark.parametrize("move", ILLEGAL)
def test_an_illegal_move_is_refused_and_changes_nothing(move):
    own, rival = ["machina", "forum", "legionarius", None, None, None], ["senator", None, "velites"]
    unchanged = {"dice": [1, 2, 3], "players": [{"discs": own, "vp": 10}, {}], "discard": [], "deck": SIX}
    replay(case([{**move, "illegal": True}], [1, 2, 3], own, rival, SIX, **unchanged))
    with pytest.raises(Refused):
        replay(case([move], [1, 2, 3], own, rival, SIX))


def test_a_legal_move_marked_illegal_fails_the_case():
    with pytest.raises(AssertionError, match="was allowed"):
        replay(case([{"move": "take_money", "die": 1, "illegal": True}], [1]))


@pytest.mark.parametrize(
    "expect",
    [{"stockpile": 15}, {"dice": [1]}, {"game_over": True}, {"winner": 0}, {"players": [{}, {"money": 5}]}],
)
def test_a_wrong_expectation_fails_the_case(expect):
    with pytest.raises(AssertionError):
        replay(case([{"move": "take_money", "die": 1}], [1], **expect))
    with pytest.raises(AssertionError):
        replay(case([{"move": "take_money", "die": 1, "expect": expect}], [1]))


def test_nothing_is_legal_once_the_upkeep_has_ended_the_game():
    do = [{"move": "end_turn"}, {"move": "take_money", "die": 1, "illegal": True}, activate(1, illegal=True)]
    replay(case(do, [1], vp=2, game_over=True, winner=0, to_move=1, stockpile=26))


def test_dice_that_were_not_spent_when_the_game_ended_are_still_there():
    replay(case([activate(1)], [1, 4, 5], ["tribunus_plebis"], vp=1, game_over=True, dice=[4, 5], to_move=0))
