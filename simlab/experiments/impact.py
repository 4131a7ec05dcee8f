"""The causal worth of each card: bar one seat from it, or grant it, and replay the same deals."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, product
from pathlib import Path

from simlab.analysis import cards, pairs
from simlab.analysis.findings import Finding, about
from simlab.analysis.prices import Price, prices
from simlab.analysis.result import Result
from simlab.analysis.worth import BARRED, GRANTED, worth
from simlab.bots.loading import load_strategy
from simlab.config.config import Config
from simlab.config.numbers import numbers_in
from simlab.engine.deals import IN_TURN
from simlab.engine.game import Card
from simlab.engine.records import NONE
from simlab.engine.setup import Setup
from simlab.engine.table import Conditions, GameTable
from simlab.errors import BadInput, plain, suggest
from simlab.experiments.arms import Arms, experiment
from simlab.notices import notify
from simlab.runs.plan import MAX_SEED, Plan
from simlab.runs.workers import Workers

DEALS = 24
PAIR_GAMES = 2
"""An arm of a pair plays so many times the games, since its figure has the noise of four arms."""


def study_impact(
    plan: Plan, names: str, most_pairs: int, out: Path | None, workers: Workers, tolerance: float
) -> Result:
    chosen = chosen_cards(plan.setup.game.cards(plan.setup.config), names)
    chosen = [card._replace(grantable=False) if _goes_astray(plan.setup, card) else card for card in chosen]
    # The folder is named as if seats were treated in turn, so that an experiment stored that way goes on in it.
    base, plans = _arms(plan, chosen, IN_TURN)
    with experiment("impact", [base, *plans.values()], out, workers) as arms:
        base, plans = _arms(plan, chosen, plan.deals.fair_treatment)
        played, runs = arms.play_all({"": base}, plans)
        untouched, granted = played[""], {card: run for (card, how), run in runs.items() if how == GRANTED}
        likely = pairs.likeliest(untouched, granted, chosen)[:most_pairs] if most_pairs else []
        confirmed = _confirmed(base, likely, arms)
    keys = {(card.kind, card.name) for card in chosen}
    findings = [
        worth(card.kind, card.name, how, untouched, run, tolerance, len(runs)) for (card, how), run in runs.items()
    ]
    findings.sort(key=lambda each: -each.estimate)
    findings += [*prices(findings, costs_of(plan.setup.config, chosen), tolerance), *confirmed]
    naive = about(cards.card_findings(untouched, tolerance), "card")
    findings += [each for each in naive if (each["kind"], each.subject) in keys]
    return Result("impact", arms.folder, [untouched, *runs.values()], findings, tolerance)


def _goes_astray(setup: Setup, card: Card) -> bool:
    """Whether `setup` takes a granted card from its seat again, as one that gathers the hands before it deals does."""
    if not (card.grantable and setup.game.rulebook and setup.game.rulebook.outline.granted):
        return False
    table = GameTable(setup, [load_strategy("random", setup)], conditions=Conditions(granted=card.number))
    if is_lost := not all(setup.game.rulebook.keeps_its_grant(setup, each) for each in table.deal(range(DEALS)).states):
        notify(
            f"A granted {card.name} does not reach its seat, so there is no figure for that: `setup` takes it away "
            "again. Leave out `granted=True`, and simlab grants it in the deal."
        )
    return is_lost


def _confirmed(base: Plan, likely: list[tuple[Card, Card]], arms: Arms) -> list[Finding]:
    """On seeds that the screen has not seen. The strongest comes first."""
    fresh = replace(base, games=base.games * PAIR_GAMES, seed=(base.seed + 1) % MAX_SEED)
    squares = [list(product((first.number, NONE), (NONE, second.number))) for first, second in likely]
    if likely:
        arms.workers.watcher.say(f"Trying the likeliest {len(likely)} pairs, on fresh seeds.")
    runs = arms.play(
        {
            (granted, barred): replace(fresh, conditions=replace(base.conditions, granted=granted, barred=barred))
            for granted, barred in chain(*squares)
        }
    )
    found = (
        pairs.together(first.name, second.name, [runs[corner] for corner in square], len(likely))
        for (first, second), square in zip(likely, squares, strict=True)
    )
    return sorted(found, key=lambda each: -each.estimate)


def costs_of(config: Config, chosen: list[Card]) -> dict[str, Price]:
    """From the column `cost` of the row that bears a card's name. Text such as `2 wood, stone` counts its goods."""
    names, found = {card.name for card in chosen}, {}
    for table, rows in config.tables.items():
        for row in (row for row in rows if getattr(row, "name", None) in names):
            cost = getattr(row, "cost", None)
            if isinstance(cost, str):
                goods = sum((numbers_in(part) or [1])[0] for part in cost.split(",") if part.strip())
                found[row.name] = Price(table, goods, True)
            elif isinstance(cost, int | float):
                found[row.name] = Price(table, cost, False)
    return found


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
