"""The words of the game's costs and effects.

A tile's effect is one or more ways, separated by `/`. A way is an effect in the shared grammar, and an exchange if
`PRICE ->` comes before it.
"""

from typing import NamedTuple

from simlab.games.minerva import names as n
from simlab.games.minerva.state import MAX_WAYS
from simlab.kit import UNMODELLED, Clause, Vocabulary, amounts_of

_GOODS = {name: good for good, name in enumerate(n.GOODS)}
_MONEY = {"denarius": n.DENARII, "denarii": n.DENARII}
_MEASURES = {
    **{name: n.HELD + good for name, good in _GOODS.items()},
    **{
        f"{area} {name}": code + category
        for area, code in (("surrounding", n.SURROUNDING), ("aligned", n.ALIGNED))
        for category, name in enumerate((*n.CATEGORY_NAMES, "category"))
    },
}
_REWARDS = {
    **_GOODS,
    **_MONEY,
    "resource": n.ANY_RESOURCE,
    "glory": n.GLORY,
    **{name: n.CULTURE + stack for stack, name in enumerate(n.STACK_NAMES)},
    "culture": n.ANY_CULTURE,
    "culture tile": n.CULTURE_TILE,
    "activation": n.ACTIVATION,
    "relocation": n.RELOCATION,
    "demolition": n.DEMOLITION,
}

COST = Vocabulary(_GOODS)
PRICE = Vocabulary(_GOODS | _MONEY | {"alike": n.ALIKE}, note="'2 alike' is two resources of any one type.")
EFFECT = Vocabulary(
    _REWARDS,
    _MEASURES,
    note="'/' parts the ways that a player chooses from. 'PRICE ->' before a way makes it a repeatable exchange.",
)
SCORING = Vocabulary({"vp": n.POINTS}, _MEASURES)
BY_COLUMN = {
    "tiles.cost, temples.cost, starting_goods": COST,
    "tiles.effect": EFFECT,
    "the price of an exchange": PRICE,
    "temples.scoring": SCORING,
}


class Way(NamedTuple):
    price: list[int]
    """Resources, then denarii. All zero unless it is an exchange."""
    clauses: list[Clause]


def parse_cost(text: str) -> list[int]:
    return amounts_of(COST.parse(text), n.RESOURCES)


def _prices(text: str) -> list[list[int]]:
    """A price in `alike` resources is one price for each type."""
    clauses = PRICE.parse(text)
    price, alike = amounts_of(clauses, n.RESOURCES + 1), amounts_of(clauses, n.ALIKE + 1)[n.ALIKE]
    if not alike and not any(price):
        raise ValueError("An exchange needs a price, as in '1 wood -> 1 glory'.")
    if not alike:
        return [price]
    return [[amount + alike * (kind == good) for kind, amount in enumerate(price)] for good in range(n.RESOURCES)]


def parse_effect(text: str) -> list[Way]:
    if text.strip().casefold().startswith(UNMODELLED) or text.strip().casefold() in ("", "none"):
        return []
    ways: list[Way] = []
    for part in text.split("/"):
        price, arrow, reward = part.rpartition("->")
        if not (clauses := EFFECT.parse(reward)):
            raise ValueError("Something must follow each '->', and stand on both sides of each '/'.")
        ways += [Way(each, clauses) for each in (_prices(price) if arrow else [[0] * (n.RESOURCES + 1)])]
    if len(ways) > MAX_WAYS:
        raise ValueError(f"A tile may offer {MAX_WAYS} choices at most, and 'alike' counts as {n.RESOURCES}.")
    return ways
