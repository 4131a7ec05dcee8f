"""Null games, in which no seat differs from another. No bot may find that one does."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

from simlab.bots.rungs import RUNGS
from simlab.bots.training import course
from simlab.checks.conformance import check_all, table_for
from simlab.checks.secrecy import redealt
from simlab.engine.records import copy_of
from simlab.engine.table import GameTable
from simlab.paths import TEMPLATES
from simlab.runs.workers import Workers
from tests.support import Position, edited, setup_of

SEALED = Path(__file__).with_name("games") / "sealed"
BY_LOT = """from simlab import kit


class Rules(kit.Rulebook):
    \"\"\"A die picks who starts. Each in turn hits a rival, and the least hurt wins.\"\"\"

    hurt = kit.each(0)
    turns = 0

    def setup(self) -> None:
        self.turn = self.roll(self.players) - 1

    @kit.move
    def hit(self, whom: kit.Seat) -> None:
        kit.only_if(whom != self.seat)
        self.hurt[whom] += self.roll(3)
        self.turns += 1
        self.turn = (self.turn + 1) % self.players
        if self.turns == 2 * self.players:
            self.finish("tired")

    @kit.points
    def health(self, seat: int) -> int:
        return 20 - self.hurt[seat]


GAME = kit.declare(Rules, name="by-lot", title="By lot", players=range(4, 5))
"""


def assert_alike(simlab, game, line):
    for bot in line.split():
        seats = simlab(f"run -s {bot} -n 4000 --json --no-report", *game).found("seat").values()
        assert all(abs(each["estimate"] - each["expected"]) < 0.03 for each in seats), (bot, seats)
        assert not {"high", "low"} & {each["verdict"] for each in seats}


@pytest.mark.parametrize("last_bid_shows", ["false", "true"])
def test_sealed_bids(simlab, last_bid_shows):
    assert_alike(simlab, [SEALED, "--set", f"last_bid_shows={last_bid_shows}"], "greedy novice skilled expert")


def test_a_start_player_by_lot_and_a_choice_of_rival(simlab):
    Path("lot").mkdir()
    Path("lot/game.py").write_text(BY_LOT)
    assert_alike(simlab, ["./lot"], "greedy casual skilled")


def test_picks_in_secret(simlab):
    assert_alike(simlab, [TEMPLATES / "drafting", "-p", "3"], "greedy skilled")


def test_a_later_seat_is_shown_the_same_whatever_the_earlier_one_answered():
    position, views = Position(str(SEALED)), set()
    position.play_forced()
    before = copy_of(position.state)
    for bid in position.legal():
        position.batch.states[0] = before
        position.play(*bid)
        guesses = [redealt(position.table, position.state, key) for key in range(40)]
        views.add(b"".join(each.tobytes()[: position.table.loop.rules.live_bytes] for each in guesses))
        assert len({each.fist[0].tobytes() for each in guesses}) == 5
    assert len(views) == 1


def test_bots_mix_their_sealed_bids(simlab):
    simlab("run -n 2 --no-report", SEALED)
    table = table_for(setup_of(str(SEALED)), "skilled")
    batch = table.deal(range(0, 3000, 3))
    table.advance(batch, 2)
    bids = Counter(batch.matches["move"][batch.states["prize"] == 3].tolist())
    assert max(bids.values()) < 0.8 * bids.total()


def test_answers_that_use_up_a_common_supply_are_made_in_the_open(tmp_path):
    path = Path(shutil.copytree(SEALED, tmp_path / "open")) / "game.py"
    edited(path, "    prize = 0", "    prize = 0\n    taken = kit.one_of(Coin)")
    edited(
        path,
        "coin in self.hand[self.seat])",
        "coin in self.hand[self.seat], coin != self.taken or len(self.hand[1]) == 1)\n        self.taken = coin",
    )
    assert not setup_of(str(path.parent)).game.module("inputs").INPUTS.sealed
    for folder in (path.parent, SEALED):
        check_all(setup_of(str(folder)))


def test_where_moves_are_mixed_the_low_rungs_are_still_other_players():
    setup = setup_of(str(SEALED))
    panel = course.Course(course.lessons_of(setup), 0, Workers()).train(None)
    rungs = (RUNGS[name].strategy(setup, panel) for name in ("novice", "casual", "greedy"))
    assert len({GameTable(setup, [each]).play(range(200)).states.tobytes() for each in rungs}) == 3
