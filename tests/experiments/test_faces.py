"""What a face is worth and when it is drafted, in a game so plain that both are known exactly."""

from pathlib import Path

import pytest

RULES = """
from simlab import kit


class Face(kit.Row):
    points: int = kit.Field(ge=0, le=20, description="What it scores")


class Rules(kit.Rulebook):
    faces = kit.rows(Face)
    dice = kit.Pool(3)
    has_rolled = False
    total = kit.each(0)

    @kit.move
    def roll_the_dice(self) -> None:
        kit.only_if(not self.has_rolled)
        self.dice.roll()
        self.has_rolled = True

    @kit.move
    def keep(self, face: Face) -> None:
        kit.only_if(self.has_rolled, face in self.dice)
        self.dice.take(face)
        self.total[self.seat] += face.points
        self.has_rolled = False
        if self.round == 4 and self.seat == 1:
            self.finish()
        self.end_turn()

    @kit.points
    def kept(self, seat: int) -> int:
        return self.total[seat]


GAME = kit.declare(Rules, name="keep-one", title="Keep One", players=range(2, 3))
"""


def game_with(points):
    Path("game/config").mkdir(parents=True)
    Path("game/game.py").write_text(RULES)
    Path("game/config/faces.csv").write_text("name,points\n" + "".join(f"{k},{v}\n" for k, v in points.items()))
    return "dice game -j 1 --no-report"


def test_each_face_has_its_exact_worth_and_its_place_in_the_draft(simlab):
    points = {"dud": 0, "fair": 2, "good": 3, "best": 7}
    Path("best.py").write_text('SCRIPT = "keep best\\nkeep good\\nkeep fair"')
    line = f"{game_with(points)} -s best.py -n 3000"
    outcome, text = simlab(line, "--json"), simlab(line).out
    for name, worth in outcome.found("face_worth").items():
        assert worth["low"] < points[name] - 3 < worth["high"] < worth["low"] + 1
    # The best face is kept whenever one of three dice shows it, and the dud only when all three do.
    first = outcome.found("face_pick", pick=1)
    for name, chance in (("best", 1 - 0.75**3), ("dud", 0.25**3)):
        assert first[name]["low"] < chance / 0.75 < first[name]["high"]
    assert list(outcome.found("face_appeal", dead=True)) == ["dud"] and "Near dead faces" in text
    assert "Best is drafted sooner than dud" in text
    assert outcome.found("luck")["dice"]["estimate"] == pytest.approx(1)


def test_faces_that_are_alike_are_neither_better_nor_dead(simlab):
    line = game_with(dict.fromkeys(("a", "b", "c", "d"), 2))
    text = simlab(f"{line} -s random -n 1000").out
    assert "No face is surely worth more or less" in text and "No face is near dead" in text
    assert "do not show any face to be drafted sooner" in text
    assert "Too few games to say what a face is worth" in simlab(f"{line} -s random -n 5").out
