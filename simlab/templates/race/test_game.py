"""Run these with `pytest`."""

from pathlib import Path

import simlab
from simlab import kit

GAME = Path(__file__).parent


def test_the_game_passes_the_conformance_suite() -> None:
    simlab.check(GAME)


def test_a_finished_race_is_won_at_or_past_the_finish(tmp_path: Path) -> None:
    run = simlab.run(GAME, games=200, strategies="random", changes={"finish": 20}, out=tmp_path / "run")
    winners = run.table("players").filter(rank=1).collect()
    assert (winners["score"] >= 20).all() and len(winners) >= 200


def test_everyone_gets_as_many_turns() -> None:
    game = kit.Trial(GAME, players=2)
    game.set(distance=29)
    game.play("walk")
    assert game.ending is None
    game.play("walk")
    assert game.ending == "finished" and game.scores == [32, 3]
