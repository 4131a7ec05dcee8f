"""Played games as rows of the stored tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from simlab.engine.records import CARD_EVENTS
from simlab.engine.table import Batch
from simlab.errors import plain
from simlab.runs.plan import Plan


def tables_of(plan: Plan, batch: Batch) -> dict[str, pl.DataFrame]:
    """A batch lies wholly within the games that have details, or wholly beyond them."""
    tables = {"games": _games(plan, batch), "players": _players(plan, batch)}
    if len(batch.round_scores):
        tables["rounds"] = _rounds(plan, batch)
        if plan.setup.game.cards(plan.setup.config):
            tables["cards"] = _cards(plan, batch)
        if plan.setup.game.dice:
            tables["dice"] = _dice(plan, batch)
    return tables


def _named(names: Sequence[str], numbers: Any) -> pl.Series:
    return pl.Series(names, dtype=pl.String).gather(np.ravel(numbers).astype(np.uint32))


def _ids(batch: Batch, rows: Any) -> dict[str, Any]:
    return {"game_id": batch.game_ids[rows], "deal_id": batch.matches["deal"][rows]}


def _games(plan: Plan, batch: Batch) -> pl.DataFrame:
    columns = {
        **_ids(batch, np.arange(len(batch.game_ids))),
        "rounds": batch.states["round_number"].astype(np.int32),
        "decisions": batch.matches["decisions"].astype(np.int32),
        "end": _named(["capped", *plan.setup.game.endings], batch.states["end"]),
    }
    if plan.setup.players == 1:
        columns["bot_score"] = batch.matches["scores"]["bot"].astype(np.int32)
    return pl.DataFrame(columns)


def _players(plan: Plan, batch: Batch) -> pl.DataFrame:
    game, players, matches = plan.setup.game, plan.setup.players, batch.matches
    rows, seats = np.divmod(np.arange(len(matches) * players), players)
    points = matches["scores"]["points"][:, :players, : len(game.score_sources)].reshape(len(rows), -1)
    counters = batch.states["log"]["counters"][:, :players].reshape(len(rows), -1)
    characters = plan.setup.characters
    columns = {
        **_ids(batch, rows),
        "seat": (seats + 1).astype(np.int32),
        "character": _named(characters, batch.states["character"][:, :players])
        if characters
        else pl.repeat(None, len(rows), dtype=pl.String, eager=True),
        "strategy": _named([strategy.name for strategy in plan.strategies], matches["strategy"][:, :players]),
        "score": points.sum(axis=1, dtype=np.int32),
        "tiebreak": matches["scores"]["tiebreak"][:, :players].ravel(),
        "rank": matches["rank"][:, :players].ravel().astype(np.int32),
        "win": matches["win"][:, :players].ravel(),
        **{f"score_{plain(source)}": points[:, index].copy() for index, source in enumerate(game.score_sources)},
        **{counter: counters[:, index].copy() for index, counter in enumerate(game.counters)},
    }
    if plan.terms.treats:
        columns["treated"] = plan.deals.treated_seats(batch.game_ids)[rows] == seats
    return pl.DataFrame(columns)


def _rounds(plan: Plan, batch: Batch) -> pl.DataFrame:
    """The solo opponent is seat 2."""
    scores = batch.round_scores[:, : batch.states["round_number"].max(), : max(plan.setup.players, 2)]
    played = np.arange(scores.shape[1]) < batch.states["round_number"][:, None]
    rows, rounds, seats = np.nonzero(np.broadcast_to(played[..., None], scores.shape))
    numbers = {"round": rounds + 1, "seat": seats + 1, "score": scores[rows, rounds, seats]}
    return pl.DataFrame({**_ids(batch, rows), **{name: column.astype(np.int32) for name, column in numbers.items()}})


def _cards(plan: Plan, batch: Batch) -> pl.DataFrame:
    cards = plan.setup.game.cards(plan.setup.config)
    events = batch.states["log"]["cards"][:, [card.number for card in cards], : plan.setup.players]
    rows, which, seats = np.nonzero(events.any(axis=3))
    counts = events[rows, which, seats].astype(np.int32)
    return pl.DataFrame(
        {
            **_ids(batch, rows),
            "seat": (seats + 1).astype(np.int32),
            "kind": _named([card.kind for card in cards], which),
            "card": _named([card.name for card in cards], which),
            **{event: counts[:, index].copy() for index, event in enumerate(CARD_EVENTS)},
            "win": batch.matches["win"][rows, seats],
        }
    )


def _dice(plan: Plan, batch: Batch) -> pl.DataFrame:
    assert plan.setup.game.dice
    dice = plan.setup.game.dice(plan.setup.config, plan.setup.players)
    faces = [(die.name, face) for die in dice.dice for face in die.faces]
    events = batch.states["log"]["dice"][:, [face.number for _, face in faces]]
    rows, which = np.divmod(np.arange(len(events) * len(faces)), len(faces))
    names = ("rolled", *dice.fates, *(f"for {use}" for use in dice.uses))
    return pl.DataFrame(
        {
            **_ids(batch, rows),
            "die": _named([die for die, _ in faces], which),
            "face": _named([face.name for _, face in faces], which),
            **{plain(name): events[..., index].ravel().astype(np.int32) for index, name in enumerate(names)},
        }
    )
