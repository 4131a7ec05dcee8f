"""A position, with the map of Rome. For a player, also what is printed on the cards and the sheet."""

from collections.abc import Iterator
from typing import Any

from simlab import kit
from simlab.games.rome_and_roll import GAME
from simlab.games.rome_and_roll.city_map import CityMap

LEGEND = (
    "On the map: . and , marsh inside and outside the wall, a capital a hill, F the Forum, ~ the Tiber, = a bridge, "
    "a small letter a bonus, 2Tr a building of seat 2, xx Rubble, ++ a Park."
)
_NOTHING = (": none", ": empty", ": 0", ": no")
_EFFECTS = {"instant": "at once", "produce": "produces", "legion": "legion", "scoring": "scores"}


def position_text(setup: kit.Setup, state: Any) -> str:
    return "\n".join(_position(setup, state, kit.NONE))


def describe_position(state: Any, setup: kit.Setup, seat: int) -> Iterator[str]:
    game = GAME.rulebook.wording.view(setup, state)
    printed = {(table, row.name): row for table in ("blueprints", "advisors") for row in setup.config.tables[table]}
    yield from _position(setup, state, seat)
    if game.over:
        return
    yield from (LEGEND, "To construct:")
    for row in (printed["blueprints", str(each)] for each in game.dealt):
        effects = "; ".join(f"{name} {getattr(row, each)}" for each, name in _EFFECTS.items() if getattr(row, each))
        yield f"  {row.name} ({row.kind}, {' '.join([row.shape, *row.restriction])}), for {row.cost}: {effects}"
    loyalty = game.settings.loyalty
    yield f"Your Advisors (loyalty {loyalty.basic} and {loyalty.advanced} unlock their abilities):"
    for row in (printed["advisors", str(each)] for each in game.advisors_of[game.character[seat]]):
        yield f"  {row.name}: {row.basic}; then {row.advanced}"
    if game.frontier:
        yield "Open to conquest (strength/glory): " + ", ".join(
            f"{at} ({at.strength}/{at.glory})" for at in game.frontier
        )
    if backs := [f"{card.upper} over {card.lower}" for place in game.face_down for card in place]:
        yield f"The backs of Seneca's cards: {'; '.join(backs)}"


def _position(setup: kit.Setup, state: Any, seat: int) -> Iterator[str]:
    game = GAME.rulebook.wording.view(setup, state)
    rows = CityMap(setup.config, setup.players).rows
    for cell in game.city.filled - game.area["forum"]:
        drawn, mark = game.drawn[game.city[cell]], "++" if game.city[cell] in game.parks else "xx"
        rows[cell.row][cell.column] = f"{drawn.owner + 1}{drawn.blueprint.name[:2]}" if drawn.blueprint else mark
    for label, marks in [("", [chr(ord("a") + column) for column in range(len(rows[0]))]), *enumerate(rows, 1)]:
        yield f"{label:2} {''.join(mark.ljust(4) for mark in marks)}".rstrip()
    for line in GAME.rulebook.wording.describe_position(state, setup, seat):
        owner, facts = line.split(": ", 1) if line.startswith("Seat ") else ("", line)
        facts = "; ".join(each for each in facts.split("; ") if not each.endswith(_NOTHING))
        if owner:
            number = int(owner.split()[1]) - 1
            facts = f"{owner}, {game.character[number]}: Overseer: {game.named(game.sheet[number].overseer)}; {facts}"
        yield from [facts] * bool(facts)
    for whose, dice in [("in the pool", game.pool), *((f"of seat {at + 1}", game.sheet[at].dice) for at in game.seats)]:
        yield from [f"Dice {whose}: {'; '.join(map(str, dice))}"] * bool(dice)
