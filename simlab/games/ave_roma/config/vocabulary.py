"""The words of the game's costs and effects."""

from simlab.games.ave_roma import names as n
from simlab.kit import ALWAYS, Clause, Vocabulary, amounts_of, packed

_GOODS = {name: good for good, name in enumerate(n.GOODS)} | {"denarius": n.DENARII}
_OPEN = {f"{colour} resource": n.BLACK + at for at, colour in enumerate(n.COLOURS)}
_GAINS = _GOODS | _OPEN | {"vp": n.POINTS, "influence": n.INFLUENCE}
_AT_ROWS = (1 << n.ROWS) - 1
_AT_AREAS = 1 << n.AEDILIS | 1 << n.MERCATOR | 1 << n.PROPRAETOR
_ANYWHERE = (1 << n.BOARD_LOCATIONS) - 1
_PERKS = {
    "area resource": (n.AREA_RESOURCE, _ANYWHERE),
    "no fee": (n.NO_FEE, _AT_AREAS),
    "paid influence": (n.PAID_INFLUENCE, _ANYWHERE),
    "training": (n.EXTRA_TRAINING, _ANYWHERE & ~_AT_AREAS),
    "brown cube": (n.BROWN_CUBE, _ANYWHERE),
    "step": (n.FREE_STEP, _ANYWHERE),
    "resource off": (n.RESOURCE_DISCOUNT, _AT_ROWS),
    "surplus off": (n.SURPLUS_DISCOUNT, _AT_ROWS),
    "denarii off": (n.DENARII_DISCOUNT, _AT_ROWS),
    "surplus as resources": (n.SURPLUS_AS_RESOURCES, _AT_ROWS),
    "resources as surplus": (n.RESOURCES_AS_SURPLUS, _AT_ROWS),
    "no resource tolls": (n.FREE_RESOURCES, 1 << n.ROMA),
    "no surplus tolls": (n.FREE_SURPLUS, 1 << n.ROMA),
    "no denarii tolls": (n.FREE_DENARII, 1 << n.ROMA),
}
_MEASURES = {
    **_GOODS,
    "resource": n.PER_RESOURCE,
    "political level": n.PER_LEVEL,
    "active patron": n.PER_ACTIVE,
    "area led": n.PER_AREA_LED,
    "best area level": n.PER_BEST_LEVEL,
    "marked area": n.PER_AREA_MARKED,
    "point card": n.PER_POINT_CARD,
    "influence card": n.PER_INFLUENCE_CARD,
    "symbol set": n.PER_SYMBOL_SET,
    **{symbol: n.PER_SYMBOL + at for at, symbol in enumerate(n.SYMBOLS)},
    **{f"{deck} card": n.PER_CARD + at for at, deck in enumerate(n.DECKS)},
}

COST = Vocabulary(_GOODS | _OPEN)
PRICE = Vocabulary(_GOODS)
REWARD = Vocabulary(_GAINS)
MODIFIER = Vocabulary(
    _GAINS | {words: code for words, (code, _) in _PERKS.items()},
    triggers={name: 1 << at for at, name in enumerate(n.LOCATIONS[: n.BOARD_LOCATIONS])},
)
END_BONUS = Vocabulary(
    {
        "vp": n.POINTS,
        "lead vp": n.LEAD_POINTS,
        "influence": n.INFLUENCE,
        "political level": n.POLITICAL_LEVEL,
        "repeat": n.REPEATED_BONUS,
    },
    _MEASURES,
)
BY_COLUMN = {
    "buildings.cost, wars.cost, patrons.cost, colosseum.toll": COST,
    "buildings.pair_reward, war_sets.reward": REWARD,
    "patrons.modifier": MODIFIER,
    "patrons.influence_price": PRICE,
    "patrons.end_bonus": END_BONUS,
}


def _bill(clauses: list[Clause], most: int, most_denarii: int) -> int:
    amounts = amounts_of(clauses, n.ANY + 1)
    denarii, amounts[n.DENARII] = amounts[n.DENARII], 0
    if max(amounts) > most or denarii > most_denarii:
        raise ValueError(f"This may ask for {most_denarii} denarii and {most} of anything else at most.")
    return packed(amounts, n.UNIT_BITS) | denarii << n.DENARII_SHIFT


def parse_cost(text: str) -> int:
    return _bill(COST.parse(text), n.UNIT, 99)


def parse_price(text: str) -> int:
    return _bill(PRICE.parse(text), n.UNIT, 99)


def parse_toll(text: str) -> int:
    """Small enough that five tolls make one bill."""
    return _bill(COST.parse(text), 3, 20)


def parse_modifier(text: str) -> list[Clause]:
    clauses = MODIFIER.parse(text)
    for words, (code, where) in _PERKS.items():
        if any(clause.reward == code and clause.triggers & ~where for clause in clauses):
            places = ", ".join(name for at, name in enumerate(n.LOCATIONS) if where >> at & 1)
            raise ValueError(f"'{words}' works only on {places}.")
    return clauses


def parse_end_bonus(text: str) -> list[Clause]:
    clauses = END_BONUS.parse(text)
    if any(clause.test != ALWAYS and clause.reward not in (n.POINTS, n.LEAD_POINTS) for clause in clauses):
        raise ValueError("Only points can depend on 'per' or 'if'.")
    return clauses
