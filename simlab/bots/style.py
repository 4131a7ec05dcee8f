"""A style: a TOML file whose `[bias]` says how many more points some things are worth to a bot, early and late."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from simlab.bots.layout import inputs_of, numbers_at
from simlab.bots.loading import shipped
from simlab.bots.reader import BYTES, KINDS
from simlab.compiler.kernel import kernel
from simlab.compiler.lanes import word_at
from simlab.compiler.pointers import copy_bytes, place_of
from simlab.config.reading.files import read_toml
from simlab.engine.records import (
    F64,
    FLAG,
    I64,
    MAX_SCORE_SOURCES,
    TAKEN,
    USED,
    AnyState,
    Rules,
    Scores,
    array,
    record,
    spaced_record,
)
from simlab.engine.setup import Setup
from simlab.errors import BadInput, match, plain, suggest
from simlab.notices import notify

MAX_BIASES = 256
SOURCE, KIND, TALLY = range(3)
BIAS = record(what=I64, at=I64, seat_step=I64, spare=I64, early=F64, late=F64)
"""`at` is a source of points, a kind of move, or where the first seat's tally is in the log."""
STYLE = spaced_record(
    biased=FLAG,
    biases=I64,
    rounds=F64,  # of a usual game
    point=F64,  # what one is worth to the planner
    late=F64,
    kind=array(F64, KINDS),
    source=array(F64, MAX_SCORE_SOURCES),
    bias=array(BIAS, MAX_BIASES),
    empty=BYTES,  # has a log in which nothing has happened
)
Style = Annotated[Any, STYLE]
Target = tuple[int, int, int, int]


@kernel
def at_stage(style: Style, state: AnyState) -> None:
    """Blend the biases for this stage of the game, so that all of a decision's lines meet the same ones."""
    style.late = min((state.round_number - 1) / max(style.rounds - 1, 1.0), 1.0)
    for index in range(style.biases):
        bias = style.bias[index]
        if bias.what == SOURCE:
            style.source[bias.at] = bias.early + style.late * (bias.late - bias.early)
        elif bias.what == KIND:
            style.kind[bias.at] = bias.early + style.late * (bias.late - bias.early)


@kernel
def start_line(style: Style, rules: Rules, world: AnyState) -> None:
    log = rules.live_bytes
    copy_bytes(place_of(world) + log, place_of(style.empty) + log, rules.state_bytes - log)


@kernel
def liking(style: Style, world: AnyState, scores: Scores, seat: int) -> float:
    """In points, of all but the kinds of move."""
    liked = 0.0
    for index in range(style.biases):
        bias = style.bias[index]
        if bias.what == SOURCE:
            liked += style.source[bias.at] * scores.points[seat, bias.at]
        elif bias.what == TALLY:
            tally = word_at(world, bias.at + seat * bias.seat_step) << bias.spare >> bias.spare
            liked += tally * (bias.early + style.late * (bias.late - bias.early))
    return liked


def load_style(style: Any, name: str, setup: Setup) -> tuple[Path, ...]:
    """`name` is a TOML file, a shipped style's name, or empty. Returns the files that it read."""
    if not name:
        return ()
    styles = {each: path for each, path in shipped(setup.game).items() if path.suffix == ".toml"}
    paths = [Path(name) if name.lower().endswith(".toml") else styles[match(name, styles, "style")]]
    found: dict[Target, Any] = {}
    for path in paths:
        tables = _tables_in(path)
        if "base" in tables:
            if (path.parent / tables["base"]).resolve() in map(Path.resolve, paths):
                raise BadInput(f"{path} is its own base. Name another, or none.")
            paths.append(path.parent / tables["base"])
        for target, pair in _biases(tables, path, setup):
            found[target] = found.get(target, 0) + pair
    if len(found) > MAX_BIASES:
        raise BadInput(f"{paths[0]} has too many biases. Keep to {MAX_BIASES // 2}.")
    set_biases(style, found, setup)
    return tuple(paths)


def set_biases(style: Any, found: Mapping[Target, Any], setup: Setup) -> None:
    """Each target has its points, early and late."""
    style["biased"], style["biases"] = bool(found), len(found)
    for index, (target, pair) in enumerate(found.items()):
        style["bias"][index] = (*target, *pair)
    state, empty = setup.game.state, style["empty"]["byte"]
    for flag in {"kept", "begun"} & set(state["log"].names or ()):  # a rulebook logs only when told to
        empty[numbers_at(state, f"log.{flag}").offsets] = True


def _tables_in(path: Path) -> dict[str, Any]:
    allowed = ("base", "bias", "fitted", "search", "weights")
    tables = {match(key, allowed, f"entry in {path}:"): value for key, value in read_toml(path).items()}
    if wrong := [key for key, value in tables.items() if not isinstance(value, str if key == "base" else dict)]:
        raise BadInput(f"{path}: base must be a file's name and the rest [tables], which {wrong[0]} is not.")
    if tables.keys() & {"weights", "search"}:
        notify(f"{path} has weights for the bots of simlab 0.2.0. Today's bots, trained for this config, play for it.")
    return tables


def _biases(tables: dict[str, Any], path: Path, setup: Setup) -> Iterator[tuple[Target, Any]]:
    """A key that is not known is left out, unless none is: a style may name what only an older simlab had."""
    table, targets, unknown = tables.get("bias", {}), _targets(setup), []
    for key, given in table.items():
        pair = given if isinstance(given, list) else [given, given]
        if len(pair) != 2 or not all(type(each) in (int, float) and math.isfinite(each) for each in pair):
            raise BadInput(f"{path}: {key} must be a number, or a pair [early, late], not {given!r}.")
        by_a_word = [name for name in targets if plain(key) in name.split("_")]
        if name := plain(key) if plain(key) in targets else by_a_word[0] if len(by_a_word) == 1 else None:
            yield from ((target, np.array(pair, float)) for target in targets[name])
        else:
            unknown.append(
                f"{path}: {key} is no source of points, counter, kind of move or card. {suggest(key, targets)}"
            )
    if unknown and len(unknown) == len(table) and "weights" not in tables:
        raise BadInput(unknown[0])
    for fault in unknown:
        notify(f"{fault} It is left out.")


def _targets(setup: Setup) -> dict[str, list[Target]]:
    """Of two things with one name, a source of points comes first, then a counter, a kind of move and a card."""
    game = setup.game
    cards, counters = (numbers_at(game.state, f"log.{name}") for name in ("cards", "counters"))

    def tally(by_seat: Any, kind: np.dtype) -> Target:
        return TALLY, int(by_seat[0]), int(by_seat[min(len(by_seat), 2) - 1] - by_seat[0]), 64 - 8 * kind.itemsize

    found = {
        card.name: [tally(cards.offsets[card.number, :, event], cards.kind) for event in (TAKEN, USED)]
        for card in game.cards(setup.config)
    }
    found = {plain(name): each for name, each in found.items()}
    found |= {plain(name): [(KIND, kind % KINDS, 0, 0)] for name, kind in inputs_of(setup).kinds.items()}
    found |= {plain(name): [tally(counters.offsets[:, at], counters.kind)] for at, name in enumerate(game.counters)}
    return found | {plain(name): [(SOURCE, at, 0, 0)] for at, name in enumerate(game.score_sources)}
