"""Rome & Roll in words: a move, what came of it, and a position with its map."""

from collections import Counter
from collections.abc import Iterator

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.actions.construct import FISH_STEP, FULL_PRICE
from simlab.games.rome_and_roll.actions.tax import EVERY_REGION
from simlab.games.rome_and_roll.config.build_city import city_of
from simlab.games.rome_and_roll.labels import Labels
from simlab.games.rome_and_roll.ledger import LEDGER, on_sheet
from simlab.games.rome_and_roll.state import State
from simlab.kit import Setup, bits_of, unpack
from simlab.kit.shapes import ROW, square_name

__all__ = ["LEDGER", "move_text", "outcome_text", "position_text"]

_STOPS = {
    n.DOUBLE_DRAFTING: "drafts no second die yet",
    n.CHOOSING_PRODUCER: "produces nothing",
    n.STEALING: "finds nothing to steal",
    n.CLAIMING: "finds no Favour to claim",
    n.SETTLING: "finds no free settlement",
}


def move_text(setup: Setup, state: State, move: int) -> str:
    kind, a, b, c = unpack(move)
    say, task = Labels(setup, state), state.task[state.tasks - 1]
    if kind < n.ROLL:
        aids = [say.favours(c | n.JUPITER * (task.kind == n.ACTING and state.turn.actions > 0))]
        aids += ["a Senator"] if c & n.SENATOR else []
        helped = f" with {' and '.join(filter(None, aids))}" if any(aids) else ""
        return f"{say.seat(state.to_move)} {_action(say, kind, a, b)}{helped}"
    where = " ".join(map(square_name, say.squares(a, b))) if kind in (n.PLACE, n.PLACE_RUBBLE) else ""
    plain = {
        n.ROLL: lambda: "The dice are rolled",
        n.END_ROUND: lambda: "The round ends",
        n.SENECA_DRAFTS: lambda: "Seneca drafts",
        n.SENECA_ACTS: lambda: "Seneca flips a card",
        n.SENECA_PAVES: lambda: f"Seneca renovates {say.road(a)}",
        n.PLACE_RUBBLE: lambda: f"Seneca's Rubble goes on {where}",
    }
    by_a_player = {
        n.DRAFT: lambda: f"{'double-drafts' if task.kind == n.DOUBLE_DRAFTING else 'drafts'} {say.face(a)}",
        n.PICK_DIE: lambda: _pick(say, a, b, c),
        n.END_TURN: lambda: "ends the turn" if state.turn.actions else "takes no action",
        n.STOP: lambda: _STOPS.get(task.kind, "stops there"),
        n.SETTLE: lambda: f"starts in {say.settlement(a)}",
        n.PLACE: lambda: f"draws the {say.slot(task.subject)} on {where}",
        n.WALK: lambda: f"walks the Overseer on for {a} Fish",
        n.MUSTER: lambda: f"musters at {say.building(a)}",
        n.SEIZE: lambda: (
            f"takes {say.settlement(a)} (strength {say.components.settlement[a].strength})" + " with Mars" * bool(c)
        ),
        n.RENOVATE: lambda: f"renovates {say.road(a)}",
        n.INVOKE_SATURN: lambda: f"has Saturn build a {say.slot(a)}",
        n.LIFT: lambda: f"takes the {n.GOODS[a]} off the die",
        n.BRIBE: lambda: f"bribes {say.advisors(state.to_move)[b]} with {n.GOODS[a]}",
        n.STORE: lambda: f"stores {n.GOODS[a]}",
        n.GIVE_UP: lambda: f"gives up {n.GOODS[a]} in exchange",
        n.RUN: lambda: f"runs {say.building(a)}",
        n.STEAL: lambda: f"steals {n.GOODS[a]} from {say.seat(b)}",
        n.CLAIM: lambda: f"claims {say.favours(a)}",
        n.MAKE_PARK: lambda: f"turns {say.building(a)} into a Park",
    }
    return plain[kind]() if kind in plain else f"{say.seat(state.to_move)} {by_a_player[kind]()}"


def _action(say: Labels, action: int, a: int, b: int) -> str:
    if action == n.CONSTRUCT:
        fish, waived = divmod(b, FISH_STEP)
        terms = [f"1 {n.GOODS[waived]} less"] if waived != FULL_PRICE else []
        terms += [f"{fish} Fish for the walk"] if fish else []
        return f"constructs a {say.slot(a)}" + (f" ({', '.join(terms)})" if terms else "")
    if action < n.TAX:
        return {n.RAISE_LEGIONS: "raises legions", n.CONQUER: "conquers", n.EXPAND: "expands"}[action]
    if action == n.TAX:
        return f"taxes {'every region' if a == EVERY_REGION else say.region(a)}"
    return "trades " + _listed(Counter({n.GOODS[a]: say.components.trade_set - b}) + Counter(jewellery=b))


def _pick(say: Labels, held: int, face: int, how: int) -> str:
    rolled = say.face(say.state.sheet[say.state.to_move].dice[held])
    turned = f", turned by {'Minerva' if how == n.BY_MINERVA else 'an Advisor'} to {say.face(face)}"
    return f"plays {rolled}" + (turned if how != n.AS_ROLLED else "")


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


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items() if count) or "nothing"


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
    yield f"{say.seat(seat)}: {_listed(on_sheet(say.state, seat))}"
    held = {
        "Foreman": ", ".join(map(say.slot, bits_of(sheet.foreman))),
        "Favours": say.favours(sheet.favours),
        "settlements": ", ".join(map(say.settlement, bits_of(sheet.settlements))),
        "roads": ", ".join(map(say.road, bits_of(sheet.roads))),
    }
    if seat < say.setup.players:
        held["Overseer"] = say.building(sheet.overseer)
        held["spent"] = _listed({"soldiers": sheet.garrisoned, "senators": sheet.deployed})
        held["loyalty"] = _listed(dict(zip(say.advisors(seat), sheet.loyalty, strict=False)))
    yield "  " + "; ".join(f"{name}: {what}" for name, what in held.items() if what not in ("", "nothing"))
