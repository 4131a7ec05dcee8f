"""What the person reads: the news, the position, the numbered moves, and the result."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator

from simlab.engine.records import CAPPED
from simlab.notices import escaped
from simlab.play.advice import Adviser
from simlab.play.sitting import Sitting
from simlab.play.telling import Teller
from simlab.report.blocks import DataTable
from simlab.report.terminal import print_table

MOST_SLIPS, LONGEST_LIST = 3, 12


def say(*lines: str) -> None:
    """A long line folds under its own start. A board's lines are left as they are."""
    width = max(shutil.get_terminal_size((120, 24)).columns, 60)
    for line in map(escaped, lines):
        indent = " " * (len(line) - len(line.lstrip()) + 4)
        folds = len(line) > width and "   " not in line.strip()
        print(textwrap.fill(line, width, subsequent_indent=indent, break_on_hyphens=False) if folds else line)


def seat_name(sitting: Sitting, seat: int) -> str:
    who = [sitting.character_at(seat), "you" if seat == sitting.seat else sitting.strategy_at(seat)]
    return f"Seat {seat + 1} ({', '.join(filter(None, who))})"


def opening(sitting: Sitting) -> None:
    setup = sitting.setup
    solo = [f"against {setup.game.solo_bot} at {setup.difficulty}"] * (setup.sides == 1)
    seats = ", ".join([*(seat_name(sitting, seat) for seat in range(setup.players)), *solo])
    say(f"{setup.game.title}, seed {sitting.plan.seed}: {seats}.")


def news(sitting: Sitting, teller: Teller) -> None:
    say("", *(f"  {line}" for event in sitting.news for line in teller.news(event)))


def turn(sitting: Sitting, teller: Teller) -> None:
    say("", f"== Round {sitting.state.round_number}: {seat_name(sitting, sitting.seat)} ==")
    say(*teller.position(sitting.state), "", *_numbered(teller.offers(sitting.state, sitting.legal_moves)))


def _numbered(moves: list[str]) -> Iterable[str]:
    """A long list goes in columns."""
    items = [f"{number:>3}. {words}" for number, words in enumerate(moves, 1)]
    size = max(map(len, items)) + 3
    across = max(shutil.get_terminal_size((120, 24)).columns // size, 1) if len(items) > LONGEST_LIST else 1
    down = -(-len(items) // across)
    return ("".join(item.ljust(size) for item in items[row::down]).rstrip() for row in range(down))


def result(sitting: Sitting, teller: Teller) -> None:
    setup, end, win = sitting.setup, sitting.state.end, sitting.match.win
    say("", f"== The end ({'capped' if end == CAPPED else setup.game.endings[end - 1]}) ==")
    say(*teller.position(sitting.state))
    points = [sitting.points(seat) for seat in range(setup.players)]
    rows = [[source, *map(str, row)] for source, *row in zip(setup.game.score_sources, *points, strict=True)]
    names = [seat_name(sitting, seat) for seat in range(setup.players)]
    print_table(DataTable("Scores", ["", *names], [*rows, ["Total", *(str(sum(each)) for each in points)]]))
    winners = " and ".join(name for seat, name in enumerate(names) if win[seat])
    you, s = ("Your team", "s") if setup.sides < setup.players else ("You", "")
    own = win[sitting.seat]
    verdict = f"{you} win{s}." if own == 1 else f"{you} share{s} the win." if own else f"{you} lose{s}."
    if setup.sides == 1 and not sitting.match.scores.winners:
        verdict = f"The score to beat was {sitting.match.scores.bot}{' a player' * (setup.players > 1)}. {verdict}"
    elif setup.sides > 1 and not own:
        verdict += f" The win goes to {winners or 'nobody'}."
    say("", verdict + f" Played with {sitting.assisted}." * bool(sitting.assisted))


def review(sitting: Sitting, teller: Teller, adviser: Adviser) -> Iterator[str]:
    slips = adviser.slips(sitting.choices)
    if not slips:
        yield f"By the judgement of {adviser.name}, none of your {len(sitting.choices)} choices cost anything."
        return
    yield (
        f"By the judgement of {adviser.name}, {len(slips)} of your {len(sitting.choices)} choices could have been "
        "better. The moves that cost most:"
    )
    for place, (choice, better, cost) in enumerate(slips[:MOST_SLIPS], 1):
        played, instead = teller.offers(choice.state, [choice.move, better])
        size = adviser.in_words(cost)
        yield f"  {place}. Round {choice.state.round_number}: {played}" + f", which cost {size}" * bool(size) + "."
        yield f"     Better: {instead}."
