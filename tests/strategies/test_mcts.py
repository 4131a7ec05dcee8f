"""Tree search, in a game where only the move that scores least wins, and only by a tiebreak."""

from pathlib import Path

import pytest

DOORS = """from typing import Annotated

from simlab import kit


class Rules(kit.Rulebook):
    coins = kit.each(0)

    def setup(self) -> None:
        pass

    @kit.move
    def take(self, coins: Annotated[int, range(4)]) -> None:
        kit.only_if(self.seat == 0)
        self.coins[0] = coins
        self.end_turn()

    @kit.move
    def match(self) -> None:
        kit.only_if(self.seat == 1)
        self.coins[1] = self.coins[0]
        self.finish("matched")

    @kit.points
    def purse(self, seat: int) -> int:
        return self.coins[seat]

    def tiebreak(self, seat: int) -> int:
        return int((seat == 0) == (self.coins[0] == 0))


GAME = kit.declare(Rules, name="doors", title="Doors", players=range(2, 3))
"""


@pytest.mark.parametrize(("strategy", "wins"), [("mcts:iterations=2", 0), ("mcts:iterations=30", 1)])
def test_a_short_search_looks_past_the_best_two_moves_and_scores_an_ended_game_by_its_result(simlab, strategy, wins):
    Path("doors").mkdir()
    Path("doors/game.py").write_text(DOORS)
    assert simlab(f"run ./doors -n 20 -s {strategy} --json --no-report").found("seat")["1"]["estimate"] == wins
