"""Roma in words. A replay shows everything, hidden cards too."""

from collections.abc import Iterable

from simlab.games.roma import battle
from simlab.games.roma import names as n
from simlab.games.roma.ledger import LEDGER
from simlab.games.roma.state import State
from simlab.kit import NONE, Setup, unpack
from simlab.kit.records import Pile

__all__ = ["LEDGER", "move_text", "outcome_text", "position_text"]

_PLAIN_MOVES = {
    n.PAY_UPKEEP: "pays for empty discs",
    n.KEEP_DICE: "keeps the roll",
    n.DRAW: "draws",
    n.FIGHT: "rolls the battle die",
    n.END_TURN: "ends the turn",
}
_PLACING = {n.OPENING: "face down", n.LAYING_FREE: "free", n.RELAYING: "again"}
_KEEPING = {n.KEEPING: "keeps {}", n.SEARCHING_DECK: "takes {} from the deck", n.SEARCHING_DISCARD: "takes back {}"}
_AIMED = (n.LEGIONARIUS, n.CENTURIO, n.VELITES, n.ONAGER, n.SICARIUS, n.NERO, n.GLADIATOR)


def move_text(setup: Setup, state: State, move: int) -> str:
    return f"Seat {state.to_move + 1} {_deed(setup, state, *unpack(move))}"


def outcome_text(setup: Setup, before: State, move: int, after: State) -> str:
    kind = unpack(move)[0]
    if kind == n.ROLL:
        return _dice(after)
    if kind == n.DRAW:
        return _pile(setup, after.loose) + (" (the deck ran out)" if after.turn["reshuffled"] else "")
    parts = []
    if kind == n.FIGHT:
        defence = battle.defence(before, setup.components, int(before.turn["target"]))
        parts.append(f"{after.turn['battle_roll']} against defence {defence}")
    if before.turn["phase"] == n.OPENING and after.turn["phase"] != n.OPENING:
        parts.append("all cards are turned up")
    if before.stockpile != after.stockpile:
        parts.append(f"stockpile {after.stockpile}")
    if discarded := _cards((after.discard["count"] - before.discard["count"]).tolist()):
        parts.append(f"{_list(setup, discarded)} discarded")
    return "; ".join(parts) or ("none" if kind == n.PAY_UPKEEP else "")


def position_text(setup: Setup, state: State) -> str:
    lines = [f"Stockpile {state.stockpile}, deck {state.deck['cards']}, discard pile {state.discard['cards']}."]
    for seat, side in enumerate(state.side):
        discs = [
            f"{disc + 1} {_name(setup, card)}{' (blocked)' if side['blocked'] >> disc & 1 else ''}"
            for disc, card in enumerate(side["card"][: setup.components.discs].tolist())
        ]
        lines.append(
            f"Seat {seat + 1}: points {side['points']}, money {side['money']}, hand {_pile(setup, side['hand'])}"
        )
        lines.append(f"  {' | '.join(discs)}")
    if state.turn["dice_left"]:
        lines.append(f"Unused dice: {_dice(state)}")
    return "\n".join(lines)


def _deed(setup: Setup, state: State, kind: int, a: int, b: int, c: int) -> str:
    phase = int(state.turn["phase"])
    match kind:
        case n.PASS:
            return f"passes {_name(setup, a)}"
        case n.PLACE:
            return f"lays {_name(setup, a)} {_PLACING[phase]} on disc {b + 1}"
        case n.LAY:
            return f"lays {_name(setup, a)} on disc {b + 1}"
        case n.ROLL:
            return "rolls again" if phase == n.TRIPLE else "rolls"
        case n.TAKE_MONEY | n.TAKE_CARDS:
            return f"takes {'money' if kind == n.TAKE_MONEY else 'cards'} with the {a + 1}"
        case n.ACTIVATE:
            return _activation(setup, state, a, b, c)
        case n.KEEP:
            return _KEEPING[phase].format(_name(setup, a))
        case n.BOOST:
            return f"adds the {a + 1} to the battle die"
        case n.DONE:
            return "adds no die" if phase == n.BOOSTING else "lays no more"
    return _PLAIN_MOVES[kind]


def _activation(setup: Setup, state: State, disc: int, card: int, choice: int) -> str:
    laid, power = state.side["card"][state.to_move, disc], setup.components.card["power"][card]
    text = f"activates {_name(setup, laid)} on disc {disc + 1}" + (f" as {_name(setup, card)}" if card != laid else "")
    second, first = divmod(choice, n.PAIR)
    if power in _AIMED:
        return f"{text} against {_name(setup, state.side['card'][1 - state.to_move, choice])} on disc {choice + 1}"
    if power == n.FORUM:
        return f"{text} with the {first}" + (f", adding the {second}" if second else "")
    details = {
        n.CONSUL: f" to turn the {first} into a {second}",
        n.MERCATOR: f" to buy {choice}",
        n.PRAETORIANUS: f" to block disc {choice + 1}",
    }
    return text + details.get(power, "")


def _name(setup: Setup, card: int) -> str:
    if card == NONE:
        return "-"
    name: str = setup.config.tables["cards"][card].name
    return name.replace("_", " ").title() if name.islower() else name


def _cards(counts: Iterable[int]) -> list[int]:
    return [card for card, count in enumerate(counts) for _ in range(count)]


def _list(setup: Setup, cards: list[int]) -> str:
    return ", ".join(_name(setup, card) for card in cards)


def _pile(setup: Setup, pile: Pile) -> str:
    return _list(setup, _cards(pile["count"].tolist())) or "empty"


def _dice(state: State) -> str:
    return ", ".join(str(face + 1) for face in _cards(state.turn["dice"].tolist()))
