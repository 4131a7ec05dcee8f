"""Parsed effects: as records for kernels, and in sums. Loads no Numba."""

from typing import Annotated, Any

from simlab.config.effects import MAX_CLAUSES, Clause
from simlab.engine.records import I16, I64, array, record

CLAUSE = record(triggers=I64, amount=I16, reward=I16, test=I16, count=I16, measure=I16, most=I16)
EFFECT = record(clauses=I64, clause=array(CLAUSE, MAX_CLAUSES))
ClauseRecord = Annotated[Any, CLAUSE]
Effect = Annotated[Any, EFFECT]


def store_effect(effect: Effect, clauses: list[Clause]) -> None:
    effect["clauses"] = len(clauses)
    for index, clause in enumerate(clauses):
        effect["clause"][index] = tuple(clause)


def amounts_of(clauses: list[Clause], kinds: int) -> list[int]:
    """How much they name of each of the first `kinds` rewards, as for a cost."""
    return [sum(clause.amount for clause in clauses if clause.reward == kind) for kind in range(kinds)]
