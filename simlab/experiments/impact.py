"""The causal worth of each card: bar one seat from it, or grant it, and replay the same deals."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from simlab.analysis import cards
from simlab.analysis.findings import about
from simlab.analysis.result import Result
from simlab.analysis.worth import BARRED, GRANTED, worth
from simlab.engine.deals import IN_TURN
from simlab.engine.game import Card
from simlab.engine.table import Conditions
from simlab.errors import BadInput, plain, suggest
from simlab.experiments.arms import experiment
from simlab.runs.plan import Plan
from simlab.runs.workers import Workers


def study_impact(plan: Plan, names: str, out: Path | None, workers: Workers, tolerance: float) -> Result:
    chosen = chosen_cards(plan.setup.game.cards(plan.setup.config), names)
    # The folder is named as if seats were treated in turn, so that an experiment stored that way goes on in it.
    base, plans = _arms(plan, chosen, IN_TURN)
    with experiment("impact", [base, *plans.values()], out, workers) as arms:
        base, plans = _arms(plan, chosen, plan.deals.fair_treatment)
        played, runs = arms.play_all({"": base}, plans)
    untouched, keys = played[""], {(card.kind, card.name) for card in chosen}
    findings = [
        worth(card.kind, card.name, how, untouched, run, tolerance, len(runs)) for (card, how), run in runs.items()
    ]
    findings.sort(key=lambda each: -each.estimate)
    naive = about(cards.card_findings(untouched, tolerance), "card")
    findings += [each for each in naive if (each["kind"], each.subject) in keys]
    return Result("impact", arms.folder, [untouched, *runs.values()], findings, tolerance)


def _arms(plan: Plan, chosen: list[Card], treats: int) -> tuple[Plan, dict[tuple[Card, str], Plan]]:
    conditions = {(card, BARRED): Conditions(treats, barred=card.number) for card in chosen}
    conditions |= {(card, GRANTED): Conditions(treats, granted=card.number) for card in chosen if card.grantable}
    return replace(plan, conditions=Conditions(treats)), {
        key: replace(plan, conditions=each) for key, each in conditions.items()
    }


def chosen_cards(every: list[Card], text: str) -> list[Card]:
    """`text` may name cards or kinds of card."""
    known = list(dict.fromkeys(name for card in every for name in (card.name, card.kind)))
    names = set(_named([piece for piece in text.split(",") if piece.strip()], known))
    return [card for card in every if not names or {plain(card.name), plain(card.kind)} & names]


def _named(pieces: list[str], known: Sequence[str]) -> Iterator[str]:
    """Commas part the names, but for those within a name as it is spelt. The longest name wins."""
    spelt = set(map(plain, known))
    while pieces:
        starts = (plain(",".join(pieces[:count])) for count in range(len(pieces), 0, -1))
        name = next((start for start in starts if start in spelt), None)
        if name is None:
            raise BadInput(f"Unknown card {pieces[0].strip()!r}. {suggest(pieces[0], known)}")
        yield name
        pieces = pieces[1 + name.count(",") :]
