"""Changed components play without new code, and mistakes in them are named."""

import pytest

from simlab.checks import conformance
from simlab.engine.records import DEALT, TAKEN
from simlab.engine.table import Conditions
from simlab.errors import BadInput
from simlab.games.nova_roma.table import MOST_DUE
from tests.games.nova_roma.table import Game
from tests.support import play_games, setup_of

OTHER_RULINGS = (
    *("draft.mosaic=true", "draft.followers=true", "rulings.mosaic_draft_snake=true", "rulings.produce_bonus=both"),
    *("rulings.empty_action_triggers=true", "rulings.chariot_from_start=true", "rulings.solo_ship_moves=5"),
)
DOUBLED = (
    *("rounds=10", "start.blocks=40", "start.ships=4", "limits.followers=14", "limits.hand=12", "limits.goods=10"),
    *("estate.rows=wheat wine wood stone horse", "estate.columns=horse stone wheat wine", "tracks.red.chariots=9"),
    *("actions.contract_reach=4 6 8", "tiles.quarry.copies=30", "tracks.blue.tolls=" + "0 1 " * 8),
    *(f"followers.new {k}.effect=on race or sail: 1 card, 1 block per 3 followers" for k in range(40)),
    "tokens.purse.reward=1 race step, 1 sail, 1 free follower, 1 card",
)


@pytest.mark.parametrize(
    ("players", "sets"), [(1, OTHER_RULINGS), (2, OTHER_RULINGS), (4, OTHER_RULINGS), (3, DOUBLED)]
)
def test_the_other_rulings_and_a_box_of_twice_the_size_play_soundly(players, sets):
    setup = setup_of("nova-roma", players, sets)
    conformance.check_results(setup, games=30, strategy="greedy:mistakes=0.2")


def test_the_drafts_can_be_put_in_words_and_leak_nothing():
    setup = setup_of("nova-roma", 3, (*OTHER_RULINGS, "rounds=1"))
    conformance.check_play(setup, games=1)
    conformance.check_no_peeking(setup, games=1)


def test_a_new_follower_does_what_its_text_says():
    game = Game(sets=["followers.banker.effect=on race or trade: 2 coins, 1 influence per 2 horses"])
    game.employ("banker")
    game.hold(horse=5)
    game.begin("race")
    assert game.holds() == {"horse": 5, "coin": 2, "influence": 2}


def test_a_game_with_too_many_rewards_waiting_is_capped():
    game = Game()
    game.aside(lambda rules: [rules.award(0, "any good", 1) for _ in range(MOST_DUE + 1)])
    assert game.ending == "capped"


def test_renaming_and_removing_cards_changes_only_what_they_do():
    renamed = setup_of("nova-roma", 2, ("followers.singer.name=Poet", "tiles.lion.name=Tiger"))
    assert renamed.components.tobytes() == setup_of("nova-roma", 2).components.tobytes()
    conformance.check_results(setup_of("nova-roma", 2, ("followers.baker.remove=true", "tiles.lion.remove=true")), 10)


@pytest.mark.parametrize("name", ["Horse Breeder", "Quarry", "Yellow 2"])
def test_a_granted_card_is_owned_from_the_start_and_a_barred_one_never(name):
    setup = setup_of("nova-roma", 4)
    card = next(each.number for each in setup.game.cards(setup.config) if each.name == name)
    for conditions, field, times in ((Conditions(granted=card), "granted", 1), (Conditions(barred=card), "barred", 0)):
        states = play_games(setup, ["greedy"], 40, conditions=conditions).states
        events = states["log"]["cards"][:, card][states[field][:, :4] == card]
        assert (events[:, TAKEN].clip(max=1) == times).all() and not (times and events[:, DEALT].any())


@pytest.mark.parametrize(
    ("change", "players", "words"),
    [
        ("followers.baker.effect=on trade: 1 wheet", 4, "Unknown reward 'wheet'"),
        ("followers.baker.effect=on trade: 1 vp", 4, "'on end' and 'vp' only go with each other"),
        ("followers.baker.effect=on race: artisan waiver", 4, "a cost to waive"),
        ("strips.green 1.left=many followers", 4, "A goal reads like"),
        ("strips.green 1.left=2 followers pay 1", 4, "can only ask you to pay"),
        ("shipping.cargo 1.cost=6 wine", 4, "Nobody can hold more than 5"),
        ("maps.city=A B Q", 4, "Row 1, column 3"),
        ("maps.city=A B", 4, "Zone C has no squares"),
        ("tokens.purse.copies=1", 4, "the map needs 12"),
        ("emperor.tile 1.cells=a1 a1", 4, "two different cells"),
        ("start.patricians=4", 4, "17 pieces on 16 cells"),
        ("rounds=10", 4, "There are 9 chariots"),
        ("tracks.blue.wheels=9", 4, "is on space 9"),
        ("solo.start_harbor_points=4", 1, "no harbor of 4 points"),
    ],
)
def test_a_mistake_is_named(change, players, words):
    with pytest.raises(BadInput, match=words):
        setup_of("nova-roma", players, (change,))
