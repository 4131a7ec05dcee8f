"""Rome & Roll as a player needs to see it, for `simlab play`. Only the fronts of Seneca's cards are hidden."""

from collections.abc import Iterator
from typing import Any

from simlab.games.rome_and_roll.config import declare
from simlab.games.rome_and_roll.labels import Labels
from simlab.games.rome_and_roll.state import State
from simlab.games.rome_and_roll.text import position_text
from simlab.kit import OVER, Setup

LEGEND = (
    "On the map: . and , marsh inside and outside the wall, a capital a hill, F the Forum, ~ the Tiber, = a bridge, "
    "a small letter a bonus, 2Tr a building of seat 2, xx Rubble."
)
_EFFECTS = {"instant": "at once", "produce": "produces", "legion": "legion", "scoring": "scores"}


def describe_position(state: State, setup: Setup, seat: int) -> Iterator[str]:
    yield from position_text(setup, state).splitlines()
    if state.to_move == OVER:
        return
    say, sheet = Labels(setup, state), state.sheet[seat]
    yield LEGEND
    yield "To construct:"
    yield from (f"  {_blueprint(declare.blueprints(setup.config)[each])}" for each in state.blueprint[: state.slots])
    yield f"Your Advisors (loyalty {setup.components.basic} and {setup.components.advanced} unlock their abilities):"
    advisors = {row.name: row for row in setup.config.tables["advisors"]}
    for name, loyalty in zip(say.advisors(seat), sheet.loyalty, strict=False):
        yield f"  {name}, loyalty {loyalty}: {advisors[name].basic}; then {advisors[name].advanced}"
    if frontier := [at for at in range(len(setup.components.settlement)) if int(state.frontier) >> at & 1]:
        yield "Open to conquest (strength/glory): " + ", ".join(_settlement(say, at) for at in frontier)
    if state.pool_size:
        yield f"Dice to draft: {'; '.join(map(say.face, sorted(state.pool[: state.pool_size])))}"
    if sheet.dice_held:
        yield f"Your dice: {'; '.join(map(say.face, sheet.dice[: sheet.dice_held]))}"
    if setup.players == 1:
        yield f"Seals that Seneca has turned up: {state.seals}"


def describe_move(before: State, move: int, after: State, setup: Setup, seat: int) -> None:
    """Every move is told in full, since one of Seneca's cards is named only as he turns it up."""


def _blueprint(row: Any) -> str:
    effects = [f"{name} {getattr(row, column)}" for column, name in _EFFECTS.items() if getattr(row, column)]
    place = " ".join(map(str, filter(None, [row.shape, row.restriction])))
    return f"{row.name} ({row.kind}, {place}), for {row.cost}: {'; '.join(effects)}"


def _settlement(say: Labels, number: int) -> str:
    settlement = say.components.settlement[number]
    return f"{say.settlement(number)} ({settlement.strength}/{settlement.glory})"
