"""Ave Roma's positions in words. Nothing is hidden."""

from collections.abc import Iterator
from typing import Any

from simlab import kit
from simlab.games.ave_roma.table import AREAS, NO_MARKER, SHADOW_PLAYERS, SLOTS, TOP
from simlab.games.ave_roma.words import AT_ROWS, LOCATIONS


def position_text(setup: kit.Setup, state: Any) -> str:
    game = setup.game.rulebook.wording.view(setup, state)
    lines = ["Order: " + ", ".join(f"seat {seat + 1}" for seat in game.order)]
    for location, (deck, _) in _rows(game).items():
        cards = ", ".join(str(deck.row[slot] or "nothing") for slot in SLOTS)
        top = f", and {deck.row[TOP]} on top" if deck.row[TOP] else ""
        lines.append(f"{location.title()}: {cards}; {deck.left} in the deck{top}")
    lines += [*(_area(game, area) for area in AREAS), f"Area deck: {game.area_deck.left} left"]
    lines += [f"On {at.title()}: {_workers(game.placed[at])}" for at in LOCATIONS if game.placed[at]]
    return "\n".join(lines + [line for seat in game.seats for line in _board(game, seat)])


def describe_position(state: Any, setup: kit.Setup, seat: int) -> Iterator[str]:
    """For `simlab play`, with what the cards cost and do."""
    game, tables = setup.game.rulebook.wording.view(setup, state), setup.config.tables
    yield from position_text(setup, state).splitlines()
    if game.over:
        return
    for location, (deck, table) in _rows(game).items():
        rows = [tables[table][card] for card in deck.row if card]
        yield from [f"For sale at {location.title()}:"] * bool(rows)
        yield from (f"  {row.name}, for {row.cost}: {_worth(row)}" for row in rows)
    owned = [tables["patrons"][patron] for patron in game.sheet[seat].patrons.owned]
    yield from ["Your patrons:"] * bool(owned)
    yield from (f"  {row.name}: {_worth(row)}" for row in owned)


def _rows(game: Any) -> dict[str, tuple[Any, str]]:
    decks = (game.building_deck, "buildings"), (game.war_deck, "wars"), (game.patron_deck, "patrons")
    return dict(zip(AT_ROWS, decks, strict=True))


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
