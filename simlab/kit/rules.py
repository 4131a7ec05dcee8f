"""One rulebook as the engine knows it: its compiled rules, its plain ones, its words and its bots' inputs."""

import inspect
import threading
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from simlab.config.config import Config
from simlab.engine.records import NONE
from simlab.engine.setup import Setup
from simlab.kit import entries
from simlab.kit import rulebook as marks
from simlab.kit.kinds import NUMBER
from simlab.kit.lowering.lowered import Lowered, recalled
from simlab.kit.lowering.program import Program
from simlab.kit.lowering.steps import CHANGES, DRAWS, SEATED, WAITS
from simlab.kit.outline import Outline
from simlab.kit.pieces.slots import Slots
from simlab.kit.pieces.zones import Zone
from simlab.kit.sight import Sight
from simlab.kit.tables import Contents
from simlab.kit.uncompiled import InTheRules, Plain
from simlab.kit.wording import Wording

ENTRIES = {
    "setup": ("chance",),
    "apply": ("number", "chance"),
    "legal_moves": ("out",),
    "score": ("out",),
    "redeal": ("number", "chance"),
    "play_out": ("out", "chance"),
    "note_position": ("number", "out"),
    "note_move": ("number", "out"),
}
"""The engine's arguments, after the state and the config."""
SMALL_STATE_BYTES = 256
"""A larger game would gain little by `play_out`, and take long to compile a second time."""
CONFIGS_KEPT = 8
_lowering = threading.RLock()


@dataclass(frozen=True, eq=False)
class Entry:
    """It is called as a kernel is."""

    rules: "Rules"
    name: str

    @property
    def address(self) -> int:
        with _lowering:
            return int(self.rules.machine.address(self.name))

    def __call__(self, *arguments: Any) -> None:
        self.address  # noqa: B018 (one thread compiles)
        self.rules.machine.call(self.name, *arguments)


class Rules:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.wording = Wording(self)
        is_small = outline.live_bytes <= SMALL_STATE_BYTES
        self._entries = {name: given for name, given in ENTRIES.items() if name != "play_out" or is_small}
        self._contents: dict[int, Contents] = {}

    @property
    def program(self) -> Program:
        with _lowering:
            return self._program

    @cached_property
    def _program(self) -> Program:
        wanted = {
            name: (getattr(entries, name), *[NUMBER] * ("number" in given)) for name, given in self._entries.items()
        }
        self._check_signatures()
        program = Program(self.outline, wanted)
        self._check_deeds(program)
        return program

    @property
    def lowered(self) -> Lowered:
        with _lowering:
            return self._lowered

    @cached_property
    def _lowered(self) -> Lowered:
        return recalled(self.outline) or Lowered.of(self.program)

    def _judges(self) -> dict[str, int]:
        """The methods that score, each with how many arguments it has after `self`."""
        outline = self.outline
        found = dict.fromkeys([*outline.with_role(marks.POINTS), "tiebreak"], 1)
        found |= dict.fromkeys([*outline.with_role(marks.AUTOMA_POINTS), "to_beat"], 0)
        return {name: count for name, count in found.items() if name in outline.methods}

    def _check_signatures(self) -> None:
        for name, count in self._judges().items():
            method = self.outline.methods[name]
            if len(inspect.signature(method).parameters) != 1 + count or method.__annotations__.get("return", int) in (
                None,
                float,
            ):
                raise self.outline.slip(name, f"Write it as `def {name}(self{', seat: int' * count}) -> int:`.")

    def _check_deeds(self, program: Program) -> None:
        outline = self.outline
        rules = [(outline.methods[name], "A score") for name in self._judges()]
        rules += [(outline.methods[name], "A hint") for name in outline.with_role(marks.HINT)]
        rules += [(test, "Up to its last `only_if`, a move") for kind in outline.kinds for test in kind.tests if test]
        for source, what in rules:
            for form in program.forms_of(source):
                for deed in (CHANGES, DRAWS, WAITS):
                    program.forbid(form, deed, f"{what} may only look. Change the game in the body of a move.")
                if what == "A score":
                    program.forbid(form, SEATED, "In a score no seat is to move. Use the argument `seat`.")
        for deed in (CHANGES, DRAWS, WAITS):
            program.forbid(program.entries["legal_moves"], deed, "Listing the moves may only look.")

    @cached_property
    def machine(self) -> Any:
        from simlab.kit.lowering.machine import Machine, code_of

        if not self.lowered.code:
            self.lowered.code = code_of(self.program, self._entries)
            self.lowered.keep(self.outline)
        return Machine(self.lowered)

    @property
    def records(self) -> tuple[Any, Any]:
        """The annotations of the state and the components, for a compiled strategy."""
        return Annotated[Any, self.outline.state.dtype], Annotated[Any, self.outline.config.dtype]

    def build(self, config: Config, players: int, level: Any) -> Any:
        return self._built(config, players, level).components

    def _built(self, config: Config, players: int, level: Any) -> Contents:
        named = self.lowered.named
        with InTheRules():
            (contents := Contents(self.outline, config, players, level)).fill(named)
        return self._kept(contents.components, contents)

    def _kept(self, components: Any, contents: Contents) -> Contents:
        with _lowering:
            contents.known_as = components  # type: ignore[attr-defined]
            self._contents = dict(list(self._contents.items())[-CONFIGS_KEPT:]) | {id(components): contents}
        return contents

    def contents(self, setup: Setup) -> Contents:
        found = self._contents.get(id(setup.components))
        return found or self._kept(setup.components, self._built(setup.config, setup.players, setup.level))

    def plain(self, setup: Setup, header: Any, chance: Any) -> Plain:
        return Plain(self, setup, header, chance)

    def keeps_its_grant(self, setup: Setup, state: Any) -> bool:
        """Whether each seat that was granted a card has it in a piece of its own."""
        game = self.wording.view(setup, state)
        own = self.outline.paths(lambda each: isinstance(each.declaration, Zone | Slots) and each.declaration._owned)
        return all(
            any(
                game._card_of(piece.of, number) in piece
                for path in own
                for piece in entries.pieces_at(game, path, seat)
            )
            for seat, number in enumerate(state["granted"].tolist())
            if number != NONE
        )

    def part(self, name: str) -> dict[str, Any]:
        """What a game that is written as kernels has in its module of this name."""
        outline, wording = self.outline, self.wording
        if name == "rules":
            hides = outline.hidden or outline.secrets or outline.at_once
            wanted = {"setup", "legal_moves", "apply", "score", "play_out", *["redeal"] * bool(hides)}
            return {each: Entry(self, each) for each in wanted & self._entries.keys()}
        if name == "inputs":
            inputs = Sight(outline, self.lowered).inputs()
            notes = {"note_position": outline.noticed or outline.position_hints, "note_move": outline.noticed_kinds()}
            return {"INPUTS": inputs} | {each: Entry(self, each) for each, needed in notes.items() if needed}
        if name == "text":
            return {
                each: getattr(wording, each)
                for each in ("move_text", "outcome_text", "position_text", "describe_position")
            }
        return {"check": self.check_invariants} if name == "invariants" else {}

    def check_invariants(self, setup: Setup, state: Any) -> None:
        for name in self.outline.with_role(marks.ALWAYS_TRUE):
            getattr(self.wording.view(setup, state), name)()
