"""Rough sizes of effects, from what they do and never from a card's name. Only `greedy` reads them."""

from simlab.games.rome_and_roll import names as n
from simlab.kit import Clause, expected_amount

_TYPICAL_MEASURE = 2.0
_SHARE_OF_TURNS_FOR_AN_ACTION = 0.2
_WORTH = {n.JEWELLERY: 1.5, n.BASKET: 1.3, n.FISH: 1.2, n.GAIN_RUN_ADJACENT: 0.8, n.GAIN_AUXILIARY: 0.25}
_WORTH |= dict.fromkeys((n.MAY_FLIP, n.MAY_NUDGE, *range(n.GAIN_WORKER, n.GAIN_AUXILIARY)), 0.3)


def effect_worth(clauses: list[Clause]) -> float:
    """About how many resources or points one use gives."""
    return sum(_WORTH.get(clause.reward, 1.0) * expected_amount(clause, _TYPICAL_MEASURE) for clause in clauses)


def ability_worth(clauses: list[Clause], faces: list[int]) -> float:
    """The same for one turn of an Advisor's ability. `faces` holds the triggers of each die face."""
    worth = 0.0
    for clause in clauses:
        by_die = sum(bool(triggers & clause.triggers) for triggers in faces) / len(faces)
        by_action = (clause.triggers & ~n.ON_DIE).bit_count() * _SHARE_OF_TURNS_FOR_AN_ACTION
        by_kind = (clause.triggers // n.ON_KIND % (1 << len(n.KINDS))).bit_count() * _SHARE_OF_TURNS_FOR_AN_ACTION
        worth += effect_worth([clause]) * (by_die + by_action - by_kind * (1 - 1 / len(n.KINDS)))
    return worth
