"""Asks for the person's moves, a line at a time, until the game ends or the input does."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path

from simlab.config.listing import listing, selected
from simlab.errors import BadInput, Failure
from simlab.notices import notify
from simlab.paths import expanded
from simlab.play import log, saves, screen
from simlab.play.advice import Adviser
from simlab.play.saves import Keeping
from simlab.play.screen import say
from simlab.play.sitting import Sitting
from simlab.play.telling import Teller
from simlab.report.commands import quoted

HELP = (
    "Type a move's number, or:",
    "  hint         what the bots would do",
    "  undo         take back your last move",
    "  board        show the position again",
    "  show WORD    look a card or a rule up in the config",
    "  save [FILE]  save, and play on",
    "  quit         save, and stop",
)
MOST_SHOWN = 40


@dataclass
class Dialogue:
    sitting: Sitting
    keeping: Keeping
    adviser: Adviser
    asked_for: bool = False
    """Whether the person wants the save. One that only guards against a crash goes when the game is over."""

    def __post_init__(self) -> None:
        self.teller = Teller(self.sitting.table, self.sitting.seat)

    def hold(self) -> None:
        """However it stops short of the end, even by a fault in the rules, the game is saved."""
        screen.opening(self.sitting)
        say(*HELP, f"Each move is saved. After a crash: {self._way_back}")
        try:
            going_on = True
            while going_on:
                self._guard()
                self.sitting.play_on()
                screen.news(self.sitting, self.teller)
                going_on = not self.sitting.over and self._take_turn()
        finally:
            if not self.sitting.over:
                self._save()
        if self.sitting.over:
            self._finish()

    def _take_turn(self) -> bool:
        """False to stop."""
        screen.turn(self.sitting, self.teller)
        numbered = {str(number): move for number, move in enumerate(self.sitting.legal_moves, 1)}
        while (line := _read(f"Your move (1-{len(numbered)}): ")) is not None:
            word, _, rest = line.strip().partition(" ")
            if (number := line.strip().removesuffix(".").lstrip("0")) in numbered:
                self.sitting.choose(numbered[number])
                return True
            if word.lower() in ("q", "quit", "exit"):
                break
            if word.lower() in ("u", "undo") and self.sitting.choices:
                self.sitting.undo()
                say("Your last move is taken back.")
                return True
            try:
                self._answer(word.lower(), rest.strip(), len(numbered))
            except (BadInput, Failure) as error:
                say(str(error))
        return False

    def _answer(self, word: str, rest: str, moves: int) -> None:
        match word:
            case "h" | "hint":
                self._hint()
            case "u" | "undo":
                say("You have made no move to take back.")
            case "b" | "board":
                screen.turn(self.sitting, self.teller)
            case "show" if rest:
                self._show(rest)
            case "s" | "save":
                self._save(expanded(rest.strip("\"'")) if rest else None)
            case "?" | "help" | "show":
                say(*HELP)
            case _:
                say(f"That is no move. Type a number from 1 to {moves}, or hint, undo, save, quit or help.")

    def _hint(self) -> None:
        state, move = self.sitting.state, self.adviser.best(self.sitting.state)
        self.sitting.hints += 1
        self._guard()
        words = self.teller.offers(state, [move])[0]
        say(f"Hint: {self.adviser.name} would play {self.sitting.legal_moves.index(move) + 1}. {words}")

    def _show(self, word: str) -> None:
        config = self.sitting.setup.config
        found = [each for each in selected(listing(config, config), [word]) if each["value"] not in (None, "")]
        say(*(f"  {each['key']} = {each['value']}".rstrip().replace("\n", "\n  ") for each in found[:MOST_SHOWN]))
        say(*[f"  ... and {len(found) - MOST_SHOWN} more."] * (len(found) > MOST_SHOWN))

    def _save(self, path: Path | None = None) -> None:
        elsewhere = path and path != self.keeping.path
        keeping = replace(self.keeping, path=saves.free_path(self.sitting.plan, path)) if elsewhere else self.keeping
        saves.save(self.sitting, keeping)
        if elsewhere and not self.asked_for and self.keeping.path.exists():
            self.keeping.path.unlink()
        self.keeping, self.asked_for = keeping, True
        print(f"Saved. Go on with: {self._way_back}")

    def _guard(self) -> None:
        """A closed terminal gives no time to save. A failure here is no reason to stop the game."""
        try:
            saves.save(self.sitting, self.keeping)
        except Failure as error:
            notify(str(error))

    @property
    def _way_back(self) -> str:
        game = self.sitting.setup.game
        name = game.name if game.installed else str(game.folder)
        return f"simlab play {quoted(name)} --resume {quoted(self.keeping.path.as_posix())}"

    def _finish(self) -> None:
        """A save is brought to the end and forgets its log, so that resuming it again logs nothing twice."""
        try:
            if self.keeping.log:
                log.append(self.keeping.log, self.sitting, self.keeping.player)
        except BadInput:
            self._save()
            raise
        if self.keeping.path.exists():
            saves.save(self.sitting, replace(self.keeping, log=None))
            if not self.asked_for:
                self.keeping.path.unlink()
        screen.result(self.sitting, self.teller)
        say(*screen.review(self.sitting, self.teller, self.adviser))
        say(*[f"Logged in {self.keeping.log}."] * bool(self.keeping.log))


def _read(prompt: str) -> str | None:
    """None at the end of the input. What comes from a pipe is echoed, so that the transcript reads as a game."""
    print(prompt, end="", flush=True)
    line = sys.stdin.readline() if sys.stdin else ""
    if not line or not sys.stdin.isatty():
        say(line.rstrip()[:80])
    return line.lstrip("\ufeff") if line else None
