"""Roma in words. A replay shows everything, hidden cards too."""

from collections.abc import Iterable
from functools import partial

from simlab.games.roma import battle
from simlab.games.roma import names as n
from simlab.games.roma.labels import card_name
from simlab.games.roma.ledger import LEDGER
from simlab.games.roma.moves import MOVES
from simlab.games.roma.state import State
from simlab.kit import Setup, unpack
from simlab.kit.moves import move_words
from simlab.kit.records import Pile

__all__ = ["LEDGER", "move_text", "outcome_text", "position_text"]


move_text = partial(move_words, MOVES)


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
            f"{disc + 1} {card_name(setup, card)}{' (blocked)' if side['blocked'] >> disc & 1 else ''}"
            for disc, card in enumerate(side["card"][: setup.components.discs].tolist())
        ]
        lines.append(
            f"Seat {seat + 1}: points {side['points']}, money {side['money']}, hand {_pile(setup, side['hand'])}"
        )
        lines.append(f"  {' | '.join(discs)}")
    if state.turn["dice_left"]:
        lines.append(f"Unused dice: {_dice(state)}")
    return "\n".join(lines)


def _cards(counts: Iterable[int]) -> list[int]:
    return [card for card, count in enumerate(counts) for _ in range(count)]


def _list(setup: Setup, cards: list[int]) -> str:
    return ", ".join(card_name(setup, card) for card in cards)


def _pile(setup: Setup, pile: Pile) -> str:
    return _list(setup, _cards(pile["count"].tolist())) or "empty"


def _dice(state: State) -> str:
    return ", ".join(str(face + 1) for face in _cards(state.turn["dice"].tolist()))
