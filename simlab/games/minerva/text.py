"""A position in words: the market, and each seat's sheet and city. Nothing is hidden."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from simlab import kit
from simlab.games.minerva.schema import RESIDENCE, STAFFED
from simlab.games.minerva.table import Table
from simlab.games.minerva.words import GOODS, STACKS

CELL, CELLS_ACROSS = 12, 10
"""A wider city is drawn in several strips."""


def position_text(setup: kit.Setup, state: Any) -> str:
    return "\n".join(_table(setup.game.rulebook.wording.view(setup, state)))


def describe_position(state: Any, setup: kit.Setup, seat: int) -> Iterator[str]:
    game = setup.game.rulebook.wording.view(setup, state)
    yield from _table(game)
    if game.over or seat == kit.NONE:
        return
    yield "Cells are (column, row), and [home+] is a residence with an assistant."
    rows = Table.box.in_play(setup.config, "box", setup.players)
    built, offered = {piece.tile for piece in game.city[seat]}, {*game.lots, *game.partners}
    for title, tiles in (("In your city:", built), ("On offer:", offered)):
        lines = sorted(f"  {_tile(rows[tile], tiles is offered)}" for tile in tiles if tile and tile.is_facility)
        yield from [title, *lines] * bool(lines)


def _tile(row: Any, is_priced: bool) -> str:
    price = f", costs {row.cost or 'nothing'}" * is_priced
    when = " (built)" * (row.when == "built")
    return f"{row.name} ({row.category}{price}): {row.effect or row.scoring}{when}"


def _table(game: Any) -> Iterator[str]:
    if not game.over:
        pairs = zip(game.lots, game.partners, strict=True)
        lots = Counter(" or ".join(str(tile) for tile in pair if tile) for pair in pairs)
        listed = "; ".join(f"{lot} x{count}" if count > 1 else lot for lot, count in sorted(lots.items()))
        yield f"On offer: {listed or 'nothing'}"
        tops = {stack: game.top_of(stack) for stack in STACKS}
        yield "Culture: " + ", ".join(
            f"{top.marks} {stack} for {top.points} VP" if top else f"no {stack} left" for stack, top in tops.items()
        )
    for seat, sheet in enumerate(game.sheet):
        amounts = {good: sheet.goods[good] for good in GOODS} | {"denarii": sheet.denarii, "glory": sheet.glory}
        amounts |= {"VP in culture tiles": sheet.culture_points, "VP in glory tiles": sheet.glory_points}
        held = ", ".join(f"{amount} {name}" for name, amount in amounts.items() if amount) or "nothing"
        reserve = f"in reserve, residences {sheet.residences}, assistants {sheet.assistants_in_reserve}"
        yield f"Seat {seat + 1} has {held}; {reserve}" + f"; order tile {sheet.order_tile}" * bool(sheet.order_tile)
        yield from (line.rstrip() for line in _city({(each.x, each.y): _label(each.tile) for each in game.city[seat]}))


def _label(tile: Any) -> str:
    """A name like 'Temple of Mars' is told apart by its end."""
    name = {RESIDENCE: "[home]", STAFFED: "[home+]"}.get(int(tile), str(tile))
    return (name if len(name) < CELL else name.rpartition(" of ")[2])[: CELL - 1]


def _city(labels: dict[tuple[int, int], str]) -> Iterator[str]:
    xs, ys = zip(*labels, strict=True)
    for left in range(min(xs), max(xs) + 1, CELLS_ACROSS):
        columns = range(left, min(left + CELLS_ACROSS, max(xs) + 1))
        yield " " * 6 + "".join(f"{x:<{CELL}}" for x in columns)
        for y in range(min(ys), max(ys) + 1):
            yield f"{y:>4}  " + "".join(f"{labels.get((x, y), '.'):<{CELL}}" for x in columns)
