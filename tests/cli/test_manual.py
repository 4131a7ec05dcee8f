"""The manual's commands run, and its links lead somewhere."""

import csv
import io
import re
import shlex
import shutil
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest
from openpyxl import Workbook
from typer.main import get_command

from simlab.cli.main import app
from tests.support import ROOT

MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LINKED = [*MANUAL, ROOT / "CHANGELOG.md", *sorted((ROOT / "docs" / "games").glob("*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)
SLOW = {"bench", "challenge", "difficulty", "explain", "impact", "sensitivity", "study", "train", "tune"}
"""Commands that play many runs or train, however few the games."""
TINY = {"--games": 48, "--jobs": 1, "--trials": 3, "--scenarios": 10, "--effort": 0.1, "--seconds": 0.01}
FLAGS = ("--no-report", "--yes")


def blocks(page, language):
    return [text for kind, text in FENCED.findall(page.read_text(encoding="utf-8")) if kind == language]


def commands_in(page):
    """Each as its arguments, without the word simlab."""
    lines = (line for block in blocks(page, "sh") for line in block.replace("\\\n", " ").splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if re.match(r"(\S*/)?simlab ", line)]


def quick_commands_in(page):
    """Leaves out the slow commands, and those that read what a slow one writes."""
    unwritten = set()
    for words in commands_in(page):
        is_slow = words[0] in SLOW or "--scheduler" in words or (words[0] == "check" and is_own(words[1]))
        if is_slow or any(name in word for name in unwritten for word in words):
            unwritten |= {words[at + 1] for at, word in enumerate(words) if word in ("-o", "--out")}
        else:
            yield words


def is_own(game):
    return game in ("my-game", "bazaar")


def command_named(name):
    return get_command(app).commands[name]


def made_tiny(words):
    """The last value of an option is the one that counts, so these override the page's."""
    known = {name for each in command_named(words[0]).params for name in each.opts}
    if words[0] == "compare" and "--variant" not in words:
        known -= {"--games"}  # two stored runs are played already
    if words[0] == "runs" and "--clean" not in words:
        known -= {"--yes"}
    if "--precision" in words:
        words, known = [*words, "--precision", 50], known - {"--games"}
    if "--scheduler" in words:
        words = [*words, "--scheduler", "local"]  # never the page's address
    sizes = [part for option, value in TINY.items() if option in known for part in (option, value)]
    return [*words, *sizes, *(flag for flag in FLAGS if flag in known)]


def prepare(simlab, page, words):
    """Make the files that the reader is taken to have, from the page's own blocks."""
    for text in blocks(page, "toml"):
        if named := re.match(r"# ([^/\s]+\.toml)\n", text):
            Path(named[1]).write_text(text)
    if "scores.csv" in words:
        Path("scores.csv").write_text(blocks(page, "csv")[0])
    if "cards.xlsx" in words:
        book = Workbook()
        for row in csv.reader(io.StringIO(blocks(page, "csv")[0])):
            book.active.append(row)
        book.save("cards.xlsx")
    if words[0] == "new":
        shutil.rmtree(words[1], ignore_errors=True)  # a page shows several ways to start one game
    elif "my-game" in words and not Path("my-game").exists():
        assert simlab("new my-game").code == 0
    elif "bazaar" in words:
        Path("bazaar/config").mkdir(parents=True, exist_ok=True)
        Path("bazaar/game.py").write_text("\n".join(blocks(page, "python")[:-1]))
        Path("bazaar/config/game.toml").write_text(blocks(page, "toml")[0])
        Path("bazaar/config/cards.csv").write_text(blocks(page, "csv")[0])


@pytest.fixture
def follow(simlab, monkeypatch):
    def run(page, commands):
        for words in commands:
            prepare(simlab, page, words)
            monkeypatch.setattr(sys, "stdin", io.StringIO("quit\n"))
            outcome = simlab("", *made_tiny(words))
            assert outcome.code == 0, (shlex.join(words), outcome.err)

    return run


def pages(chosen):
    return pytest.mark.parametrize("page", list(chosen), ids=lambda page: page.name)


@pages(filter(commands_in, MANUAL))
def test_every_command_has_the_options_that_the_manual_gives_it(page):
    for name, *arguments in commands_in(page):
        command_named(name).make_context(name, arguments)


@pages(page for page in MANUAL if any(quick_commands_in(page)))
def test_the_quick_commands_run(follow, page):
    follow(page, quick_commands_in(page))


@pytest.mark.slow
@pages(page for page in MANUAL if list(quick_commands_in(page)) != commands_in(page))
def test_all_the_commands_run(follow, page):
    follow(page, commands_in(page))


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def anchors_in(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pages(LINKED)
def test_every_link_leads_to_a_file_and_a_heading(page):
    text, broken = re.sub(r"`[^`\n]*`", "code", prose(page)), []
    for link in re.findall(r'(?:\]\(|src=")([^)"\s]+)', text):
        name, _, anchor = unquote(link).partition("#")
        target = page.parent / name if name else page
        if "://" not in link and (not target.exists() or (anchor and anchor not in anchors_in(target))):
            broken.append(link)
    assert not broken
