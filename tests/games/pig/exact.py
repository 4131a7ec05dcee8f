"""Exact chances in Pig for two players who hold at fixed totals, worked out with no simulation."""

from functools import cache

import numpy as np


@cache
def turn_totals(hold_at):
    """The chance of each banked total, for a turn that stops at `hold_at` or more. Index 0 is a bust."""
    reach = np.zeros(hold_at + 6)
    reach[0] = 1
    for stake in range(hold_at):
        reach[stake + 2 : stake + 7] += reach[stake] / 6
    reach[:hold_at] = 0
    reach[0] = 1 - reach.sum()
    return reach


@cache
def first_seat_wins(goal, hold_at=20, head_start=0):
    wins = np.zeros((goal, goal))  # for the player to move, by own and rival's score

    def without_bust(own, rival):
        totals = turn_totals(min(hold_at, goal - own))
        return sum(
            p * (1 if own + t >= goal else 1 - wins[rival, own + t]) for t, p in enumerate(totals) if t and p
        ), totals[0]

    for together in range(2 * goal - 2, -1, -1):
        for own in range(max(together - goal + 1, 0), min(together, goal - 1) + 1):
            (mine, my_bust), (theirs, their_bust) = without_bust(own, together - own), without_bust(together - own, own)
            wins[own, together - own] = (mine + my_bust * (1 - theirs - their_bust)) / (1 - my_bust * their_bust)
    return wins[0, head_start]
