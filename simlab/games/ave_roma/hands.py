"""The workers that a board holds."""

from simlab.games.ave_roma.state import Player
from simlab.kit import kernel


@kernel
def add_workers(player: Player, value: int, count: int) -> None:
    """A negative count takes them away."""
    player.hand[value] += count
    player.in_hand += count
    player.values = player.values & ~(1 << value) | (player.hand[value] > 0) << value
