"""Each kind of move: its rule and its words. The third number of a main action is its aids."""

from collections import Counter
from collections.abc import Callable

from simlab.games.rome_and_roll import advisors, gains, paying, production, provinces, rounds, turn
from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.actions import conquer, construct, expand, raise_legions, saturn, tax, trade
from simlab.games.rome_and_roll.labels import Labels, listed
from simlab.games.rome_and_roll.solo import campaign, drafting, rubble, seneca
from simlab.games.rome_and_roll.state import Sheet, State
from simlab.games.rome_and_roll.tasks import count_down, pop, top
from simlab.kit.moves import Kind, Step, by_kind
from simlab.kit.records import Task

_STOPS = {
    n.DOUBLE_DRAFTING: "drafts no second die yet",
    n.CHOOSING_PRODUCER: "produces nothing",
    n.STEALING: "finds nothing to steal",
    n.CLAIMING: "finds no Favour to claim",
    n.SETTLING: "finds no free settlement",
}
_place = by_kind({n.PLACING: construct.place, n.SATURN_PLACING: saturn.place})


def _action(rule: Step, deed: str | Callable[[Labels, int, int], str]) -> Kind:
    def words(say: Labels, state: State, task: Task, first: int, second: int, aids: int) -> str:
        gods = say.favours(aids | n.JUPITER * (task.kind == n.ACTING and state.turn.actions > 0))
        helpers = " and ".join(filter(None, (gods, "a Senator" if aids & n.SENATOR else "")))
        return (deed(say, first, second) if callable(deed) else deed) + (f" with {helpers}" if helpers else "")

    return Kind(rule, words)


def _construction(say: Labels, slot: int, packed_terms: int) -> str:
    fish, waived = divmod(packed_terms, construct.FISH_STEP)
    terms = [f"1 {n.GOODS[waived]} less"] if waived != construct.FULL_PRICE else []
    terms += [f"{fish} Fish for the walk"] if fish else []
    return f"constructs a {say.slot(slot)}" + (f" ({', '.join(terms)})" if terms else "")


def _sale(say: Labels, good: int, jewellery: int) -> str:
    sold = Counter({n.GOODS[good]: say.components.trade_set - jewellery}) + Counter(jewellery=jewellery)
    return f"trades {listed(sold)}"


def _draft(say: Labels, task: Task, face: int) -> str:
    return f"{'double-drafts' if task.kind == n.DOUBLE_DRAFTING else 'drafts'} {say.face(face)}"


def _pick(say: Labels, sheet: Sheet, die: int, face: int, how: int) -> str:
    turned = f", turned by {'Minerva' if how == n.BY_MINERVA else 'an Advisor'} to {say.face(face)}"
    return f"plays {say.face(sheet.dice[die])}" + (turned if how != n.AS_ROLLED else "")


def _seizure(say: Labels, at: int, _: int, aids: int) -> str:
    return f"takes {say.settlement(at)} (strength {say.components.settlement[at].strength})" + " with Mars" * bool(aids)


MOVES = {
    n.CONSTRUCT: _action(construct.construct, _construction),
    n.RAISE_LEGIONS: _action(
        lambda state, components, _a, _b, aids: raise_legions.raise_legions(state, components, aids), "raises legions"
    ),
    n.CONQUER: _action(conquer.conquer, "conquers"),
    n.EXPAND: _action(lambda state, components, _a, _b, aids: expand.expand(state, components, aids), "expands"),
    n.TAX: _action(
        lambda state, components, region, _, aids: tax.tax(state, components, region, aids),
        lambda say, region, _: f"taxes {'every region' if region == tax.EVERY_REGION else say.region(region)}",
    ),
    n.TRADE: _action(trade.trade, _sale),
    n.ROLL: Kind(rounds.roll, "The dice are rolled"),
    n.DRAFT: Kind(rounds.draft, _draft),
    n.PICK_DIE: Kind(turn.pick_die, _pick),
    n.END_TURN: Kind(turn.end_turn, lambda state: "ends the turn" if state.turn.actions else "takes no action"),
    n.END_ROUND: Kind(rounds.end_round, "The round ends"),
    n.STOP: Kind(pop, lambda task: _STOPS.get(task.kind, "stops there")),
    n.SETTLE: Kind((provinces.take_settlement, pop), lambda say, at: f"starts in {say.settlement(at)}"),
    n.PLACE: Kind(
        lambda state, components, outline, anchor: _place(top(state).kind, state, components, outline, anchor),
        lambda say, task, outline, anchor: f"draws the {say.slot(task.subject)} on {say.site(outline, anchor)}",
    ),
    n.WALK: Kind(construct.walk, lambda fish: f"walks the Overseer on for {fish} Fish"),
    n.MUSTER: Kind(raise_legions.muster, lambda say, building: f"musters at {say.building(building)}"),
    n.SEIZE: Kind(lambda state, components, at, _, aids: conquer.seize(state, components, at, aids), _seizure),
    n.RENOVATE: Kind(expand.build_road, lambda say, road: f"renovates {say.road(road)}"),
    n.INVOKE_SATURN: Kind(saturn.invoke, lambda say, slot: f"has Saturn build a {say.slot(slot)}"),
    n.LIFT: Kind(turn.lift, lambda good: f"takes the {n.GOODS[good]} off the die"),
    n.BRIBE: Kind(
        lambda state, components, seat, _, advisor: advisors.bribe(state, components, seat, advisor),
        lambda say, seat, good, advisor: f"bribes {say.advisors(seat)[advisor]} with {n.GOODS[good]}",
    ),
    n.STORE: Kind(gains.store, lambda good: f"stores {n.GOODS[good]}"),
    n.GIVE_UP: Kind(paying.give_up, lambda good: f"gives up {n.GOODS[good]} in exchange"),
    n.RUN: Kind(production.run, lambda say, building: f"runs {say.building(building)}"),
    n.STEAL: Kind(gains.steal, lambda say, good, victim: f"steals {n.GOODS[good]} from {say.seat(victim)}"),
    n.CLAIM: Kind((gains.claim_favour, count_down), lambda say, god: f"claims {say.favours(god)}"),
    n.MAKE_PARK: Kind(construct.make_park, lambda say, area: f"turns {say.building(area)} into a Park"),
    n.SENECA_DRAFTS: Kind(drafting.draft, "Seneca drafts"),
    n.SENECA_ACTS: Kind(seneca.act, "Seneca flips a card"),
    n.SENECA_PAVES: Kind(campaign.pave, lambda say, road: f"Seneca renovates {say.road(road)}"),
    n.PLACE_RUBBLE: Kind(
        rubble.place_rubble, lambda say, outline, anchor: f"Seneca's Rubble goes on {say.site(outline, anchor)}"
    ),
}
