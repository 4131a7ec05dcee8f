"""Roma as one seat sees it, for `simlab play`."""

from collections.abc import Iterator
from typing import Any

from simlab.games.roma import names as n
from simlab.games.roma.state import State
from simlab.kit import NONE, OVER, Setup, unpack
from simlab.kit.records import Pile


def describe_position(state: State, setup: Setup, seat: int) -> Iterator[str]:
    yield f"Stockpile {state.stockpile}, deck {state.deck['cards']}, discard pile {state.discard['cards']}."
    for owner, side in enumerate(state.side):
        open_hand = owner == seat or state.to_move == OVER
        face_down = not open_hand and state.turn["phase"] == n.OPENING
        yield f"Seat {owner + 1}: {side['points']} points, {side['money']} money"
        for disc, card in enumerate(side["card"][: setup.components.discs].tolist()):
            laid = "-" if card == NONE else "face down" if face_down else _card(setup, card)
            yield f"  disc {disc + 1}: {laid}{', blocked' if side['blocked'] >> disc & 1 else ''}"
        known = _pile(setup, side["hand"] if open_hand else side["shown"])
        if open_hand:
            yield f"  hand: {known or 'empty'}"
        else:
            yield f"  hand: {side['hand']['cards']} unseen" + f"; known to have {known}" * bool(known)
    if state.to_move == seat and state.loose["cards"]:
        yield f"Before you: {_pile(setup, state.loose)}"
    if state.turn["dice_left"]:
        dice = (str(face + 1) for face, count in enumerate(state.turn["dice"]) for _ in range(count))
        yield f"Unused dice: {', '.join(dice)}"


def describe_move(before: State, move: int, after: State, setup: Setup, seat: int) -> str | None:
    """A card that the rival passes, lays face down, draws or takes from the deck is not named."""
    kind, phase, who = unpack(move)[0], before.turn["phase"], f"Seat {before.to_move + 1}"
    if before.to_move == seat:
        return None
    if kind == n.PASS:
        return f"{who} passes a card"
    if kind == n.PLACE and phase == n.OPENING:
        turned_up = ": all cards are turned up" * int(after.turn["phase"] != n.OPENING)
        return f"{who} lays a card face down on disc {unpack(move)[2] + 1}{turned_up}"
    if kind == n.DRAW:
        return f"{who} draws {after.loose['cards']}"
    if kind == n.KEEP and phase == n.KEEPING:
        rest = _pile(setup, {"count": after.discard["count"] - before.discard["count"]}, brief=True)
        return f"{who} keeps a card" + f": {rest} discarded" * bool(rest)
    return f"{who} takes a card from the deck" if kind == n.KEEP and phase == n.SEARCHING_DECK else None


def _card(setup: Setup, card: int, brief: bool = False) -> str:
    row: Any = setup.config.tables["cards"][card]
    name = row.name.replace("_", " ").title() if row.name.islower() else row.name
    return str(name) if brief else f"{name} (cost {row.cost}, defence {row.defence})"


def _pile(setup: Setup, pile: Pile, brief: bool = False) -> str:
    return ", ".join(_card(setup, card, brief) for card, count in enumerate(pile["count"]) for _ in range(count))
