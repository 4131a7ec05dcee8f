"""Rough worths of effects in victory points, from what they do. Only `features` depends on them."""

from simlab.games.nova_roma import names as n
from simlab.kit import Clause, expected_amount

_REWARDS = {
    **dict.fromkeys(range(n.COIN + 1), 0.7),
    **{n.ARTISAN: 1.2, n.INFLUENCE: 0.8, n.ANY_GOOD: 0.9, n.CARD: 0.4, n.SAILS: 1.4, n.STEPS: 1.2, n.BLOCK: 2.0},
    **{n.FREE_PLAY: 3.0, n.POINTS: 1.0, n.POWER: 0.9, n.PLACEMENT: 1.0, n.WAIVER: 0.4},
}
_USUAL_AT_THE_END = {
    **dict.fromkeys(range(n.STOCK_KINDS), 2.5),
    **{n.SHIPPED: 3.5, n.BUILT: 3.5, n.FOLLOWERS: 4.5, n.TILES: 4.0, n.ANIMAL_TILES: 1.5, n.RACE_STEPS: 9.0},
}


def clause_worth(clause: Clause) -> float:
    return expected_amount(clause, _USUAL_AT_THE_END[clause.measure]) * _REWARDS[clause.reward]


def price_worth(amounts: list[int]) -> float:
    return sum(amount * _REWARDS[kind] for kind, amount in enumerate(amounts))
