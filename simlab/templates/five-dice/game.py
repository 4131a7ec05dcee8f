"""GAME_TITLE: five dice and a sheet of boxes, after Yahtzee, which Edwin S. Lowe published. This is unofficial.

Roll up to three times, keeping any dice, and then fill a box. There are no extra Yahtzees. The levels are stand-ins.
"""

from typing import Literal

from simlab import kit

PIPS = range(1, 7)


class Settings(kit.Model):
    rolls: int = kit.Field(ge=1, le=5, description="The most rolls in a turn")
    bonus: int = kit.Field(ge=0, le=100, description="Points for a full upper section")
    bonus_at: int = kit.Field(ge=0, le=105, description="The upper points that earn it")


class Box(kit.Row):
    kind: Literal["upper", "alike", "house", "run"] = kit.Field(description="Its pattern")
    need: int = kit.Field(ge=0, le=6, description="The face, or how many dice")
    points: int = kit.Field(0, ge=0, le=100, description="Its fixed points, or 0 for the pips")


class Level(kit.Level):
    score: int = kit.Field(ge=0, le=400, description="The score to pass")


class Rules(kit.Rulebook):
    settings: Settings
    boxes = kit.rows(Box, most=26)
    levels = kit.rows(Level)
    dice = kit.Pool(5, sides=6)
    rolls = 0
    filled = kit.each(kit.set_of(Box))
    top = kit.each(0)
    bottom = kit.each(0)

    @kit.each_round
    def play_round(self) -> None:
        for _ in self.turns():
            self.decide(self.throw)
            while self.decide(self.keep, self.fill):
                self.decide(self.throw)
        if self.round == len(self.boxes):
            self.finish("sheets full")

    @kit.choice
    def throw(self) -> None:
        if self.rolls:
            self.dice.reroll()
        else:
            self.dice.roll()
        self.dice.release()
        self.rolls += 1

    @kit.choice
    def keep(self, kept: kit.Handful = kit.among(dice)) -> None:
        kit.only_if(self.rolls < self.settings.rolls, len(kept) < len(self.dice))
        self.dice.keep(kept)

    @kit.choice
    def fill(self, box: Box) -> bool:
        kit.only_if(box not in self.filled[self.seat])
        self.filled[self.seat] |= box
        (self.top if box.kind == "upper" else self.bottom)[self.seat] += self.worth(box)
        self.dice.clear()
        self.rolls = 0
        return False

    @kit.hint("fill")
    def worth(self, box: Box) -> int:
        if box.kind == "upper":
            return box.need * self.dice.count(box.need)
        if box.kind == "run":
            made = any(all(pips in self.dice for pips in range(low, low + box.need)) for low in PIPS)
        else:
            most = max(self.dice.count(pips) for pips in PIPS)
            made = most >= box.need if box.kind == "alike" else most == 3 and len(self.dice.kinds) == 2
        return (box.points or sum(self.dice)) * made

    @kit.points
    def upper(self, seat: int) -> int:
        return self.top[seat]

    @kit.points
    def bonus(self, seat: int) -> int:
        return self.settings.bonus * (self.top[seat] >= self.settings.bonus_at)

    @kit.points
    def lower(self, seat: int) -> int:
        return self.bottom[seat]

    def to_beat(self) -> int:
        return self.level.score


GAME = kit.declare(Rules, name="game-name", title="GAME_TITLE", players=range(1, 2), credit="After Yahtzee")
