"""What holds in every position of Minerva."""

from collections import Counter

from simlab.games.minerva import names as n
from simlab.games.minerva.drawing import pieces_of, tiles_of
from simlab.games.minerva.state import BUCKETS, Components, State
from simlab.kit import OVER, Setup, bits_of


def check(setup: Setup, state: State) -> None:
    for seat in range(state.players):
        _sheet(setup.components, state, seat)
        _city(setup.components, state, seat)
    _supply(setup.components, state)
    orders = sorted(order for order in state.sheet["order"].tolist() if order)
    assert orders == list(range(1, state.passes + 1)), "an order tile went astray"
    if state.to_move == OVER:
        assert state.round_number == setup.components.rounds and state.passes == state.players
        assert not state.culture.any(), "cultural points outlasted their turn"


def _sheet(components: Components, state: State, seat: int) -> None:
    sheet = state.sheet[seat]
    assert 0 <= sheet.goods.min() <= sheet.goods.max() <= components.resource_limit
    assert sheet.denarii + int(sheet.goods.sum()) * int(components.sale_price) >= 0, "a debt cannot be covered"
    assert sheet.denarii >= 0 or seat == state.to_move, "a debt was left unpaid"
    assert sheet.glory >= 0 and 0 <= sheet.reserve <= sheet.assistants <= components.assistants
    assert 0 <= sheet.residences <= components.residences - sheet.built[n.RESIDENTIAL]


def _is_connected(cells: set[tuple[int, int]]) -> bool:
    front = [cells.pop()]
    for x, y in front:
        reached = cells & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        cells -= reached
        front += reached
    return not cells


def _city(components: Components, state: State, seat: int) -> None:
    sheet, pieces, tiles = state.sheet[seat], list(pieces_of(state, seat)), tiles_of(state, seat)
    assert len(tiles) == len(pieces), "two tiles share a cell"
    for piece in pieces:
        found = state.bucket[seat, state.piece[piece].spot % BUCKETS]
        while found and found != piece:
            found = state.piece[found].chained
        assert found, "a tile cannot be found by its cell"
    categories = Counter(components.tile["category"][list(tiles.values())].tolist())
    assert sheet.built.tolist() == [categories[category] for category in range(n.CATEGORIES)]
    assert len(list(bits_of(sheet.temples))) == categories[n.TEMPLE]
    assert list(tiles.values()).count(n.STAFFED) <= sheet.assistants - sheet.reserve
    may_be_split = components.circus_may_split and sheet.residences + categories[n.RESIDENTIAL] < components.residences
    has_aqueduct = (components.tile["built_powers"][list(tiles.values())] >> n.RELOCATION & 1).any()
    may_be_split = may_be_split or (components.aqueduct_may_strand_residences and has_aqueduct)
    assert may_be_split or _is_connected(set(tiles)), "a city is in pieces"


def _supply(components: Components, state: State) -> None:
    """With rivals no tile ever leaves the game; alone, partners do."""
    seats = range(state.players)
    seen = Counter(state.lot[: state.lots].ravel().tolist())
    seen.update(tile for seat in seats for tile in tiles_of(state, seat).values())
    seen.update(int(task["tile"]) for task in state.task[: state.tasks] if task["kind"] == n.PLACING)
    seen.subtract([int(components.fountain)] * int(state.players))
    seen.subtract(state.granted.tolist())
    for tile in range(n.FIRST_TILE, components.tiles):
        lost = int(components.starting[tile]) + int(components.stacked[tile]) - int(state.stacked[tile]) - seen[tile]
        assert lost == 0 or (lost > 0 and (state.players == 1 or state.grants_due)), "a tile went astray"
    stacks = (state.stacked[: components.first_temple], state.stacked[components.first_temple :])
    assert state.stack_size.tolist() == [stack.sum() for stack in stacks]
    assert (state.culture_taken <= components.culture_tiles).all()
    won = sum(components.culture["points"][stack, :taken].sum() for stack, taken in enumerate(state.culture_taken))
    assert state.sheet["culture_points"].sum() == won, "a culture tile went astray"
