"""Rome & Roll in words: a move, what came of it, and a position with its map."""

from collections import Counter
from collections.abc import Iterator

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.config.build_city import city_of
from simlab.games.rome_and_roll.labels import Labels, listed
from simlab.games.rome_and_roll.ledger import LEDGER, on_sheet
from simlab.games.rome_and_roll.moves import MOVES
from simlab.games.rome_and_roll.state import State
from simlab.kit import Setup, bits_of, unpack
from simlab.kit.moves import move_words
from simlab.kit.shapes import ROW, square_name

__all__ = ["LEDGER", "move_text", "outcome_text", "position_text"]


def move_text(setup: Setup, state: State, move: int) -> str:
    say = Labels(setup, state)
    return move_words(MOVES, setup, state, move, say.seat(state.to_move), say=say)


def outcome_text(setup: Setup, before: State, move: int, after: State) -> str:
    say, kind, notes = Labels(setup, after), unpack(move)[0], []
    if kind == n.ROLL:
        notes.append("; ".join(map(say.face, sorted(after.pool[: after.pool_size]))))
    if kind == n.SENECA_DRAFTS:
        (face,) = Counter(before.pool[: before.pool_size]) - Counter(after.pool[: after.pool_size])
        notes.append(f"rolls {after.seneca_roll} and takes {say.face(face)}")
    if kind == n.SENECA_ACTS:
        notes.append(say.seneca_card(before.seneca_hand[before.seneca_flipped]))
        notes += [f"takes {say.settlement(at)}" for at in bits_of(after.conquered & ~before.conquered)]
    for seat in range(setup.players, len(after.sheet)):
        if after.sheet[seat].foreman & ~before.sheet[seat].foreman:
            notes.append(f"Seneca's Foreman goes to the {say.slot(next(bits_of(after.sheet[seat].foreman)))}")
    return "; ".join(notes)


def position_text(setup: Setup, state: State) -> str:
    say = Labels(setup, state)
    lines = [
        *_map(say),
        f"Blueprints: {', '.join(say.slot(slot) for slot in range(state.slots))}",
        f"Favours free: {say.favours(state.favours) or 'none'}. Nero cards taken: {state.nero_taken}.",
    ]
    for seat in range(state.sides):
        lines += _sheet(say, seat)
    return "\n".join(lines)


def _map(say: Labels) -> Iterator[str]:
    """A building is its owner's seat and the start of its name; xx is Rubble and ++ a Park."""
    squares, state = dict(city_of(say.config, say.setup.players).squares), say.state
    for number in range(1, state.buildings):
        building = state.building[number]
        mark = "++" if state.parks >> number & 1 else "xx"
        if building.blueprint >= 0:
            mark = f"{building.owner + 1}{say.blueprint(building.blueprint)[:2]}"
        squares.update({divmod(square, ROW): mark for square in say.squares(building.outline, building.anchor)})
    rows, columns = (last + 1 for last in max(squares))
    yield "   " + "".join(f"{square_name(column)[0]:4}" for column in range(columns)).rstrip()
    for row in range(rows):
        yield f"{row + 1:2} " + "".join(f"{squares[row, column]:4}" for column in range(columns)).rstrip()


def _sheet(say: Labels, seat: int) -> Iterator[str]:
    sheet = say.state.sheet[seat]
    yield f"{say.seat(seat)}: {listed(on_sheet(say.state, seat))}"
    held = {
        "Foreman": ", ".join(map(say.slot, bits_of(sheet.foreman))),
        "Favours": say.favours(sheet.favours),
        "settlements": ", ".join(map(say.settlement, bits_of(sheet.settlements))),
        "roads": ", ".join(map(say.road, bits_of(sheet.roads))),
    }
    if seat < say.setup.players:
        held["Overseer"] = say.building(sheet.overseer)
        held["spent"] = listed({"soldiers": sheet.garrisoned, "senators": sheet.deployed})
        held["loyalty"] = listed(dict(zip(say.advisors(seat), sheet.loyalty, strict=False)))
    yield "  " + "; ".join(f"{name}: {what}" for name, what in held.items() if what not in ("", "nothing"))
