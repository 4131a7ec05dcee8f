"""Refuses a config whose values are each within range, and do not fit together."""

from collections.abc import Sequence
from typing import Any

from simlab.games.roma.schema import SEATS
from simlab.kit import MAX_MOVES, Config


def check_limits(config: Config, cards: Sequence[Any]) -> None:
    start, discs = config.settings.start, config.settings.dice.sides
    if start.dealt > discs:
        raise config.problem("start.dealt", f"Each card dealt needs a disc. Deal at most {discs}, or raise dice.sides.")
    if start.passed >= start.dealt:
        raise config.problem("start.passed", f"A seat keeps a card at least. Pass fewer than the {start.dealt} dealt.")
    if (deck := sum(card.copies for card in cards)) < SEATS * start.dealt:
        raise config.problem("cards", f"The deal takes {SEATS * start.dealt} cards and there are {deck}. Add copies.")
    if (moves := most_moves(config, [card for card in cards if card.copies])) > MAX_MOVES:
        raise config.problem(
            "cards",
            f"A turn could offer {moves:,} moves, and the limit is {MAX_MOVES:,}. Use fewer Mercators, Consuls or "
            "Scaenici, fewer dice, or fewer points in play.",
        )


def most_moves(config: Config, cards: Sequence[Any]) -> int:
    """No position has more legal moves: each die on the card with most choices, and every card in hand."""
    dice = config.settings.dice
    models = [_choices(config, card.does) for card in cards if card.kind == "character" and card.does != "scaenicus"]
    copied = sum(sorted(models, reverse=True)[: dice.sides - 1])
    laid = [
        copied if card.does == "scaenicus" else _choices(config, card.does)
        for card in cards
        for _ in range(card.copies)
    ]
    activations = sum(sorted(laid, reverse=True)[: dice.count])
    money_cards_or_stop = 2 * dice.count + 1
    return int(activations + len(cards) * dice.sides + money_cards_or_stop)


def _choices(config: Config, power: str) -> int:
    """The most ways to activate one card."""
    start, dice = config.settings.start, config.settings.dice
    other_dice = dice.count - 1
    ways = {
        "mercator": sum(start.points) + start.stockpile + 1,
        "consul": other_dice * min(2 * config.settings.amounts.consul, dice.sides - 1),
        "forum": other_dice * (1 + other_dice),
    }
    return int(ways.get(power, dice.sides))
