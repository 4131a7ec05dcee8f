"""What `--help` lists: the commands by what a designer wants to do, each with its use and an example."""

from typing import Any, NamedTuple

from typer.core import TyperGroup


class Entry(NamedTuple):
    use: str
    example: str


GROUPS = {
    "Find out whether a game is balanced": {
        "run": Entry("Play it many times, and report", "roma -n 5000 --label first"),
        "study": Entry("Every player count and skill, in one report", "rome-and-roll"),
        "difficulty": Entry("The solo win rate by level and skill", "minerva"),
        "dice": Entry("The odds of the dice, and how they are used", "rome-and-roll"),
        "challenge": Entry("Look for a strategy that breaks it", "rome-and-roll"),
        "play": Entry("Play it yourself", "roma -s expert"),
    },
    "Find the cause, and a fix": {
        "explain": Entry("Why a seat, character, card or level does so", "rome-and-roll character.legatus"),
        "impact": Entry("What each card is worth", "roma --cards Forum"),
        "tune": Entry("The smallest change that meets a target", "pig --vary head_start=0..10 --target seats"),
        "compare": Entry("What a change does", 'roma --variant "dear forum: cards.forum.cost=7"'),
        "sweep": Entry("Win rates against a value", "pig --vary goal=50,100,200"),
        "sensitivity": Entry("Which findings hang on stand-ins or rulings", "minerva"),
    },
    "Go back to what you have run": {
        "runs": Entry("List, index or clean up runs and experiments", "--index"),
        "report": Entry("Analyse a stored run again", "last --format pdf"),
        "replay": Entry("Tell one of its games, move by move", "last 0"),
    },
    "Change a game, or write your own": {
        "games": Entry("List the games", ""),
        "show": Entry("Look up keys and values", "roma forum"),
        "init": Entry("Write a copy of the config to edit", "roma my-box --xlsx"),
        "check": Entry("List a config's mistakes", "roma -c my-box"),
        "new": Entry("Start a game of your own", "night-market --from drafting"),
    },
    "Work on the bots": {
        "train": Entry("Train them further", "roma -c my-box -o bots.npz"),
        "tournament": Entry("Rank strategies", "roma -s casual -s skilled -s greedy"),
        "bench": Entry("Time them on this machine", "pig"),
    },
}
ENTRIES = {name: entry for group in GROUPS.values() for name, entry in group.items()}


def example_of(command: str) -> str:
    return f"simlab {command} {ENTRIES[command].example}".strip()


class Grouped(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """An example is never folded, so that it can be copied."""
        width = max(map(len, ENTRIES)) + 2
        for title, entries in GROUPS.items():
            with formatter.section(title):
                for name, entry in ((name, entries[name]) for name in entries if name in self.commands):
                    formatter.write(f"  {name:{width}}{entry.use}\n  {'':{width}}  {example_of(name)}\n")
