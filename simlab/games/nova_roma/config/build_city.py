"""The city in the components: zones from a grid of text, reward sites, and the buildings' shapes."""

import itertools
import re

from simlab.games.nova_roma.config import declare, vocabulary
from simlab.games.nova_roma.names import ZONES
from simlab.games.nova_roma.state import MAX_BLOCKS, MAX_DECK, MAX_SITES, SINGLE_BLOCK, Components
from simlab.kit import MAPS, Config, shapes, store_effect, store_squares
from simlab.kit.shapes import ROW

OFF_MAP, SITE, LARGE_SITE, NEUTRAL = ".*+n"
KEY = f"{MAPS}.city"


def parse_city(config: Config) -> dict[int, str]:
    """Each square in a zone as it was typed: the zone's letter, then perhaps a mark."""
    try:
        rows = shapes.parse_grid(config.maps["city"])
    except ValueError as error:
        raise config.problem(KEY, str(error)) from None
    squares = {r * ROW + c: mark for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != OFF_MAP}
    for square, mark in squares.items():
        if not re.fullmatch(r"[ABC][*+n]?", mark):
            where = f"Row {square // ROW + 1}, column {square % ROW + 1}"
            raise config.problem(
                KEY, f"{where}: {mark[:20]!r} is no square. Write . or A, B or C, then perhaps * + or n."
            )
    if missing := set(ZONES) - {mark[0] for mark in squares.values()}:
        raise config.problem(KEY, f"Zone {min(missing)} has no squares. Draw some.")
    return squares


def _add_sites(
    config: Config, components: Components, squares: dict[int, str], sites: list[int], free: set[int]
) -> None:
    tokens = declare.copies(config, "tokens")
    if len(sites) > MAX_SITES:
        raise config.problem(KEY, f"The map has {len(sites)} reward sites. Keep them to {MAX_SITES}.")
    if not len(sites) <= len(tokens) <= MAX_DECK:
        raise config.problem("tokens", f"The copies add up to {len(tokens)}; the map needs {len(sites)} to {MAX_DECK}.")
    components.sites, components.reward_tokens = len(sites), len(tokens)
    for effect, row in zip(components.token_reward, tokens, strict=False):
        store_effect(effect, vocabulary.REWARD.parse(row.reward))
    for site, at in enumerate(sites):
        components.site_square[site] = at
        for down, across in itertools.product((-1, 0, 1), repeat=2):
            if (square := at + down * ROW + across) in free and squares[square][0] == squares[at][0]:
                components.sites_near[square] |= 1 << site
                components.surroundings[site] += 1


def add_city(config: Config, components: Components, players: int) -> None:
    squares, few, scoring = parse_city(config), players <= 2, config.settings.scoring
    sites = [at for at, mark in squares.items() if mark[1:] == SITE or (mark[1:] == LARGE_SITE and not few)]
    neutral = [at for at, mark in squares.items() if mark[1:] == NEUTRAL and few]
    if len(neutral) > MAX_BLOCKS:
        raise config.problem(KEY, f"The map has {len(neutral)} neutral blocks. Keep them to {MAX_BLOCKS}.")
    store_squares(components.neutral_squares, sum(1 << at for at in neutral))
    components.zone_points = scoring.zone_a, scoring.zone_b, scoring.zone_c
    for zone, letter in enumerate(ZONES):
        inside = {at for at, mark in squares.items() if mark[0] == letter}
        store_squares(components.zone[zone], sum(1 << at for at in inside - set(sites)))
        components.neutral_blocks[zone] = len(inside & set(neutral))
    _add_sites(config, components, squares, sites, set(squares) - {*sites, *neutral})


def add_shapes(config: Config, components: Components) -> None:
    drawings = {number: row.shape for number, row in enumerate(config.tables["buildings"])} | {SINGLE_BLOCK: "#"}
    for number, drawing in drawings.items():
        shape, turned = components.outline[number], shapes.orientations(shapes.parse_shape(drawing))
        shape.squares, shape.orientations = len(turned[0]), len(turned)
        shape.offset[: len(turned), : len(turned[0])] = [shapes.offsets(each) for each in turned]
