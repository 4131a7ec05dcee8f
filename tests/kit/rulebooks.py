"""Small rulebooks, written out as a designer's folder."""

import re
from pathlib import Path
from tempfile import mkdtemp
from textwrap import dedent, indent

from simlab.checks.conformance import check_play
from simlab.engine.setup import set_up
from simlab.games import find_game

CARDS = "name,colour,cost,copies\nAsh,red,1,3\nBirch,red,2,2\nCedar,blue,3,2\nDate,blue,5,1\n"
TOP = """
import math
from typing import Annotated, Any, Literal

from simlab import kit

class Card(kit.Row):
    colour: Literal["red", "blue"]
    cost: int
    copies: int
"""
POINTS = """
@kit.points
def total(self, seat: int) -> int:
    return 0
"""


def written(where, members, top="", players=2, declare="", **config):
    """`members` is the body of the class. `config` has more files, as `sites_csv` or `maps__island_txt`."""
    folder = Path(mkdtemp(dir=where))
    for name, text in ({"cards_csv": CARDS, "game_toml": ""} | config).items():
        path = folder / "config" / re.sub(r"_(\w{3,4})$", r".\1", name.replace("__", "/"))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text).lstrip("\n"))
    body = indent("cards = kit.rows(Card, most=8)\n" + dedent(members) + POINTS * ("kit.points" not in members), "    ")
    last = f'GAME = kit.declare(Rules, name="t", title="T", players=range({players}, {players + 1}), {declare})'
    (folder / "game.py").write_text(f"{TOP}{dedent(top)}\nclass Rules(kit.Rulebook):\n{body}\n{last}\n")
    return folder


def with_one_move(where, fields, steps, **more):
    move = "@kit.move\ndef go(self) -> None:\n" + indent(dedent(steps).strip() + "\nself.finish()\n", "    ")
    return written(where, f"{dedent(fields)}\n{move}", **more)


def setup_in(folder):
    game = find_game(str(folder))
    return set_up(game, game.config())


def play_both_ways(folder, games=3):
    """As plain Python and compiled. Each must pass the rules' own asserts, and the two must agree after every move."""
    check_play(setup_in(folder), games)


def line_named(error, folder):
    number = int(re.search(r"game\.py, line (\d+)", str(error))[1])
    return (folder / "game.py").read_text().splitlines()[number - 1].strip()
