"""Bargains, traps and pairs of cards: planted in a drafting game, and absent from one."""

from pathlib import Path

import numpy as np

from simlab.analysis.findings import Finding
from simlab.analysis.prices import Price, prices

COSTS = {name: Price("cards", cost, False) for name, cost in zip("ABCDEFGH", [1, 1, 2, 2, 3, 3, 4, 4], strict=True)}


def deals_among(extra, seed):
    """Each card is worth 3 points of win rate a coin, and what `extra` adds. It is measured with an error of 1.5."""
    errors, half = np.random.default_rng(seed).normal(0, 0.015, len(COSTS)), 2.73 * 0.015
    worths = [
        Finding("impact", name, worth, worth - half, worth + half, 1000, None, {"how": "granted", "kind": "card"})
        for (name, price), error in zip(COSTS.items(), errors, strict=True)
        for worth in [0.03 * price.cost + extra.get(name, 0) + error]
    ]
    return {each.subject: each["deal"] for each in prices(worths, COSTS, 0.02) if each["deal"]}


def test_a_planted_bargain_and_a_trap_are_named():
    assert deals_among({"C": 0.1, "F": -0.1}, 0) == {"C": "bargain", "F": "trap"}


def test_one_outlier_makes_no_other_card_look_mispriced():
    assert deals_among({"H": -0.6}, 0) == {"H": "trap"}


def test_fair_prices_seldom_have_either():
    assert sum(bool(deals_among({}, seed)) for seed in range(400)) <= 0.07 * 400


def pairs_among(simlab, helper, seed=0):
    cards = f"name,kind,copies,points,likes\nApple,fruit,12,1,\nPepper,spice,12,3,\nSalt,spice,12,2,\n{helper}\n"
    simlab("new stall --from drafting")
    Path("stall/config/cards.csv").write_text(cards)
    line = f"impact stall -p 2 -s greedy:mistakes=0.3 -n 300 -j 1 --no-report --json --seed {seed}"
    return simlab(line).found("card_pair")


def test_the_pair_that_scores_together_is_confirmed_and_comes_first(simlab):
    best = next(iter(pairs_among(simlab, "Grocer,helper,6,1,fruit").values()))
    assert best["sure"] and set(best["cards"]) == {"Apple", "Grocer"}


def test_no_pair_is_confirmed_where_every_card_scores_alone(simlab):
    tried = [each for seed in range(2) for each in pairs_among(simlab, "Lamp,helper,6,1,", seed).values()]
    assert tried and not any(each["sure"] for each in tried)
