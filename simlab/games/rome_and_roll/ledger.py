"""What a replay keeps count of, and what it calls each effect."""

from typing import Any

from simlab.games.rome_and_roll import advisors, production, provinces, sheet
from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.actions import construct, tax
from simlab.games.rome_and_roll.labels import Labels
from simlab.games.rome_and_roll.state import BILL_BITS, State
from simlab.kit import Holdings, Ledger, Setup

_FROM_THE_DIE, _TO_PLACE = " from the die", " to place"


def on_sheet(state: State, seat: int) -> dict[str, int]:
    own = state.sheet[seat]
    stored, tracks = zip(n.GOODS, own.stored.tolist(), strict=False), zip(n.TRACKS, own.track.tolist(), strict=True)
    return {**dict(stored), **dict(tracks), "Nero points": int(own.nero_points)}


def _waiting(state: State, seat: int) -> dict[str, int]:
    """Gains that their owner has yet to store, or to bribe with."""
    waiting = dict.fromkeys([*n.GOODS, "materials"], 0)
    for kind, owner, good, count in state.task[: state.tasks].tolist():
        if owner == seat and kind in (n.RECEIVING, n.PICKING_MATERIAL):
            waiting[n.GOODS[good] if kind == n.RECEIVING else "materials"] += count
    return {name + _TO_PLACE: count for name, count in waiting.items()}


def _on_die(state: State, seat: int) -> dict[str, int]:
    purse = int(state.turn.purse) if seat == state.turn.seat else 0
    return {name + _FROM_THE_DIE: purse >> good * BILL_BITS & (1 << BILL_BITS) - 1 for good, name in enumerate(n.GOODS)}


def _holdings(setup: Setup, state: State) -> Holdings:
    say, found = Labels(setup, state), Holdings()
    for seat in range(state.sides):
        own = state.sheet[seat]
        spent = {"soldiers garrisoned": int(own.garrisoned), "senators deployed": int(own.deployed)}
        held = _on_die(state, seat) | on_sheet(state, seat) | spent | _waiting(state, seat)
        owner = say.seat(seat)
        found |= {(owner, name): amount for name, amount in held.items()}
    return found


def _producer(setup: Setup, state: State, building: int, **_: Any) -> str:
    return f"{Labels(setup, state).building(building)} produces"


def _advisor(setup: Setup, state: State, seat: int, number: int, **_: Any) -> str:
    return Labels(setup, state).advisors(seat)[number]


def _connection(setup: Setup, state: State, **_: Any) -> str:
    first = max((int(state.turn.touched) & -int(state.turn.touched)).bit_length() - 1, 0)
    return f"{Labels(setup, state).settlement(first)} is linked to Rome"


LEDGER = Ledger(
    _holdings,
    {
        production._produce: _producer,
        production.pay_owner: lambda **_: "For the use of the building",
        advisors._use_ability: _advisor,
        provinces.connect_next: _connection,
        construct.take_bonus_squares: lambda **_: "Bonus squares",
        construct.open_building: lambda **_: "Instant bonus",
        tax.mercurys_reward: lambda **_: "Mercury",
        sheet.take_nero_card: lambda **_: "A Nero card",
    },
    only_gained=(_TO_PLACE,),
    only_lost=(_FROM_THE_DIE,),
)
