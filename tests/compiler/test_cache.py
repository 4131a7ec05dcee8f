"""The compile cache can cost time, but can never run the wrong code. Each case runs in real, separate processes."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
HEAD = (
    "from typing import Annotated, Any\nfrom simlab.engine.kernels import kernel\nfrom simlab.engine.records import *\n"
)
CALLER = HEAD + "import callee\n@kernel\ndef rule(x: int) -> int:\n    return callee.double(x) + callee.BONUS\n"
CALLEE = HEAD + "BONUS = {bonus}\n@kernel\ndef double(x: int) -> int:\n    return x * {factor}\n"
COUNTING = "from simlab.compiler.kernel import on_compile\non_compile.append(lambda: print('compiled', end=' '))\n"


@pytest.fixture
def python(tmp_path):
    def start(code, cache=tmp_path / "cache"):
        env = os.environ | {"SIMLAB_CACHE": str(cache), "PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": "1"}
        return subprocess.Popen(
            [sys.executable, "-c", COUNTING + code], cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True
        )

    def run(code, **where):
        process = start(code, **where)
        out = process.communicate()[0].strip()
        assert process.returncode == 0
        return out

    run.start = start
    (tmp_path / "caller.py").write_text(CALLER)
    (tmp_path / "callee.py").write_text(CALLEE.format(bonus=0, factor=2))
    return run


RULE = "import caller; print(caller.rule(10))"


def test_an_edit_to_a_callee_or_a_constant_in_another_file_takes_effect(python, tmp_path):
    assert python(RULE) == "compiled 20"
    (tmp_path / "callee.py").write_text("# a comment\n" + CALLEE.format(bonus=0, factor=2))
    assert python(RULE) == "20"
    (tmp_path / "callee.py").write_text(CALLEE.format(bonus=0, factor=3))
    assert python(RULE) == "compiled 30"
    (tmp_path / "callee.py").write_text(CALLEE.format(bonus=1, factor=3))
    assert python(RULE) == "compiled 31"


def test_one_function_cached_for_two_record_layouts_keeps_them_apart(python, tmp_path):
    source = HEAD + "R = record({fields})\n@kernel\ndef get(r: Annotated[Any, R]) -> int:\n    return r.b\n"
    for name, fields in (("one", "a=I64, b=I64"), ("two", "b=I64, a=I64")):
        (tmp_path / f"{name}.py").write_text(source.format(fields=fields) + "r = blank(R); r.a, r.b = 1, 2\n")
        assert python(f"import {name}; print({name}.get({name}.r))") == "compiled 2"
    assert python("import one, two; print(one.get(one.r), two.get(two.r))") == "2 2"


def test_two_files_with_one_name_and_one_function_name_keep_their_own_code(python, tmp_path):
    load = "import runpy\nprint(*(runpy.run_path(f'{f}/bot.py')['choose'](0) for f in %r))"
    for number, folder in enumerate("ab"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "bot.py").write_text(HEAD + f"@kernel\ndef choose(x: int) -> int:\n    return {number}\n")
        assert python(load % folder) == f"compiled {number}"
    assert python(load % "ab") == "0 1"


def test_a_truncated_or_zeroed_cache_file_is_compiled_again(python, tmp_path):
    python(RULE)
    (path,) = (tmp_path / "cache").iterdir()
    for damage in (lambda data: data[: len(data) // 2], lambda data: data[:100] + bytes(len(data) - 100)):
        path.write_bytes(damage(path.read_bytes()))
        assert python(RULE) == "compiled 20"
    assert python(RULE) == "20"


def test_a_cache_that_cannot_be_written_only_costs_time(python, tmp_path):
    assert python(RULE, cache=tmp_path / "caller.py" / "cache") == "compiled 20"


def test_processes_that_compile_at_once_leave_one_good_file_and_old_files_go(python, tmp_path):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / "old.kernel").touch()
    os.utime(tmp_path / "cache" / "old.kernel", (0, 0))
    assert all(process.communicate()[0].endswith("20\n") for process in [python.start(RULE) for _ in range(3)])
    assert len(list((tmp_path / "cache").iterdir())) == 1 and python(RULE) == "20"


def test_a_second_process_compiles_the_loop(python):
    share = """
from simlab.engine import loop
from simlab.engine.second_core import compile_on_two_cores
from tests.support import setup_of
compile_on_two_cores(setup_of("pig"), [])
print("|", end="")
loop.deal.address, loop.play.address
"""
    assert python(share) == "compiled |"
