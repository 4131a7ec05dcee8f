"""What a replay keeps count of, and what it calls each effect."""

from typing import Any

from simlab.games.roma import names as n
from simlab.games.roma import points
from simlab.games.roma.state import SEATS, State
from simlab.kit import Holdings, Ledger, Setup


def _holdings(setup: Setup, state: State) -> Holdings:
    return {
        (f"Seat {seat + 1}", name): int(state.side[name][seat]) for seat in range(SEATS) for name in ("points", "money")
    }


def _card(source: int, **_: Any) -> str:
    return n.SCORE_SOURCES[source].replace("_", " ").title()


LEDGER = Ledger(_holdings, {points.from_stockpile: _card, points.from_rival: _card})
