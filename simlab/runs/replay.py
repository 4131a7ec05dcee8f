"""Play a stored game again, in words, and check that it comes out as it was stored."""

from simlab.engine.replay import narrate
from simlab.errors import BadInput, Failure
from simlab.runs.bots import require_playable, restore_networks
from simlab.runs.differences import differences
from simlab.runs.plan import plan_from
from simlab.runs.rows import columns_of, frames_of
from simlab.runs.sources import as_played
from simlab.runs.stored import StoredRun
from simlab.runs.workers import Workers

_CHECKED = {"games": ["rounds", "decisions", "end"], "players": ["seat", "score", "win"]}


def replay_game(run: StoredRun, game_id: int, workers: Workers, debug: bool = False) -> list[str]:
    if not any(game_id in part.games for part in run.parts):
        raise BadInput(f"{run.path} has no game {game_id}. Its ids go from 0 to {run.extent('games') - 1}.")
    require_playable(run.manifest, run.path)
    restore_networks(run.path)
    plan = plan_from(as_played(run.manifest, run.path), run.wanted, debug)
    with workers.compiling(plan.setup.game.title):
        table = plan.table()
        batch = table.deal([game_id], followed=True)
        lines = list(narrate(table, batch))
    for name, replayed in frames_of([columns_of(plan, batch)]).items():
        stored = run.table(name, range(game_id, game_id + 1)).select(_CHECKED[name]).collect()
        if not stored.equals(replayed.select(_CHECKED[name])):
            causes = "; ".join(differences(run.manifest, plan.settings)) or "a strategy does not repeat its moves"
            raise Failure(f"Game {game_id} no longer plays as it was stored: {causes}. Play the run again.")
    return [f"{plan.setup.game.title}, game {game_id} of {run.path}", *lines, "This matches the stored result."]
