"""Played games as rows of the stored tables."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from simlab.engine.records import CARD_EVENTS
from simlab.engine.table import ROUNDS_KEPT, Batch
from simlab.errors import plain
from simlab.runs.plan import Plan


class Named(NamedTuple):
    """A column of text, by the places of its words."""

    names: Sequence[str | None]
    places: Any


Columns = dict[str, Any]


def frames_of(batches: Sequence[dict[str, Columns]]) -> dict[str, pl.DataFrame]:
    """Polars is dear to call, so it is given all the batches at once."""

    def column(parts: list[Any]) -> Any:
        if not isinstance(parts[0], Named):
            return np.concatenate(parts)
        places = np.concatenate([each.places for each in parts], dtype=np.uint32, casting="unsafe")
        return pl.Series(parts[0].names, dtype=pl.String).gather(places)

    return {
        table: pl.DataFrame({name: column([each[table][name] for each in batches]) for name in names})
        for table, names in batches[0].items()
    }


def columns_of(plan: Plan, batch: Batch) -> dict[str, Columns]:
    """A batch lies wholly within the games that have details, or wholly beyond them."""
    tables = {"games": _games(plan, batch), "players": _players(plan, batch)}
    if len(batch.round_scores):
        tables["rounds"] = _rounds(plan, batch)
        if plan.setup.game.cards(plan.setup.config):
            tables["cards"] = _cards(plan, batch)
        if plan.setup.game.dice:
            tables["dice"] = _dice(plan, batch)
    return tables


def _ids(batch: Batch, rows_each: Any) -> dict[str, Any]:
    """`rows_each` is how many rows a game has: one number for all, or one for each."""
    return {"game_id": batch.game_ids.repeat(rows_each), "deal_id": batch.matches["deal"].repeat(rows_each)}


def _by_seat(values: Any, players: int, dtype: Any = np.int32) -> Any:
    """A row for each game and seat. NumPy copies a few long runs far quicker than many short ones."""
    return np.stack([values[:, seat] for seat in range(players)], axis=1, dtype=dtype).ravel()


def _games(plan: Plan, batch: Batch) -> Columns:
    columns = {
        **_ids(batch, 1),
        "rounds": batch.states["round_number"].astype(np.int32),
        "decisions": batch.matches["decisions"].astype(np.int32),
        "end": Named(["capped", *plan.setup.game.endings], batch.states["end"].copy()),
    }
    if plan.setup.sides == 1:
        columns["bot_score"] = batch.matches["scores"]["bot"].astype(np.int32)
        for index, source in enumerate(plan.setup.game.bot_sources):
            columns[f"bot_score_{plain(source)}"] = batch.matches["scores"]["bot_points"][:, index].astype(np.int32)
    return columns


def _players(plan: Plan, batch: Batch) -> Columns:
    game, players, matches = plan.setup.game, plan.setup.players, batch.matches
    seats, characters = np.tile(np.arange(players, dtype=np.int32), len(matches)), plan.setup.characters
    points = {
        f"score_{plain(source)}": _by_seat(matches["scores"]["points"][..., index], players)
        for index, source in enumerate(game.score_sources)
    }
    counters = batch.states["log"]["counters"]
    columns = {
        **_ids(batch, players),
        "seat": seats + 1,
        "character": Named(characters or [None], _by_seat(batch.states["character"], players) * bool(characters)),
        "strategy": Named([strategy.name for strategy in plan.strategies], _by_seat(matches["strategy"], players)),
        "score": sum(points.values()),
        "tiebreak": _by_seat(matches["scores"]["tiebreak"], players),
        "rank": _by_seat(matches["rank"], players),
        "win": _by_seat(matches["win"], players, np.float64),
        **points,
        **{counter: _by_seat(counters[..., index], players) for index, counter in enumerate(game.counters)},
    }
    if 1 < plan.setup.sides < players:
        columns["team"] = seats % plan.setup.sides + 1
    if plan.conditions.treats:
        columns["treated"] = plan.deals.treated_seats(batch.game_ids, plan.conditions.treats).repeat(players) == seats
    return columns


def _rounds(plan: Plan, batch: Batch) -> Columns:
    """The solo opponent has the seat after the last."""
    seats, played = plan.setup.players + (plan.setup.sides == 1), np.minimum(batch.states["round_number"], ROUNDS_KEPT)
    rows, rounds = np.nonzero(np.arange(played.max()) < played[:, None])
    return {
        **_ids(batch, played * seats),
        "round": (rounds.astype(np.int32) + 1).repeat(seats),
        "seat": np.tile(np.arange(1, seats + 1, dtype=np.int32), len(rows)),
        "score": _by_seat(batch.round_scores[rows, rounds], seats),
    }


def _cards(plan: Plan, batch: Batch) -> Columns:
    """A row for each card and seat with any event. Their four counts are searched and moved as one number."""
    cards, players = plan.setup.game.cards(plan.setup.config), plan.setup.players
    logged = batch.states["log"]["cards"].view(np.int64)[..., :players, 0]
    cells = logged.take([card.number for card in cards], axis=1)
    eventful = cells != 0
    counts = cells[eventful].view(np.int16).reshape(-1, len(CARD_EVENTS))
    which, seats = (np.broadcast_to(each, cells.shape)[eventful] for each in np.indices(cells.shape[1:], np.int32))
    return {
        **_ids(batch, eventful.sum(axis=(1, 2))),
        "seat": seats + 1,
        "kind": Named([card.kind for card in cards], which),
        "card": Named([card.name for card in cards], which),
        **{event: counts[:, index].astype(np.int32) for index, event in enumerate(CARD_EVENTS)},
        "win": np.broadcast_to(batch.matches["win"][:, None, :players], cells.shape)[eventful],
    }


def _dice(plan: Plan, batch: Batch) -> Columns:
    assert plan.setup.game.dice
    dice = plan.setup.game.dice(plan.setup.config, plan.setup.players)
    faces = [(die.name, face) for die in dice.dice for face in die.faces]
    events = batch.states["log"]["dice"][:, [face.number for _, face in faces]]
    which = np.tile(np.arange(len(faces)), len(events))
    names = ("rolled", *dice.fates, *(f"for {use}" for use in dice.uses))
    return {
        **_ids(batch, len(faces)),
        "die": Named([die for die, _ in faces], which),
        "face": Named([face.name for _, face in faces], which),
        **{plain(name): events[..., index].ravel().astype(np.int32) for index, name in enumerate(names)},
    }
