"""Whatever validates can be played, and whatever does not is refused in simlab's own words."""

import random
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import HealthCheck, Phase, given, note, settings
from hypothesis import strategies as st

from simlab.checks import conformance
from simlab.config.layering import layers
from simlab.config.listing import differences
from simlab.engine.setup import set_up
from simlab.errors import BadInput
from simlab.games import find_game, game_names
from simlab.games.minerva.words import parse_effect
from simlab.games.nova_roma.words import parse_goal, parse_stock
from simlab.kit.pieces.shapes import parse_shape
from tests.config.mutants import mutant

seeded = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))


@cache
def shipped(name):
    return find_game(name).config()


@pytest.mark.parametrize("name", game_names())
@settings(seeded, max_examples=10, phases=[Phase.generate])
@given(seed=st.integers(0, 2**32))
def test_any_config_that_validates_plays_to_the_end(name, seed):
    setup = mutant(random.Random(seed), find_game(name), shipped(name), changes=16)
    changes = differences(setup.base, shipped(name))
    note(f"{setup.players} players: {changes}")
    assert changes
    conformance.check_results(setup, games=8)
    conformance.check_results(setup, games=2, strategy="greedy")


VOCABULARIES = [each for name in game_names() for each in find_game(name).vocabularies.values()]
WORDS = [
    "on",
    "or",
    ":",
    ",",
    ";",
    "per",
    "if",
    "max",
    "0",
    "2",
    "100",
    "٣",
    "²",
    "/",
    "->",
    "+",
    "pay",
    "tracks at",
    "",
]
PHRASES = sorted({phrase for each in VOCABULARIES for phrase in (*each.rewards, *each.measures, *each.triggers)})
EFFECTS = st.lists(st.sampled_from(WORDS) | st.sampled_from(PHRASES), max_size=9).map(" ".join)


@settings(seeded, max_examples=300)
@given(EFFECTS | st.text(max_size=40) | st.text("#./ x", max_size=20))
def test_the_effect_parsers_raise_nothing_but_their_own_message(text):
    for parse in (parse_shape, parse_effect, parse_goal, parse_stock, *(each.parse for each in VOCABULARIES)):
        try:
            parse(text)
        except ValueError as error:
            assert str(error).endswith((".", "?"))


@pytest.mark.parametrize("name", [name for name in game_names() if find_game(name).schema.maps])
@settings(seeded, max_examples=40)
@given(data=st.data())
def test_the_map_parsers_raise_nothing_but_their_own_message(name, data):
    game, key = find_game(name), find_game(name).schema.maps[0]
    squares, width = (
        st.sampled_from(sorted({*shipped(name).maps[key].split("\n", 2)[2].split()})),
        data.draw(st.integers(1, 17)),
    )
    grids = st.lists(st.lists(squares, min_size=width, max_size=width).map(" ".join), max_size=18).map("\n".join)
    text = data.draw(grids | grids | st.text(max_size=40) | st.text("F.,~=#CAn*w \n", max_size=60))
    with suppress(BadInput):
        set_up(game, layers.changed(shipped(name), assignments=[f"maps.{key}={text}"]), players=2)


TOKENS = ["name", "cost", "kind", "stand_in", "confirmed", "remove", "cards", "forum", "start", "points", "1", "[", "]"]
FILES = st.lists(st.sampled_from([*TOKENS, *',,;"=.{}\n\n\t ']), max_size=25).map("".join).map(str.encode)


@settings(seeded, max_examples=200)
@given(st.sampled_from(["cards.csv", "game.toml", "cards.xlsx"]), FILES | st.binary(max_size=30), st.booleans())
def test_any_file_is_read_or_refused_with_a_message(tmp_path_factory, name, data, as_folder):
    folder = tmp_path_factory.mktemp("any")
    (folder / name).write_bytes(data)
    with suppress(BadInput):
        layers.changed(shipped("roma"), [folder if as_folder else folder / name], [data.decode("latin-1")])
