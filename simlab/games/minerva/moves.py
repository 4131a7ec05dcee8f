"""Each kind of move: its rule and its words. A move names a cell by its column and its row."""

from simlab.games.minerva import activation, culture, purse, rounds, specials, turn
from simlab.games.minerva import names as n
from simlab.games.minerva.drawing import cell_of, tile_name, tiles_of
from simlab.games.minerva.state import ROW, STEP, State, Task
from simlab.games.minerva.tasks import count_down, pop
from simlab.kit import Setup
from simlab.kit.moves import Kind, Step

_DECLINED = {n.HIRING: "hires no assistant", n.SHIFTING: "leaves it where it was"}


def _on_cell(step: Step) -> Step:
    return lambda state, components, x, y: step(state, components, x + y * ROW)


def _at(x: int, y: int) -> str:
    return "at ({}, {})".format(*cell_of(x + y * ROW))


def _tile_at(setup: Setup, state: State, x: int, y: int) -> str:
    return f"{tile_name(setup, tiles_of(state, state.to_move)[cell_of(x + y * ROW)])} {_at(x, y)}"


def _purchase(setup: Setup, tile: int, partner: int) -> str:
    deed = f"{'takes' if tile == n.ROUND_TILE else 'buys'} {tile_name(setup, tile)}"
    return f"{deed} and discards {tile_name(setup, partner)}" if partner else deed


def _placement(setup: Setup, task: Task, x: int, y: int) -> str:
    return f"places {'it' if task.tile == n.RESIDENCE else tile_name(setup, task.tile)} {_at(x, y)}"


def _line(setup: Setup, state: State, task: Task, direction: int) -> str:
    if direction == n.NOWHERE:
        return "activates nothing"
    city, spot, names = tiles_of(state, state.to_move), int(task.spot), []
    while (tile := city.get(cell_of(spot := spot + STEP[direction]), n.EMPTY)) >= n.FIRST_TILE:
        names.append(tile_name(setup, tile))
    return f"activates the line to the {n.DIRECTION_NAMES[direction]} ({', '.join(names)})"


def _use(setup: Setup, task: Task, way: int, times: int) -> str:
    stored, name = setup.components.tile[task.tile].way[way], tile_name(setup, task.tile)
    amounts = zip(stored["price"].tolist(), (*n.GOODS, "d"), strict=True)
    price = ", ".join(f"{amount * times} {kind}" for amount, kind in amounts if amount)
    return f"pays {price} to {name}" if stored["exchange"] else f"takes choice {way + 1} of {name}"


def _refusal(setup: Setup, task: Task) -> str:
    if task.kind == n.USING:
        return f"makes no {'more ' if task.detail else ''}use of {tile_name(setup, task.tile)}"
    return _DECLINED.get(task.kind, "forgoes the rest of the effect")


MOVES = {
    n.BUY: Kind(turn.buy, _purchase),
    n.RESIDE: Kind(turn.take_residence, "takes a residence"),
    n.ASSIST: Kind(turn.take_assistant, "takes an assistant from the reserve"),
    n.PASS: Kind(turn.pass_turn, "passes"),
    n.END_TURN: Kind(rounds.end_turn, "ends the turn"),
    n.HIRE: Kind(rounds.hire, lambda way: f"hires an assistant with {'glory' if way == n.WITH_GLORY else 'denarii'}"),
    n.END_ROUND: Kind(rounds.end_round, lambda state: f"Round {state.round_number} ends"),
    n.PLACE: Kind(_on_cell(turn.place), _placement),
    n.STAFF: Kind(_on_cell(turn.staff), lambda x, y: f"puts it on the residence {_at(x, y)}"),
    n.AIM: Kind(activation.aim, _line),
    n.SELL: Kind(purse.sell, lambda good: f"sells {n.GOODS[good]}"),
    n.USE: Kind(activation.use, _use),
    n.PICK: Kind(
        (lambda sheet, components, good: purse.gain_goods(sheet, components, good, 1), count_down),
        lambda good: f"chooses {n.GOODS[good]}",
    ),
    n.INSPIRE: Kind(culture.inspire, lambda stack: f"puts a cultural point into {n.STACK_NAMES[stack]}"),
    n.DECLINE: Kind(pop, _refusal),
    n.HONOUR: Kind((culture.take_top_tile, count_down), lambda stack: f"takes the top {n.STACK_NAMES[stack]} tile"),
    n.BATHE: Kind(_on_cell(specials.bathe), lambda setup, state, x, y: f"activates {_tile_at(setup, state, x, y)}"),
    n.LIFT: Kind(_on_cell(specials.lift), lambda setup, state, x, y: f"lifts {_tile_at(setup, state, x, y)}"),
    n.SHIFT: Kind(_on_cell(specials.shift), _placement),
    n.DEMOLISH: Kind(_on_cell(specials.demolish), lambda x, y: f"demolishes the residence {_at(x, y)}"),
}
