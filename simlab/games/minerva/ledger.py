"""What a replay keeps count of, and what it calls each effect."""

from simlab.games.minerva import activation, culture, rounds, turn
from simlab.games.minerva import names as n
from simlab.games.minerva.drawing import tile_name
from simlab.games.minerva.state import Sheet, State
from simlab.kit import Holdings, Ledger, Setup

_MARKS = (*(f"{name} points" for name in n.STACK_NAMES), "cultural points")


def on_sheet(sheet: Sheet) -> dict[str, int]:
    return {
        **dict(zip(n.GOODS, sheet.goods.tolist(), strict=True)),
        "d": int(sheet.denarii),
        "glory": int(sheet.glory),
        "VP in culture tiles": int(sheet.culture_points),
        "VP in glory tiles": int(sheet.glory_points),
    }


def _holdings(setup: Setup, state: State) -> Holdings:
    found: Holdings = {}
    for seat in range(setup.players):
        marks = dict(zip(_MARKS, (state.culture * (seat == state.to_move)).tolist(), strict=True))
        found |= {(f"Seat {seat + 1}", name): amount for name, amount in (on_sheet(state.sheet[seat]) | marks).items()}
    return found


LEDGER = Ledger(
    _holdings,
    {
        activation.pay_out: lambda setup, tile, **_: tile_name(setup, tile),
        culture.take_top_tile: lambda stack, **_: f"The top {n.STACK_NAMES[stack]} tile",
        turn._take_action: lambda **_: "The fee",
        rounds._next_in_play: lambda **_: "For having passed",
        rounds._award_glory: lambda **_: "Glory tiles",
    },
    only_gained=_MARKS,
)
