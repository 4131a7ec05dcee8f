"""From scores to totals, ranks and wins."""

from simlab.compiler.kernel import kernel
from simlab.engine.records import Rules, Scores


@kernel
def total(rules: Rules, scores: Scores, seat: int) -> int:
    points = 0
    for source in range(rules.score_sources):
        points += scores.points[seat, source]
    return points


@kernel
def sides_of(rules: Rules, players: int) -> int:
    """How many compete, each a team or a seat. One side alone plays against the game."""
    return rules.teams if 0 < rules.teams < players else players


@kernel
def side_result(rules: Rules, scores: Scores, players: int, side: int) -> tuple[int, int, int]:
    """Whether the rules named it a winner, and the sums of its seats' points and tiebreaks."""
    named = points = tiebreak = 0
    for seat in range(side, players, sides_of(rules, players)):
        named |= scores.winners >> seat & 1
        points += total(rules, scores, seat)
        tiebreak += scores.tiebreak[seat]
    return named, points, tiebreak


@kernel
def standing(rules: Rules, scores: Scores, players: int, seat: int) -> tuple[int, float]:
    """The rank of a seat's side, and its share of the win. The game wins a tie, unless the tiebreak is above zero."""
    sides = sides_of(rules, players)
    own = side_result(rules, scores, players, seat % sides)
    if sides == 1:
        won = own[0] == 1 if scores.winners else own[1:] > (scores.bot * players, 0)
        return (1, 1.0) if won else (2, 0.0)
    ahead = level = 0
    for side in range(sides):
        theirs = side_result(rules, scores, players, side)
        ahead += theirs > own
        level += theirs[0] == 1 if scores.winners else theirs == own
    if scores.winners:
        return (1, 1.0 / level) if own[0] else (ahead + 1 + (level == 0), 0.0)
    return ahead + 1, 0.0 if ahead else 1.0 / level
