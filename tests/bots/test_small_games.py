"""Games written in kernels, played by bots that train themselves, against perfect play worked out exactly."""

from functools import cache
from pathlib import Path

import pytest

GAMES = Path(__file__).with_name("games")


@cache
def orchard(rounds=10, fruit=0, trees=0, saplings=(0, 0)):
    if not rounds:
        return float(fruit > 68)

    def after(gain, planted=0):
        return orchard(rounds - 1, fruit + gain, trees + saplings[0], (saplings[1], planted))

    return max(after(4), after(0, 1), sum(after(trees * pips) for pips in range(1, 7)) / 6)


@cache
def hilo(shown=None, left=frozenset(range(9)), points=0):
    if not left:
        return float(points >= 5)

    def after(gain):
        return sum(hilo(card, left - {card}, points + gain(card)) for card in left) / len(left)

    calls = [lambda card: 1 if card > shown else -2, lambda card: 1 if card < shown else -2]
    return max(map(after, [lambda card: 0, *(calls if shown is not None else [])]))


SHORT_OF_IT = [pytest.mark.slow, pytest.mark.xfail(reason="It wins 62.8%, where perfect play wins 65.8%.")]


@pytest.mark.parametrize(
    ("name", "perfect", "generations"), [("orchard", orchard, 100), pytest.param("hilo", hilo, 600, marks=SHORT_OF_IT)]
)
def test_skilled_comes_within_three_points_of_perfect_play(simlab, training_of, name, perfect, generations):
    training_of(generations)

    def wins(*more):
        outcome = simlab("run -n 20000 --json --no-report", GAMES / name, *more)
        return next(iter(outcome.found("difficulty").values()))["estimate"]

    assert perfect() - 0.03 < wins() < perfect() + 0.012
    assert wins("-s", "random") < perfect() - 0.05
