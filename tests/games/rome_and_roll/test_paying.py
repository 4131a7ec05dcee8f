"""Paying a whole bill at once, against paying good by good."""

import random
from collections import Counter

from simlab.games.rome_and_roll.vocabulary import GOODS, RESOURCES
from simlab.kit import Goods
from tests.games.rome_and_roll.arrange import Rome


def paid_slowly(bill, stored, on_die):
    """What is left in storage and on the die, or None. A Basket stands in for anything but Jewellery."""
    stored, on_die = Counter(stored), Counter(on_die)
    for good in bill.elements():
        if stored[good]:
            stored[good] -= 1
        elif on_die[good]:
            on_die[good] -= 1
        elif on_die["basket"] and good != "jewellery":
            on_die["basket"] -= 1
        else:
            return None
    return stored, on_die


def test_a_bill_is_paid_from_storage_then_the_die_then_baskets_however_much_is_stored():
    rules, generator, payable = Rome().rules, random.Random(0), 0

    def some(goods, amounts):
        return Counter({good: generator.choice(amounts) for good in goods})

    for _ in range(2000):
        stored = some(RESOURCES, [0, 0, 1, 2, 3, 100, 101, 30_000])
        on_die, bill = some(GOODS, range(3)), some(RESOURCES, range(4))
        rules.own.stored, rules.die.goods, left = stored, on_die, paid_slowly(bill, stored, on_die)
        cost = Goods.of_list(rules.die.goods.of, bill)
        assert rules.can_pay(cost) == (left is not None)
        if left:
            payable += 1
            rules.pay(cost)
            assert tuple(Counter({g: purse[g] for g in GOODS}) for purse in (rules.own.stored, rules.die.goods)) == left
    assert 500 < payable < 1800
