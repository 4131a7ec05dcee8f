import json
import os
import sys
from dataclasses import dataclass

import pytest

from simlab.bots import store
from simlab.bots.training import course, league, trainer
from simlab.cli.main import main


def pytest_configure():
    """Test processes fill the cores already, and NumPy's threads would only wait for each other."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_addoption(parser):
    parser.addoption("--update-playthroughs", action="store_true", help="rewrite tests/playthroughs/ from the rules")


FOLLOW = course.Course.follow


@pytest.fixture(autouse=True)
def brief_training(monkeypatch, tmp_path_factory):
    """A designer's game trains on few games here, with no challengers, into a store that no real command reads.

    Bots play a changed config as they are, unless a test asks for `training_of`.
    """
    for name, small in {
        "GENERATIONS": 24,
        "LEAST_CHECK": 300_000,
        "CALIBRATION": 20_000,
        "ALIKE_STEPS": 60_000,
    }.items():
        monkeypatch.setattr(course, name, small)
    monkeypatch.setattr(trainer, "QUOTA", 100_000)
    monkeypatch.setattr(league, "LEAST_BUDGET", 10**9)
    monkeypatch.setattr(course.Course, "follow", lambda self, start: self._finish(start))
    monkeypatch.setattr(store, "folder", lambda: tmp_path_factory.getbasetemp() / "networks")


@pytest.fixture
def training_of(brief_training, monkeypatch, tmp_path):
    """Gives a test a store of its own, and trainings of so many generations of a quarter of the usual work."""

    def resize(generations):
        monkeypatch.setattr(course, "GENERATIONS", generations)
        monkeypatch.setattr(course, "LEAST_CHECK", 10_000_000)
        monkeypatch.setattr(course, "CALIBRATION", 200_000)
        monkeypatch.setattr(trainer, "QUOTA", 500_000)
        monkeypatch.setattr(course.Course, "follow", FOLLOW)
        monkeypatch.setattr(store, "folder", lambda: tmp_path / "store")

    return resize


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
