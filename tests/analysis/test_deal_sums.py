"""Summing by counting, against a plain group-by."""

import numpy as np
import polars as pl
import pytest

from simlab.analysis.deal_sums import deal_sums


@pytest.mark.parametrize("by", [(), ("seat",), ("name", "seat")])
@pytest.mark.parametrize("spread", [1, 10**9])
def test_each_groups_deals_have_the_sums_of_a_group_by(by, spread):
    generator = np.random.default_rng(0)
    arms = [
        pl.DataFrame(
            {
                "deal_id": generator.integers(5, 60, size) * spread,
                "seat": generator.integers(1, 4, size),
                "name": generator.choice(["Ann", "Bo", "Zoë"], size),
                "y": generator.integers(-5, 5, size),
                "n": generator.integers(1, 3, size),
            }
        )
        for size in (200, 90)
    ]
    slow = {}
    for at, arm in enumerate(arms):
        for deal, *key, y, n in arm.group_by("deal_id", *by).agg(pl.col("y", "n").sum()).rows():
            slow.setdefault(tuple(key), {}).setdefault(deal, [0] * 4)[2 * at : 2 * at + 2] = y, n
    quick = {key: sums.T[sums.any(axis=0)].tolist() for key, sums in deal_sums(arms, by)}
    assert quick == {key: [deals[deal] for deal in sorted(deals)] for key, deals in slow.items()}
