"""Refuses a config whose values are each within range, and together could outgrow the game's records."""

from collections.abc import Sequence

from simlab.games.roma import names as n
from simlab.kit import MAX_MOVES, Config


def check_limits(config: Config, powers: Sequence[int]) -> None:
    """`powers` has one for each row of the cards table."""
    if (moves := most_moves(config, powers)) > MAX_MOVES:
        raise config.problem(
            "cards",
            f"A turn could offer {moves:,} moves, and the limit is {MAX_MOVES:,}. Use fewer Mercators, Consuls or "
            "Scaenici, fewer dice, or fewer points in play.",
        )


def most_moves(config: Config, powers: Sequence[int]) -> int:
    """No position has more legal moves: each die on the card with most choices, and every card in hand."""
    dice = config.settings.dice
    cards = [(row, power) for row, power in zip(config.tables["cards"], powers, strict=True) if row.copies]
    models = [_choices(config, power) for row, power in cards if row.kind == "character" and power != n.SCAENICUS]
    copied = sum(sorted(models, reverse=True)[: dice.sides - 1])
    laid = [
        copied if power == n.SCAENICUS else _choices(config, power) for row, power in cards for _ in range(row.copies)
    ]
    activations = sum(sorted(laid, reverse=True)[: dice.count])
    money_cards_or_stop = 2 * dice.count + 1
    return int(activations + len(cards) * dice.sides + money_cards_or_stop)


def _choices(config: Config, power: int) -> int:
    """The most ways to activate one card."""
    start, dice = config.settings.start, config.settings.dice
    other_dice = dice.count - 1
    ways = {
        n.MERCATOR: sum(start.points) + start.stockpile + 1,
        n.CONSUL: other_dice * min(2 * config.settings.amounts.consul, dice.sides - 1),
        n.FORUM: other_dice * (1 + other_dice),
    }
    return int(ways.get(power, dice.sides))
