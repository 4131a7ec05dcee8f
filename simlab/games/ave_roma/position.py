"""Ave Roma as a player needs to see it, for `simlab play`. Nothing is hidden."""

from collections.abc import Iterator
from typing import Any

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.state import State
from simlab.games.ave_roma.text import position_text
from simlab.kit import NONE, OVER, Setup


def describe_position(state: State, setup: Setup, seat: int) -> Iterator[str]:
    yield from position_text(setup, state).splitlines()
    if state.to_move == OVER:
        return
    for deck in range(n.ROWS):
        rows, cards = setup.config.tables[n.TABLES[deck]], [card for card in state.row[deck] if card != NONE]
        yield from [f"For sale at {n.LOCATIONS[deck].title()}:"] * bool(cards)
        yield from (f"  {rows[card].name}, for {rows[card].cost}: {_worth(rows[card])}" for card in cards)
    owned, patrons = int(state.player[seat].owned[n.PATRON]), setup.config.tables["patrons"]
    yield from ["Your patrons:"] * bool(owned)
    yield from (f"  {row.name}: {_worth(row)}" for at, row in enumerate(patrons) if owned >> at & 1)


def _worth(row: Any) -> str:
    if hasattr(row, "end_bonus"):
        parts = [row.modifier, row.end_bonus and f"at the end {row.end_bonus}"]
    else:
        parts = [row.points and f"{row.points} vp", row.influence and f"{row.influence} influence"]
    return "; ".join(map(str, filter(None, [*parts, row.symbol])))
