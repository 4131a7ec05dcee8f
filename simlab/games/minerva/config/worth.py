"""A rough guess at what a tile yields, from its effect alone. Bots steer by it; no rule does."""

from collections import Counter

from simlab.games.minerva import names as n
from simlab.games.minerva import state
from simlab.games.minerva.config.vocabulary import Way
from simlab.kit import ALWAYS, IF

# In denarii.
RESOURCE_WORTH, CULTURE_WORTH, GLORY_WORTH, CULTURE_TILE_WORTH = 3, 4, 3, 12
USUAL_MEASURE = 3
MOST_INCOME, MOST_GLORY, MOST_CULTURE = 40, 7, 7
"""Small enough that a line's sums seldom spill from one field into the next."""


def _rewards(way: Way) -> Counter[int]:
    rewards: Counter[int] = Counter()
    for clause in way.clauses:
        times = 1 if clause.test == ALWAYS else USUAL_MEASURE / clause.count
        rewards[clause.reward] += round(
            min(clause.amount * (min(times, 1) if clause.test == IF else times), clause.most)
        )
    return rewards


def _yield_of(way: Way, choices: int) -> int:
    rewards = _rewards(way)
    goods = sum(rewards[good] - way.price[good] for good in range(n.RESOURCES)) + rewards[n.ANY_RESOURCE]
    income = min(max(RESOURCE_WORTH * goods + rewards[n.DENARII] - way.price[n.DENARII], 0), MOST_INCOME)
    glory = min(rewards[n.GLORY], MOST_GLORY)
    culture = [min(rewards[n.CULTURE + stack], MOST_CULTURE) for stack in range(n.STACKS + 1)]
    worth = (
        income + GLORY_WORTH * glory + CULTURE_WORTH * sum(culture) + CULTURE_TILE_WORTH * (n.CULTURE_TILE in rewards)
    )
    packed = worth << state.WORTH_AT | income << state.INCOME_AT
    packed |= sum(points << state.CULTURE_AT + stack * state.CULTURE_BITS for stack, points in enumerate(culture))
    eats = [good for good in range(n.RESOURCES) if way.price[good]]
    if glory and len(eats) == choices == 1:
        return packed | 1 << state.APPETITE_AT + eats[0] * state.APPETITE_BITS
    return packed | glory << state.GLORY_AT


def tile_yield(ways: list[Way]) -> int:
    """That of the tile's best way."""
    return max((_yield_of(way, len(ways)) for way in ways), key=lambda packed: packed & state.WORTH_MASK, default=0)


def liked_resources(ways: list[Way]) -> list[int]:
    """1 for each resource that the tile spends or counts."""
    measures = {clause.measure for way in ways for clause in way.clauses}
    return [int(n.HELD + good in measures or any(way.price[good] for way in ways)) for good in range(n.RESOURCES)]
