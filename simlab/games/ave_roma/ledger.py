"""What a replay keeps count of, and what it calls each effect."""

from typing import Any

from simlab.games.ave_roma import action, cards, fees, patrons
from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.state import State
from simlab.kit import Holdings, Ledger, Setup

_TO_CHOOSE = " to choose"


def _holdings(setup: Setup, state: State) -> Holdings:
    found: Holdings = {}
    for seat in range(setup.players):
        player, acting = state.player[seat], seat == state.to_move
        held = dict(zip(n.GOODS, player.goods.tolist(), strict=True))
        held |= {"vp": int(player.earned), "political level": int(player.level)}
        held[f"resource{_TO_CHOOSE}"] = int(state.choices.sum() + state.picks) * acting
        held["free influence"] = int(state.free_influence) * acting
        found |= {(f"Seat {seat + 1}", name): amount for name, amount in held.items()}
    return found


def _helpers(setup: Setup, state: State, **_: Any) -> str:
    return " and ".join(
        row.name for at, row in enumerate(setup.config.tables["patrons"]) if int(state.helpers) >> at & 1
    )


LEDGER = Ledger(
    _holdings,
    {
        action._call_patrons: _helpers,
        cards.give_set_bonus: lambda **_: "Set bonus",
        fees.move_area_card: lambda **_: "The area card",
        patrons.honour: lambda **_: "An honour space",
    },
    only_gained=(_TO_CHOOSE, "free influence"),
)
