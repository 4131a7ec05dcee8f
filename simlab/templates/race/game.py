"""GAME_TITLE: a race. Each turn, walk a few sure steps or sprint by a die, which stumbles on a 1.

This is a starting point: change the settings, the fields and the moves. docs/new-game.md in simlab explains each.
"""

from simlab import kit

SIDES, STUMBLE = 6, 1


class Settings(kit.Model):
    """What config/game.toml holds. Every key here can be changed with --set, swept and tuned."""

    finish: int = kit.Field(ge=1, le=1000, description="The round in which someone gets this far is the last")
    walk: int = kit.Field(ge=1, le=20, description="The steps of a walk")
    fall: int = kit.Field(ge=0, le=20, description="The steps lost by a stumble")
    round_cap: int = kit.Field(ge=1, le=1000, description="A race still going after this many rounds is capped")


class Rules(kit.Rulebook):
    settings: Settings
    distance = kit.each(0)

    @kit.move
    def walk(self) -> None:
        self.advance(self.settings.walk)

    @kit.move
    def sprint(self) -> None:
        pips = self.roll(SIDES)
        self.advance(-self.settings.fall if pips == STUMBLE else pips)

    def advance(self, steps: int) -> None:
        self.distance[self.seat] = max(self.distance[self.seat] + steps, 0)
        if self.seat == self.players - 1:
            if max(self.distance) >= self.settings.finish:
                self.finish()
            elif self.round == self.settings.round_cap:
                self.finish("capped")
        self.end_turn()

    @kit.points
    def steps(self, seat: int) -> int:
        return self.distance[seat]


GAME = kit.declare(Rules, name="game-name", title="GAME_TITLE", players=range(2, 5), most_rounds=1000)
