"""Purses, which hold every good in one integer, against paying good by good."""

import random

import numpy as np

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.paying import PLENTY, can_pay, pay, purse_of
from tests.games.rome_and_roll.arrange import Rome


def packed(amounts):
    return int.from_bytes(bytes(amounts), "little")


def paid_slowly(bill, stored, on_die):
    """What is left in storage and on the die, or None. A Basket stands in for anything but Jewellery."""
    stored, on_die = list(stored), list(on_die)
    for good in np.repeat(range(n.RESOURCES), bill):
        if stored[good]:
            stored[good] -= 1
        elif on_die[good]:
            on_die[good] -= 1
        elif on_die[n.BASKET] and good != n.JEWELLERY:
            on_die[n.BASKET] -= 1
        else:
            return None
    return stored, on_die


def test_a_bill_is_paid_from_storage_then_the_die_then_baskets_however_much_is_stored():
    game, generator, payable = Rome(), random.Random(0), 0
    for _ in range(2000):
        stored = generator.choices([0, 0, 1, 2, 3, PLENTY, PLENTY + 1, 70_000], k=n.RESOURCES)
        on_die, bill = generator.choices(range(3), k=len(n.GOODS)), generator.choices(range(4), k=n.RESOURCES)
        game.give(**dict(zip(n.GOODS, stored, strict=False)))
        game.state.turn.purse, left = packed(on_die), paid_slowly(bill, stored, on_die)
        assert can_pay(game.state, game.components, packed(bill), purse_of(game.state)) == (left is not None)
        if left:
            payable += 1
            pay(game.state, game.components, packed(bill))
            assert (game.sheet().stored.tolist(), game.state.turn.purse) == (left[0], packed(left[1]))
            assert game.sheet().purse == packed(np.minimum(left[0], PLENTY).tolist())
    assert 500 < payable < 1800
