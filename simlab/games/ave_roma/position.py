"""Ave Roma as a player needs to see it, for `simlab play`. Nothing is hidden."""

from collections.abc import Iterator
from typing import Any

from simlab import kit
from simlab.games.ave_roma.table import AREAS, NO_MARKER, SHADOW_PLAYERS, TOP
from simlab.games.ave_roma.words import AT_ROWS, LOCATIONS


def describe_position(state: Any, setup: kit.Setup, seat: int) -> Iterator[str]:
    game, tables = setup.game.rulebook.wording.view(setup, state), setup.config.tables
    yield "Order: " + ", ".join(f"seat {each + 1}" for each in game.order)
    for location, name in zip(AT_ROWS, ("building", "war", "patron"), strict=True):
        deck = getattr(game, f"{name}_deck")
        yield f"For sale at {location.title()}, with {deck.left} in the deck:"
        for slot in (each for each in range(1, TOP + 1) if deck.row[each]):
            row = tables[f"{name}s"][deck.row[slot]]
            yield f"  {'On top' if slot == TOP else f'Slot {slot}'}: {row.name}, for {row.cost}: {_worth(row)}"
    yield from (_area(game, area) for area in AREAS)
    yield f"Area deck: {game.area_deck.left} left"
    yield from (f"On {at.title()}: {_workers(game.placed[at])}" for at in LOCATIONS if game.placed[at])
    for each in game.seats:
        yield from _board(game, each)
    owned = [tables["patrons"][patron] for patron in game.sheet[seat].patrons.owned] if seat != kit.NONE else []
    yield from ["Your patrons:"] * bool(owned)
    yield from (f"  {row.name}: {_worth(row)}" for row in owned)


def _workers(workers: Any) -> str:
    return " ".join(map(str, workers)) or "none"


def _worth(row: Any) -> str:
    if hasattr(row, "end_bonus"):
        parts = [row.modifier, row.end_bonus and f"at the end {row.end_bonus}"]
    else:
        parts = [row.points and f"{row.points} vp", row.influence and f"{row.influence} influence"]
    return "; ".join(map(str, filter(None, [*parts, row.symbol])))


def _area(game: Any, area: int) -> str:
    province, card = game.area[area], game.area[area].card
    levels = enumerate((sheet.marker[area] for sheet in game.sheet), 1)
    markers = "".join(f", seat {seat} on {level}" for seat, level in levels if level != NO_MARKER)
    shown = f"{card} ({card.top} / {card.bottom})" if card else "empty"
    return f"Area {area}: {shown}{', slid up' * province.slid_up}; cube on {province.cube}{markers}"


def _board(game: Any, seat: int) -> Iterator[str]:
    sheet = game.sheet[seat]
    workers = _workers(sheet.workers)
    workers += "".join(f", a {sheet.trainee[slot]} in training slot {slot}" for slot in sheet.training_slots)
    workers += f"; shadow workers {_workers(game.shadows[seat])}" if game.players == SHADOW_PLAYERS else ""
    yield (
        f"Seat {seat + 1}: {sheet.vp} vp; workers {workers}; {sheet.stock if sheet.stock else 'no goods'}; "
        f"political level {sheet.political_level}; Colosseum space {sheet.colosseum_space}"
    )
    patrons = [f"{each} (active)" if each in sheet.active_patrons else each for each in sheet.patrons.owned]
    if cards := [*sheet.buildings.owned, *sheet.wars.owned, *patrons, *sheet.areas.owned]:
        yield "  " + ", ".join(map(str, cards))
