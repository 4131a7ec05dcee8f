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
def standing(rules: Rules, scores: Scores, players: int, seat: int) -> tuple[int, float]:
    """A seat's rank and its share of the win. A solo player wins a tie only with a tiebreak above zero."""
    own = (total(rules, scores, seat), int(scores.tiebreak[seat]))
    if players == 1:
        return (1, 1.0) if own > (int(scores.bot), 0) else (2, 0.0)
    ahead = level = 0
    for other in range(players):
        theirs = (total(rules, scores, other), int(scores.tiebreak[other]))
        ahead += theirs > own
        level += theirs == own
    return ahead + 1, 0.0 if ahead else 1.0 / level
