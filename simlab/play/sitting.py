"""One game with a person in one seat. It is a function of its plan and of the moves chosen so far."""

import random
from collections.abc import Callable, Sequence
from dataclasses import InitVar, dataclass, field
from typing import Any, NamedTuple

from simlab.bots.training.first_use import default_strategy
from simlab.engine.chance import TABLE, rekey
from simlab.engine.records import OVER, copy_of
from simlab.engine.replay import Step
from simlab.engine.setup import Setup
from simlab.errors import BadInput, match
from simlab.notices import notify
from simlab.runs.plan import Plan, make_plan


class Event(NamedTuple):
    step: Step
    chance: Any
    """The table's, before the move."""


class Choice(NamedTuple):
    """One of the person's."""

    state: Any
    move: int
    moves_before: int


@dataclass
class Sitting:
    plan: Plan
    seat: int
    moves: list[int] = field(default_factory=list)
    """Every seat's, but for forced ones."""
    hints: int = 0
    undos: int = 0
    saved_as: InitVar[Callable[[Any, int], int] | None] = None
    """What `moves` calls a move in a position, if it comes from a save that numbers them otherwise."""

    def __post_init__(self, saved_as: Callable[[Any, int], int] | None) -> None:
        self.setup, self.table = self.plan.setup, self.plan.table()
        self._start_again(self.moves, saved_as)

    @property
    def over(self) -> bool:
        return bool(self.state.to_move == OVER)

    @property
    def legal_moves(self) -> list[int]:
        return self.table.legal_moves(self.state)

    @property
    def assisted(self) -> str:
        counts = {"hint": self.hints, "undo": self.undos}
        return ", ".join(f"{count} {what}{'s' * (count > 1)}" for what, count in counts.items() if count)

    def strategy_at(self, seat: int) -> str:
        return self.plan.strategies[self.match.strategy[seat]].name

    def character_at(self, seat: int) -> str:
        return self.setup.characters[self.state.character[seat]] if self.setup.characters else ""

    def points(self, seat: int) -> list[int]:
        """By source, once the game is over."""
        return list(self.match.scores.points[seat, : len(self.setup.game.score_sources)].tolist())

    def play_on(self) -> None:
        """Until the person has a choice, or the game is over."""
        while not self.over and (self.state.to_move != self.seat or len(self.legal_moves) == 1):
            self._step()

    def choose(self, move: int) -> None:
        if self.state.to_move == self.seat:
            self.choices.append(Choice(copy_of(self.state), move, len(self.moves)))
            self.news.clear()
        self.match.move, self.match.answered = move, True
        self._step()

    def undo(self) -> None:
        """Back to the person's last choice. The luck to come stays the same."""
        self.undos += 1
        self._start_again(self.moves[: self.choices[-1].moves_before])

    def _start_again(self, moves: Sequence[int], saved_as: Callable[[Any, int], int] | None = None) -> None:
        self.batch = self.table.deal([0], followed=True)
        self.state, self.match = self.batch.states[0], self.batch.matches[0]
        self.moves, self.choices = [], list[Choice]()
        self.news = list[Event]()
        """From the person's last choice on."""
        for number, move in enumerate(moves, 1):
            while not self.over and len(self.legal_moves) == 1:
                self._step()
            legal = {
                saved_as(self.state, each) if saved_as else each: each
                for each in ([] if self.over else self.legal_moves)
            }
            if move not in legal:
                raise BadInput(f"The saved game's move {number} is not legal by today's rules. Start a new game.")
            self.choose(legal[move])

    def _step(self) -> None:
        before, chance, decisions = copy_of(self.state), copy_of(self.match.chance[TABLE]), self.match.decisions
        # A bot's own luck goes by the step, so that it does not matter which earlier moves it really thought about.
        owner = 1 + int(before.to_move)
        rekey(self.match.chance[owner], self.plan.seed, int(self.match.steps), owner)
        self.table.advance(self.batch, 1)
        said = self.batch.plain[0].said if self.batch.plain else ()
        step = Step(before, int(self.match.move), self.match.decisions > decisions, copy_of(self.state), said)
        self.moves += [step.move] * bool(step.chosen)
        self.news.append(Event(step, chance))


def plan_for(setup: Setup, seat: int, strategies: Sequence[str], characters: Sequence[str], seed: int) -> Plan:
    """`seat` counts from 0. The first character is the person's, and the rest go to the rivals in order."""
    rivals = setup.players - 1
    if not 0 <= seat <= rivals:
        raise BadInput(f"--seat must be from 1 to {setup.players}, not {seat + 1}.")
    if not rivals and strategies:
        notify(f"The solo game is against {setup.game.solo_bot}, so -s is not used.")
    elif len(strategies) > rivals:
        raise BadInput(f"{len(strategies)} strategies are too many for {rivals} rival{'s' * (rivals > 1)}. Give fewer.")
    given = (strategies or [default_strategy(setup)]) if rivals else ["random"]
    specs = [given[rival % len(given)] for rival in range(rivals)]
    specs.insert(seat, given[0])  # never asked
    return make_plan(setup, specs, 1, seed, _cast(setup, seat, characters, seed), fixed_seats=True)


def _cast(setup: Setup, seat: int, names: Sequence[str], seed: int) -> list[str]:
    if not setup.characters:
        return list(names)
    named = [match(name, setup.characters, "character") for name in names]
    others = [name for name in setup.characters if name not in named]
    random.Random(seed).shuffle(others)
    own, *rivals = [*named, *others][: max(setup.players, len(named))]
    return [*rivals[:seat], own, *rivals[seat:]]
