from pathlib import Path

import polars as pl
import pytest
from matplotlib.figure import Figure

import simlab as api
from tests.support import code_blocks


def test_the_documented_examples_run(simlab):
    names = {}
    exec("\n".join(code_blocks("python.md", "python")), names)
    assert names["lengths"]["count"] == 2000 and len(names["scores"]) == 2
    assert isinstance(names["figure"], Figure) and Path("seats.png").read_bytes().startswith(b"\x89PNG")
    assert [path.name for path in names["files"] if path.exists()] == ["report.html", "findings.xlsx"]


def test_python_and_the_command_line_find_the_same(simlab):
    run = api.run("pig", games="1k", strategies=["hold:at=20", "random"], changes={"goal": 50})
    printed = simlab("run pig -n 1000 -s hold:at=20 -s random --set goal=50 --json --no-report").json
    assert printed["path"] == str(run.path) and isinstance(run.table("games"), pl.LazyFrame)
    assert [each["estimate"] for each in printed["findings"]] == [each.estimate for each in run.findings]
    assert run.to_pandas("players")["win"].sum() == 1000


@pytest.mark.parametrize("arguments", [{"games": 0}, {"changes": {"gaol": 5}}, {"tolerance": -1}, {"jobs": 0}])
def test_bad_input_raises(simlab, arguments):
    with pytest.raises(api.BadInput):
        api.run("pig", **arguments)
    assert not Path("reports").exists()
