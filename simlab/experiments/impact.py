"""The causal worth of each card: bar one seat from it, or grant it, and replay the same deals."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from simlab.analysis import cards
from simlab.analysis.changes import treated_wins
from simlab.analysis.findings import about, changed
from simlab.analysis.moments import paired_moments
from simlab.analysis.result import Result
from simlab.engine.game import Card
from simlab.engine.table import Terms
from simlab.errors import BadInput, plain, suggest
from simlab.experiments.arms import experiment
from simlab.runs.plan import Plan
from simlab.runs.workers import Workers

BARRED, GRANTED = "barred", "granted"


def study_impact(plan: Plan, names: Sequence[str], out: Path | None, workers: Workers, tolerance: float) -> Result:
    chosen, base = _chosen(plan.setup.game.cards(plan.setup.config), names), replace(plan, terms=Terms(treats=True))
    plans = {(card, BARRED): replace(plan, terms=Terms(True, barred=card.number)) for card in chosen}
    plans |= {
        (card, GRANTED): replace(plan, terms=Terms(True, granted=card.number)) for card in chosen if card.grantable
    }
    with experiment("impact", [base, *plans.values()], out, workers) as arms:
        untouched, runs = arms.play_all({"": base}, plans)
    naive = list(cards.card_findings(untouched[""], tolerance))
    findings = []
    for (card, how), run in runs.items():
        # Either way a positive figure says that the card helps.
        without, with_it = (run, untouched[""]) if how == BARRED else (untouched[""], run)
        worth = paired_moments(without, with_it, "players", treated_wins)[()].difference(len(runs))
        offered = [each["offered"] for each in about(naive, "card_taken", kind=card.kind) if each.subject == card.name]
        findings.append(
            changed(
                "impact", card.name, worth, tolerance, kind=card.kind, how=how, evidence="causal", offered=sum(offered)
            )
        )
    findings.sort(key=lambda each: -each.estimate)
    findings += [
        each
        for each in about(naive, "card")
        if any((card.name, card.kind) == (each.subject, each["kind"]) for card in chosen)
    ]
    return Result("impact", arms.folder, [untouched[""], *runs.values()], findings, tolerance)


def _chosen(every: list[Card], names: Sequence[str]) -> list[Card]:
    """`names` may be cards or kinds of card."""
    known = list(dict.fromkeys(name for card in every for name in (card.name, card.kind)))
    for name in names:
        if plain(name) not in map(plain, known):
            raise BadInput(f"Unknown card {name!r}. {suggest(name, known)}")
    return [card for card in every if not names or {plain(card.name), plain(card.kind)} & set(map(plain, names))]
