"""A designer's changes, good and bad, and experiments' bans and grants."""

import contextlib
import itertools
import random

import pytest

from simlab.checks import conformance
from simlab.engine.records import TAKEN, USED
from simlab.engine.setup import set_up
from simlab.engine.table import Conditions
from simlab.errors import BadInput
from simlab.games import find_game
from simlab.games.ave_roma.words import LOCATIONS, MODIFIER, RESOURCES, STORED, check_modifier
from tests.games.ave_roma.arrange import ADVANCED, DECKS, Ave, names
from tests.support import play_games, setup_of

GAME = find_game("ave-roma")
OTHER_RULINGS = tuple(f"rulings.{name}={not value}" for name, value in GAME.config().settings.rulings)


@pytest.mark.parametrize(
    ("assignment", "words"),
    [
        ("buildings.forge_1.cost=2 bricks", "Unknown reward"),
        ("buildings.forge_1.set=Temple", "2 cards at most"),
        ("patrons.cato.modifier=on quaestor: no fee", "works only on aedilis"),
        ("patrons.cato.end_bonus=1 influence per wine", "Only points"),
        ("patrons.cato.end_bonus=9 repeats", "repeats in all"),
        ("colosseum.1.toll=4 surplus", "at most"),
        ("training.price=[0,1]", "one price for each slot"),
        ("decks.most=3", "6 cards or more"),
        ("start.surplus=8", "cannot store"),
    ],
)
def test_a_bad_value_is_refused_with_its_remedy(assignment, words):
    with pytest.raises(BadInput, match=words):
        set_up(GAME, GAME.config(assignments=[assignment]))


@pytest.mark.parametrize(
    ("players", "sets"), [(2, ADVANCED), (5, ADVANCED), (2, OTHER_RULINGS), (3, ADVANCED + OTHER_RULINGS)]
)
def test_the_advanced_game_and_the_other_rulings_play_soundly(players, sets):
    setup = setup_of("ave-roma", players, sets)
    if players == 3:
        conformance.check_play(setup, 1, "greedy:mistakes=0.3")
    conformance.check_results(setup, 60, "greedy:mistakes=0.3")


def test_a_modifiers_resource_finds_the_room_that_the_price_made():
    game = Ave(sets=("patrons.cato.modifier=on aedificator: 1 wine",), wheat=1, wine=3, denarii=2).patron("Cato")
    assert game.buy("Taberna 1").goods == {"wine": 3} and game.seat == 1


def test_a_step_waits_while_the_patron_that_it_would_activate_is_needed_for_the_fee():
    game = Ave(sets=(*ADVANCED, "patrons.cato.modifier=on aedilis: 1 step"), stone=1).patron("Cato").own("Livia")
    game.me.colosseum_space = 1
    assert not game.area(1, slid=True).go("Aedilis", 1).can("take a free step in the Colosseum")
    game.spend("Livia")
    game.play("take the extra action")
    assert game.settle().can("take a free step in the Colosseum")


@pytest.mark.parametrize("seed", range(6))
def test_any_modifiers_at_any_locations_play_soundly(seed):
    chance, sets = random.Random(seed), [f"advanced={seed % 3 > 0}", "decks.all_cards=true", "actions.area_fee=5"]
    rewards = MODIFIER.vocabulary.rewards
    for row in GAME.config().tables["patrons"]:
        modifier = None
        while modifier is None:
            text = f"on {chance.choice(LOCATIONS)}: {chance.randint(1, 2)} {chance.choice([*rewards])}"
            with contextlib.suppress(ValueError):
                check_modifier(text)
                modifier = text
        sets += [f"patrons.{row.name}.cost=1 denarius", f"patrons.{row.name}.modifier={text}"]
    conformance.check_results(set_up(GAME, GAME.config(assignments=sets), 2 + seed % 4), 200)


def copy_tables(folder, rewrite):
    for table in (f"{kind}s" for kind in DECKS):
        header, *rows = (GAME.config_folder / f"{table}.csv").read_text().splitlines()
        (folder / f"{table}.csv").write_text("\n".join([header, *rewrite(rows)]))
    return set_up(GAME, GAME.config([folder]))


def test_renamed_cards_play_the_same_games(tmp_path):
    renamed = copy_tables(tmp_path, lambda rows: [f"New {row}" for row in rows])
    played = [play_games(setup, ["greedy"], 10).states.tobytes() for setup in (renamed, setup_of("ave-roma"))]
    assert played[0] == played[1]


def test_decks_of_twice_the_size_make_a_longer_game(tmp_path):
    def doubled(rows):
        cells = [row.split(",") for row in rows]
        in_sets = rows[0].startswith(("Colosseum", "Hannibal"))
        return rows + [",".join([f"New {a}", b, c, f"New {d}" if in_sets else d, *rest]) for a, b, c, d, *rest in cells]

    setup = copy_tables(tmp_path, doubled)
    conformance.check_results(setup, 20, "greedy")
    assert play_games(setup, ["greedy"], 20).states["round_number"].min() >= 9


def test_a_price_can_be_met_exactly_when_some_way_of_paying_exists():
    """Against trying every choice of resources, with and without the patrons that change a building's price."""
    payers = {each: [each] for each in RESOURCES} | {"any resource": [*RESOURCES], "black resource": ["wood", "stone"]}
    payers |= {"green resource": ["livestock", "wheat"], "red resource": ["ore", "wine"]}
    chance = random.Random(1)
    for patrons in ((), ("Vitruvius",), ("Frontinus",), ("Vitruvius", "Frontinus")):
        game = Ave().patron(*patrons)
        for _ in range(150):
            cost, stock = chance.choices([*payers], k=4), {good: chance.choice([0, 0, 1, 1, 2]) for good in STORED}
            game.stock(**stock)
            ways = [payers[kind] + ["surplus"] * ("Frontinus" in patrons) + ["discount"] for kind in cost]
            limits = stock | {"discount": "Vitruvius" in patrons}
            possible = any(all(way.count(good) <= limits[good] for good in way) for way in itertools.product(*ways))
            bill = game.rules.bill_for(game.costing(",".join(cost)), "aedificator", game.me.active_patrons)
            assert bill.is_within(game.rules.purse) == possible, (patrons, cost, stock)


@pytest.mark.parametrize("name", ["Taberna 1", "Hannibal 1", "Cato", "Sicilia", "Quaestor", "Training"])
def test_a_barred_card_is_never_taken_and_a_granted_one_is_held_from_the_start(name):
    setup = setup_of("ave-roma")
    card = next(card for card in GAME.cards(setup.config) if card.name == name)
    states = play_games(setup, ["random"], 200, conditions=Conditions(barred=card.number)).states
    events, barred = states["log"]["cards"][:, card.number], states["barred"][:, :5] == card.number
    assert not events[barred][:, TAKEN].any() and events[~barred][:, TAKEN].any()
    if card.grantable:
        assert names(getattr(Ave(granted={1: name}).rules.sheet[1], f"{card.kind}s").owned) == {name}
    else:
        assert not events[barred][:, USED].any()
