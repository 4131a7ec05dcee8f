import json
import sys
from dataclasses import dataclass

import pytest

from simlab.bots import groundwork, store
from simlab.cli.main import main


def pytest_addoption(parser):
    parser.addoption("--update-playthroughs", action="store_true", help="rewrite tests/playthroughs/ from the rules")


@pytest.fixture(autouse=True)
def brief_training(monkeypatch, tmp_path_factory):
    """A designer's game trains on few games here, into a store that no real command reads."""
    monkeypatch.setattr(groundwork, "MOST_GAMES", 6000)
    monkeypatch.setattr(store, "folder", lambda: tmp_path_factory.getbasetemp() / "networks")


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    def found(self, topic, **details):
        """The findings on a topic, by subject."""
        wanted = {"topic": topic, **details}.items()
        return {each["subject"]: each for each in self.json["findings"] if wanted <= each.items()}


@pytest.fixture
def simlab(tmp_path, monkeypatch, capsys):
    """Runs the command line in this process, in an empty folder. A string is split at its spaces."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        monkeypatch.setattr(sys, "argv", ["simlab", *line.split(), *map(str, more)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Outcome(stopped.value.code or 0, *capsys.readouterr())

    return run
