"""The game's words, and how its costs and effects are read.

A location's effect is one or more ways, separated by `/`. A way is an effect in the shared grammar, and an exchange if
`PRICE ->` comes before it.
"""

from typing import Any, Literal, get_args

from simlab import kit

Good = Literal["grain", "wood", "stone", "ore"]
Stack = Literal["theater", "art", "academic"]
Category = Literal["production", "trade", "cultural", "military", "special", "temple", "residence"]
GOODS, STACKS, CATEGORIES = get_args(Good), get_args(Stack), get_args(Category)
ACTIONS = ("Build a facility", "Build a residence", "Place an assistant", "Hire an assistant")
ON_NEIGHBOURS = ("activation", "relocation", "demolition")
"""The powers of the Bathhouse, the Aqueduct and the Circus."""
MAX_WAYS = 4

_AREAS = [(area, counted) for area in ("surrounding", "aligned") for counted in (*CATEGORIES, "category")]
AREA = {f"{area} {counted}": area for area, counted in _AREAS}
COUNTED = {f"{area} {counted}": counted for area, counted in _AREAS}
_MONEY = {**{good: good for good in GOODS}, "denarius": "denarii", "denarii": "denarii"}
_GIFTS = ("resource", "glory", *STACKS, "culture", "culture tile", *ON_NEIGHBOURS)

COST = kit.Effects(GOODS)
PRICE = kit.Effects(_MONEY | {"alike": "alike"}, note="'2 alike' is two resources of any one type.")
EFFECT = kit.Effects(
    _MONEY | {gift: gift for gift in _GIFTS},
    (*GOODS, *AREA),
    note="'/' parts the ways that a player chooses from. 'PRICE ->' before a way makes it a repeatable exchange.",
)
SCORING = kit.Effects(("vp",), (*GOODS, *AREA))
VOCABULARIES = {
    "tiles.cost, temples.cost, starting_goods": COST.vocabulary,
    "tiles.effect": EFFECT.vocabulary,
    "the price of an exchange": PRICE.vocabulary,
    "temples.scoring": SCORING.vocabulary,
}


class Way(kit.Record):
    """One side of a tile's slash. An exchange has a price, in resources and denarii, and repeats."""

    is_exchange = False
    goods = kit.goods(GOODS)
    denarii = 0
    effect: Any = EFFECT


def parse_cost(text: str, words: kit.Effects = COST) -> list[str]:
    return [clause["reward"] for clause in words.parse(text) for _ in range(clause["amount"])]


def _prices(text: str) -> list[dict[str, Any]]:
    """A price in `alike` resources is one price for each type."""
    if not (price := parse_cost(text, PRICE)):
        raise ValueError("An exchange needs a price, as in '1 wood -> 1 glory'.")
    named, alike = [each for each in price if each in GOODS], price.count("alike")
    return [
        {"is_exchange": True, "goods": named + [good] * alike, "denarii": price.count("denarii")}
        for good in (GOODS if alike else GOODS[:1])
    ]


def parse_effect(text: str) -> list[dict[str, Any]]:
    if text.strip().casefold().startswith(kit.UNMODELLED) or text.strip().casefold() in ("", "none"):
        return []
    ways = []
    for part in text.split("/"):
        price, arrow, reward = part.rpartition("->")
        if not (clauses := EFFECT.parse(reward)):
            raise ValueError("Something must follow each '->', and stand on both sides of each '/'.")
        ways += [each | {"effect": clauses} for each in (_prices(price) if arrow else [{}])]
    if len(ways) > MAX_WAYS:
        raise ValueError(f"A tile may offer {MAX_WAYS} choices at most, and 'alike' counts as {len(GOODS)}.")
    return ways
