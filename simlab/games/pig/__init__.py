"""Pig: roll to add to the turn's total, lose it on a 1, or hold to bank it. Solved, so it calibrates simlab."""

from simlab import kit

SIDES, BUST, MAX_GOAL = 6, 1, 250


class Settings(kit.Model):
    goal: int = kit.Field(ge=1, le=MAX_GOAL, description="The first to bank this many points wins")
    head_start: int = kit.Field(ge=0, le=MAX_GOAL, description="Points that seat 2 starts with")
    round_cap: int = kit.Field(ge=1, le=30_000, description="A game still going after this many rounds is capped")


class Pig(kit.Rulebook):
    settings: Settings
    score = kit.each(0)
    at_stake = 0
    die = kit.quiet(kit.Pool(1, sides=SIDES))
    busts = kit.Counter()

    @kit.prepared(0)
    def head_start(self) -> int:
        if self.settings.head_start >= self.settings.goal:
            raise self.config.problem("head_start", f"Keep it below the goal of {self.settings.goal}.")
        return self.settings.head_start

    def setup(self) -> None:
        self.score[1] = self.head_start

    @kit.move("roll")
    def roll_the_die(self) -> None:
        """A winning total is always banked."""
        kit.only_if(self.score[self.seat] + self.at_stake < self.settings.goal)
        pips = self.die.throw()
        self.say(f"It shows a {pips}")
        if pips == BUST:
            self.busts.add()
            self.at_stake = 0
            self.end_turn()
        else:
            self.at_stake += pips

    @kit.move(words=lambda self: f"hold and banks {self.at_stake}")
    def hold(self) -> None:
        """Holding nothing could never help."""
        kit.only_if(self.at_stake > 0)
        self.score[self.seat] += self.at_stake
        self.at_stake = 0
        if self.score[self.seat] >= self.settings.goal:
            self.finish("goal")
        self.end_turn()

    @kit.points
    def banked(self, seat: int) -> int:
        return self.score[seat]

    @kit.invariant
    def stays_short_of_the_goal(self) -> None:
        assert self.at_stake >= 0 and self.at_stake != BUST
        assert 0 <= min(self.score) <= max(self.score) < self.settings.goal + SIDES * self.over


def _dice(config: kit.Config, players: int) -> kit.Dice:
    faces = (kit.Face(pips - 1, str(pips), ("bust" if pips == BUST else "points",)) for pips in range(1, SIDES + 1))
    return kit.Dice((kit.Die("die", 1, tuple(faces)),))


GAME = kit.declare(
    Pig,
    name="pig",
    title="Pig",
    credit="Traditional",
    players=range(2, 3),
    most_rounds=lambda game: game.settings.round_cap,
    by_hand=True,
    chance=(kit.Source("die", "dice"),),
    dice=_dice,
)
