"""A value is a stand-in, confirmed or edited, and only the user's word confirms one."""

import pytest

from simlab.config.layering import layers
from simlab.config.listing import listing
from simlab.games import find_game, game_names

ROME = find_game("rome-and-roll")
SHIPPED = ROME.config()
COST, SHAPE, PRINTED = "blueprints.villa.cost", "blueprints.villa.shape", "actions.trade_coins"
STAND_IN, EDITED_STAND_IN = ("stand-in", True), ("edited", True)
CONFIRMED, EDITED = ("confirmed", False), ("edited", False)


def sources(config):
    return {each["key"]: (each["source"], each["stand_in"]) for each in listing(config, SHIPPED)}


@pytest.mark.parametrize(
    ("name", "text", "sets", "expected"),
    [
        ("a.toml", "", [], {COST: STAND_IN, PRINTED: CONFIRMED}),
        ("a.toml", "", [f"{COST}=9 wood", f"{PRINTED}=9"], {COST: EDITED_STAND_IN, PRINTED: EDITED}),
        ("a.toml", "", ["blueprints.villa.name=Manor"], {"blueprints.manor.cost": EDITED_STAND_IN}),
        ("a.toml", 'confirmed = ["Blueprints"]', [], {SHAPE: CONFIRMED, "dice.red.1.icons": STAND_IN}),
        ("a.toml", f'confirmed = ["{PRINTED}"]\n{PRINTED} = 9', [], {PRINTED: CONFIRMED}),
        ("a.toml", 'confirmed = ["blueprints.villa"]', [f"{COST}=9 wood"], {COST: EDITED, SHAPE: CONFIRMED}),
        ("a.toml", f'stand_in = ["{PRINTED}"]\n{COST} = "9 wood"', [], {PRINTED: STAND_IN, COST: EDITED_STAND_IN}),
        ("blueprints.csv", "name,cost\nVilla,9 wood", [], {COST: EDITED_STAND_IN}),
        ("blueprints.csv", "name,cost,stand_in\nVilla,9 wood,", [], {COST: CONFIRMED, SHAPE: STAND_IN}),
        ("blueprints.csv", "name,cost,shape,stand_in\nVilla,9 wood,,", [], {COST: CONFIRMED, SHAPE: STAND_IN}),
        ("nero.csv", "name,points,stand_in\nfifth,1,all", [], {"nero.fifth.points": EDITED_STAND_IN}),
    ],
)
def test_the_source_of_a_value(tmp_path, name, text, sets, expected):
    (tmp_path / name).write_text(text)
    config = ROME.config([tmp_path / name], sets)
    for each in (config, layers.restore(ROME.schema, config.stored())):
        assert {key: sources(each)[key] for key in expected} == expected


def test_a_later_change_is_not_confirmed_even_if_it_brings_back_the_invented_value(tmp_path):
    (tmp_path / "a.toml").write_text('confirmed = ["nero"]\nnero.first.points = 12')
    confirmed = ROME.config([tmp_path / "a.toml"])
    assert sources(layers.changed(confirmed, assignments=["nero.first.points=9"]))["nero.first.points"] == EDITED


@pytest.mark.parametrize("name", game_names())
def test_show_gives_every_key_a_range_and_a_meaning(simlab, name):
    shown = simlab(f"show {name} --json").json
    assert [each["key"] for each in shown["keys"] if not (each["range"] and each["meaning"])] == []
    for columns, words in shown["effects"].items():
        assert words["examples"] or words["note"], columns


def test_show_words_a_range_and_prints_a_map_whole(simlab):
    ranges = {each["key"]: each["range"] for each in simlab("show nova-roma --json").json["keys"]}
    assert ranges["start.coins"] == "a list of 4, each 0 to 20"
    assert ranges["rulings.produce_bonus"] == "line, both"
    assert ranges["levels.easy.target"] == "0 to 1"
    assert find_game("nova-roma").config().maps["city"] in simlab("show nova-roma").out


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("roma", "cards.nero.power"),
        ("minerva", "tiles.wheat_field.effect"),
        ("nova-roma", "strips.green_1.left"),
        ("rome-and-roll", "advisors.cassian.basic"),
        ("ave-roma", "patrons.crassus.modifier"),
    ],
)
def test_an_unmodelled_effect_is_accepted_and_named(simlab, name, key):
    assert simlab(f"check {name} --json --set", f"{key}=Unmodelled: swap two, then 3 more").json["unmodelled"] == [key]


def test_a_report_names_an_unmodelled_effect(simlab, tmp_path):
    outcome = simlab("run roma -n 20 -j 1 -s random -o out --set cards.nero.power=unmodelled")
    assert "cards.nero.power" in outcome.out
    assert "cards.nero.power" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
