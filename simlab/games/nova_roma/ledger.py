"""What a replay keeps count of, and what it calls each effect."""

from typing import Any

from simlab.games.nova_roma import city, estate, followers, hippodrome, labels
from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.state import State
from simlab.kit import Holdings, Ledger, Setup
from simlab.kit.shapes import square_name


def _holdings(setup: Setup, state: State) -> Holdings:
    found: Holdings = {}
    for side in range(setup.components.sides if setup.players == 1 else setup.players):
        house, owner = state.house[side], labels.side(setup, side)
        found |= {(owner, name): amount for name, amount in zip(n.STOCK, house.has.tolist(), strict=False)}
        points = zip(n.SCORE_SOURCES, house.points.tolist(), strict=False)
        found |= {(owner, f"VP for {name}"): amount for name, amount in points}
    return found


def _follower(setup: Setup, state: State, seat: int, slot: int, **_: Any) -> str:
    return f"The {labels.name(setup, 'followers', state.house[seat].row[slot])}"


def _tile(setup: Setup, state: State, seat: int, cell: int, **_: Any) -> str:
    return labels.tile(setup, state.house[seat].tile[cell])


def _token(setup: Setup, site: int, **_: Any) -> str:
    return f"The token on {square_name(int(setup.components.site_square[site]))}"


LEDGER = Ledger(
    _holdings,
    {
        followers.activate: _follower,
        estate._run_tile: _tile,
        city._pay_token: _token,
        hippodrome.award_chariot: lambda **_: "The Chariot",
    },
    whole=(city.add_blocks, estate.lay_tile),
)
