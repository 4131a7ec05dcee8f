"""Training a panel by self-play. Each member plays its own games and learns from those alone.

A round's games are played side by side, then each member makes one pass over its positions. Nothing depends on the
number of threads or on time, and a training that is stopped goes on from its last checkpoint to the same end.
"""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from simlab.bots import store
from simlab.bots.crew import Crew
from simlab.bots.duel import TRAINING_SEEDS, gains
from simlab.bots.groundwork import PLAIN, blank_panel, calibrated, default_games, play_digest, steps_of
from simlab.bots.inputs import BIAS
from simlab.bots.learning import LEARNER, learn
from simlab.bots.loading import GREEDY, load_strategy
from simlab.bots.network import MEMBERS, UNITS, WEIGHT_GRAIN, member_of
from simlab.bots.panel import DAMAGE, Panel, panel_of
from simlab.bots.rung import EXACT_LEAD_WEIGHT, QUICK_SAMPLES, install
from simlab.bots.selfplay import NOTES, play_and_note
from simlab.bots.weights import components_digest
from simlab.engine.chance import rekey
from simlab.engine.records import MAX_SEATS, blanks
from simlab.engine.setup import LEVELS, Setup, set_up
from simlab.engine.strategy import Strategy
from simlab.engine.table import GameTable
from simlab.errors import BadInput
from simlab.version import __version__

STAGES, ROUNDS = 10, 20
"""A stage has about so many rounds. It ends with a checkpoint, and with a point of the learning curve."""
TASKS = 4
"""For each member in each round."""
FEWEST_IN_A_TASK, TASK_STEPS = 16, 100_000
"""A task plays this many games or more where it can, and about this many moves at most."""
FEWEST_GAMES = STAGES * MEMBERS * TASKS
CURVE_SHARE, MOST_CURVE_GAMES = 25, 4000
"""A point of the learning curve plays one game for so many of its stage."""


@dataclass(frozen=True)
class Recipe:
    rate: float
    lookahead: float
    explore: float
    watching: int
    """Stages at the start in which the guide plays alone, which is quicker and teaches nearly as much."""
    cell_pace: float
    cell_decay: float
    """Most numbers of a state matter little, so their rows learn more slowly than the features' and fade sooner."""
    cell_spread: float
    """Of their first weights."""
    lead_weight: float
    decay: float = 0.05


USUAL = Recipe(4e-3, 0.85, 0.03, 7, 0.15, 2.0, 0.0, 2.0)
EXACT = Recipe(4e-3, 0.3, 0.15, 2, 1.0, 0.02, 0.1, 0.3, 0.01)
DECAY_GAMES = 60_000
"""Past so many games, the more there are the less the rows of the state's numbers need to fade."""
AGAIN = 0.4
"""The share of the rate, and of the usual games, for networks that have been trained before."""


