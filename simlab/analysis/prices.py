"""Each card's measured worth, against the line through the worths and costs of the cards like it."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from simlab.analysis.findings import Estimate, Finding, described
from simlab.analysis.worth import BARRED, GRANTED

FEWEST_PRICED = 4
BARGAIN, TRAP = "bargain", "trap"


class Price(NamedTuple):
    table: str
    """Cards of one table are taken to be paid for alike."""
    cost: float
    in_goods: bool
    """The cost is a count of goods, which may be of different kinds."""


def prices(worths: list[Finding], costs: Mapping[str, Price], tolerance: float) -> Iterator[Finding]:
    """A grant is the card for free, so it tells best what the card gives. Cards that allow none go by their bans."""
    for table in dict.fromkeys(price.table for price in costs.values()):
        own = [each for each in worths if each.subject in costs and costs[each.subject].table == table]
        granted = [each for each in own if each["how"] == GRANTED]
        barred = [each for each in own if each["how"] == BARRED and each["offered"]]
        cards = granted if len(granted) >= FEWEST_PRICED else barred
        if len(cards) >= FEWEST_PRICED and len({costs[each.subject].cost for each in cards}) > 1:
            yield from _against_the_line(cards, costs, tolerance)


def _against_the_line(cards: list[Finding], costs: Mapping[str, Price], tolerance: float) -> Iterator[Finding]:
    """Outliers leave the fit one by one, or one of them would tilt the line and make fair cards look mispriced."""
    design, fitted = np.array([[1, costs[each.subject].cost] for each in cards]), np.ones(len(cards), bool)
    while True:
        gaps, halves = _gaps(cards, design, fitted)
        beyond = np.where(fitted, abs(gaps) - halves - tolerance, 0)
        rest = fitted & (np.arange(len(cards)) != beyond.argmax())
        if beyond.max() <= 0 or 2 * rest.sum() <= len(cards) or np.ptp(design[rest, 1]) == 0:
            break
        fitted = rest
    for card, gap, half in zip(cards, gaps.tolist(), halves.tolist(), strict=True):
        deal = None if abs(gap) <= half + tolerance else BARGAIN if gap > 0 else TRAP
        figures = {"worth": list(card.figure[:3]), "usual": card.estimate - gap, **costs[card.subject]._asdict()}
        over = Estimate(gap, gap - half, gap + half, card.n)
        yield described("card_price", card.subject, over, kind=card["kind"], how=card["how"], deal=deal, **figures)


def _gaps(cards: list[Finding], design: Any, fitted: Any) -> tuple[Any, Any]:
    """The worths' intervals hold at once. Their errors share the base's, which cancels, so these are wide enough."""
    off_line = np.eye(len(cards)) - design @ np.linalg.pinv(design * fitted[:, None])
    halves = np.sqrt(off_line**2 @ [((each.high - each.low) / 2) ** 2 for each in cards])
    return off_line @ [each.estimate for each in cards], halves
