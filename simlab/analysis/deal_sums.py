"""Rows summed deal by deal. Ids and groups are small whole numbers, so counting into cells beats hashing them."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl

Key = tuple[Any, ...]
CELLS_A_ROW = 4
"""Past this most cells would stay empty, and only those in use are numbered, by a sort."""


def deal_sums(arms: Sequence[pl.DataFrame], by: Sequence[str]) -> Iterator[tuple[Key, Any]]:
    """For each group, an array with a column a deal, and for each arm a row of its sums of `y` and one of `n`.

    An arm has `deal_id`, the columns `by`, `y`, and perhaps `n`, which is otherwise 1. A column may be all zeros.
    """
    places = pl.concat([arm.select("deal_id", *by) for arm in arms], how="vertical_relaxed")
    if not len(places):
        return
    cell, deal_ids = _numbered(places["deal_id"].to_numpy())
    keys, deals = [()], len(deal_ids)
    cells = np.arange(deals)
    if by:
        group, keys = _groups(places.select(by))
        cell, cells = _numbered(group * deals + cell)
    own_cells = np.split(cell, np.cumsum([len(arm) for arm in arms[:-1]], dtype=int))
    sums = np.empty((2 * len(arms), len(cells)))
    for at, (arm, own) in enumerate(zip(arms, own_cells, strict=True)):
        sums[2 * at] = np.bincount(own, _floats(arm["y"]), len(cells))
        sums[2 * at + 1] = np.bincount(own, _floats(arm["n"]) if "n" in arm else None, len(cells))
    yield from zip(keys, np.split(sums, cells.searchsorted(np.arange(1, len(keys)) * deals), axis=1), strict=True)


def _floats(column: pl.Series) -> Any:
    return column.cast(pl.Float64).fill_null(0.0).to_numpy()


def _numbered(values: Any) -> tuple[Any, Any]:
    """Each value's place among some sorted values that include them all, and those."""
    if values.dtype.kind in "iub":
        least, most = int(values.min()), int(values.max())
        if most - least < CELLS_A_ROW * len(values):
            return np.subtract(values, least, dtype=np.int64), np.arange(least, most + 1)
    among, places = np.unique(values, return_inverse=True)
    return places, among


def _groups(columns: pl.DataFrame) -> tuple[Any, list[Key]]:
    """Each row's group, from 0, and each group's values."""
    group, among = _numbered(_codes(columns.to_series()))
    for column in columns.get_columns()[1:]:
        place, values = _numbered(_codes(column))
        group, among = _numbered(group * len(values) + place)
    example = np.full(len(among), -1)
    example[group] = np.arange(len(group))
    used = example >= 0
    return group if used.all() else (used.cumsum() - 1)[group], columns[example[used]].rows()


def _codes(column: pl.Series) -> Any:
    return (column.cast(pl.Categorical).to_physical() if column.dtype == pl.String else column).to_numpy()