class _Training:
    def __init__(self, setups: Sequence[Setup], start: Panel | None, games: int | None, seed: int, crew: Crew) -> None:
        self.setups, self.seed, self.crew = setups, seed, crew
        panel = start or blank_panel(setups, crew)
        recipe = EXACT if panel.exact else USUAL
        self.recipe = replace(recipe, rate=AGAIN * recipe.rate, watching=0) if start else recipe
        games = max(games or int(default_games(setups, panel, crew) * (AGAIN if start else 1)), FEWEST_GAMES)
        if not panel.exact:
            evidence = games + (start.fitted["games"] if start else 0)
            self.recipe = replace(self.recipe, cell_decay=recipe.cell_decay * min(DECAY_GAMES / evidence, 1))
        each = games // FEWEST_GAMES
        largest = max(TASK_STEPS // steps_of(setups[0], crew), 1)
        self.rounds = max(min(each // FEWEST_IN_A_TASK, ROUNDS), -(-each // largest))
        self.task_games = each // self.rounds
        self.stage_games = self.rounds * MEMBERS * TASKS * self.task_games
        self.learners, self.notes = (
            _learners(panel, self.recipe, None if start else seed),
            blanks(NOTES, MEMBERS * TASKS),
        )
        self.panel = replace(panel, fitted=_fitted(setups, start, STAGES * self.stage_games, seed))
        self._round_off()

    def play_stage(self, stage: int) -> None:
        if self.panel.guided and 0 < stage == self.recipe.watching:  # the guide has played alone until now
            self.panel = calibrated(self.setups[0], self.panel, self.crew)
        players = [PLAIN.strategy(setup, self.panel) for setup in self.setups]
        for number in range(stage * self.rounds, (stage + 1) * self.rounds):
            left = 1.02 - number / (STAGES * self.rounds)
            for bot in (player.bot for player in players):
                install(bot, self.panel)
                bot.manner.explore = self.recipe.explore * left
                bot.manner.width = 1 if stage < self.recipe.watching else bot.manner.width
                if not self.panel.guided:
                    bot.manner.samples = 2 * QUICK_SAMPLES
                if self.panel.exact and not self.panel.guided:  # until wins are common, the lead shows the way to them
                    bot.planner.lines.lead_weight = max(left - 0.7, EXACT_LEAD_WEIGHT)
            self.crew.each(partial(self._play, players, number, slot) for slot in range(MEMBERS * TASKS))
            self.learners["rate"] = self.recipe.rate * left
            self.crew.each(partial(self._learn, number, member) for member in range(MEMBERS))
            self._round_off()

    def strength(self) -> float:
        """The share of wins that it gains over `greedy`."""
        setup, games = self.setups[0], min(self.stage_games // CURVE_SHARE, MOST_CURVE_GAMES)
        panel = self.panel if self.panel.bar or not self.panel.guided else calibrated(setup, self.panel, self.crew)
        rivals = PLAIN.strategy(setup, panel), load_strategy(GREEDY, setup)
        return round(float(gains(setup, *rivals, games, self.seed + 1, self.crew).mean()), 4)

    def save(self, name: str, stages: int) -> None:
        np.savez(buffer := io.BytesIO(), stages, self.learners, np.frombuffer(self.panel.as_bytes(), np.uint8))
        store.write(name, buffer.getvalue())

    def resume(self, name: str) -> int:
        """Returns how many stages are done."""
        try:
            stages, learners, panel = np.load(io.BytesIO(store.read(name))).values()
            self.panel, self.learners[:] = panel_of(panel.tobytes(), name), learners
        except (*DAMAGE, BadInput):
            return 0
        return int(stages)

    def _play(self, players: Sequence[Strategy], number: int, slot: int, flag: Any) -> None:
        member, task = slot // TASKS, number * TASKS + slot % TASKS
        at, notes = task % len(self.setups), self.notes[slot]
        table = GameTable(self.setups[at], [players[at]], (self.seed + TRAINING_SEEDS) % 2**63, stop_flag=flag)
        threes = range(task * self.task_games, (task + 1) * self.task_games)
        batch = table.deal([MEMBERS * each + (member - member_of(each)) % MEMBERS for each in threes])
        notes.lookahead, notes.input_address = self.recipe.lookahead, notes.input.ctypes.data
        notes.examples = notes.inputs = 0
        rekey(notes.guess, self.seed, task, member)
        planner = table.bots[0].planner
        planner.lines.rules, planner.lines.value.member = table.loop.rules, member
        table.run(play_and_note, batch, batch.round_scores, planner, notes)
        self.crew.watcher.played(self.task_games)

    def _learn(self, number: int, member: int, flag: Any) -> None:
        own = self.notes[member * TASKS : (member + 1) * TASKS]
        examples = np.concatenate([notes.example[: notes.examples] for notes in own])
        order = np.random.default_rng([self.seed, number, member]).permutation(np.flatnonzero(~examples["astray"]))
        learn(self.learners[member], examples[order])

    def _round_off(self) -> None:
        """The networks play with whole numbers."""
        weights = self.learners["weights"]
        rows = np.rint(weights["rows"]["row"][:, : self.panel.rows.shape[1]] * WEIGHT_GRAIN)
        self.panel = replace(self.panel, rows=rows.clip(-32767, 32767).astype(np.int16), heads=weights["head"].copy())


def train(
    setups: Sequence[Setup], start: Panel | None, games: int | None, seed: int, crew: Crew, curve: bool = False
) -> Panel:
    """Tasks take turns among `setups`, of which the first is the main one. With `curve`, `fitted` records one."""
    with crew.compiling(setups[0].game.title):
        training = _Training(setups, start, games, seed, crew)
        play_and_note.address, learn.address  # type: ignore[attr-defined]  # noqa: B018
    name = store.checkpoint_name(setups, store.digest_of(training.panel.as_bytes()), curve)
    done = training.resume(name)
    crew.watcher.expect((STAGES - done) * training.stage_games)
    for stage in range(done, STAGES):
        training.play_stage(stage)
        if curve:
            points = [*training.panel.fitted.get("curve", []), training.strength()]
            training.panel = replace(training.panel, fitted=training.panel.fitted | {"curve": points})
        training.save(name, stage + 1)
    # Trained on, a rung tries the moves that it did. A budget set afresh at another table would make it another rung.
    panel = training.panel if start else calibrated(setups[0], training.panel, crew)
    store.discard(name)
    return _for_every_count(panel, start)


def setups_of(main: Setup) -> list[Setup]:
    """Every player count, and the main one as often as two others. Solo goes through its levels."""
    game, config = main.game, main.base
    levels = [row.name for row in config.tables[LEVELS]] if game.solo_bot else [None]
    counts = [count for count in game.players if count == main.players or count <= (len(main.characters) or count)]
    turns = [main.players, *sorted(counts, reverse=True)] if len(counts) > 1 else counts
    tables = {count: set_up(game, config, count) for count in counts}
    solo = {level: set_up(game, config, 1, level) for level in levels if 1 in counts}
    return [solo[level] if count == 1 else tables[count] for level in levels for count in turns]


def _learners(panel: Panel, recipe: Recipe, seed: int | None) -> Any:
    """With a seed, their weights are drawn afresh."""
    learners, first, rows = blanks(LEARNER, MEMBERS), panel.layout.first_cell_row, panel.layout.rows
    learners["rows"], learners["lead_weight"] = rows, recipe.lead_weight
    learners["pace"], learners["pace"][:, :first] = recipe.cell_pace, 1
    learners["decay"], learners["decay"][:, :first] = recipe.cell_decay, recipe.decay
    weights, heads = learners["weights"]["rows"]["row"], learners["weights"]["head"]
    weights[:, :rows], heads[:] = panel.rows / WEIGHT_GRAIN, panel.heads
    if seed is not None:
        random = np.random.default_rng(seed)
        weights[:, BIAS:first] = random.normal(0, 0.5 / first**0.5, (MEMBERS, first - BIAS, UNITS))
        weights[:, first:rows] = random.normal(0, recipe.cell_spread, (MEMBERS, rows - first, UNITS))
        heads["weights"]["unit"] = random.normal(0, 0.1, (MEMBERS, 1, 2, UNITS))
    return learners


def _fitted(setups: Sequence[Setup], start: Panel | None, games: int, seed: int) -> dict[str, Any]:
    return {
        "game": setups[0].game.name,
        "rules": setups[0].game.rules_digest,
        "config": components_digest(setups[0]),
        "play": play_digest(setups),
        "players": sorted({setup.players for setup in setups}),
        "games": games,
        "games_before": start.fitted["games"] + start.fitted.get("games_before", 0) if start else 0,
        "seed": seed,
        "simlab": __version__,
    }


def _for_every_count(panel: Panel, start: Panel | None) -> Panel:
    """A player count that was never trained gets the heads of the nearest that was."""
    known = {*panel.fitted["players"], *(start.fitted["players"] if start else ())}
    nearest = [min(sorted(known), key=lambda each: abs(each - count)) - 1 for count in range(1, MAX_SEATS + 1)]
    return replace(panel, heads=panel.heads[:, nearest])
