"""What the compiler assumes of Numba's insides. After an upgrade of Numba, a failure here names what has changed."""

import inspect
import re
from typing import Annotated, Any

import numba
import numpy as np
import pytest
from numba.core import cgutils
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.lowering import Lower
from numba.np import arrayobj

from simlab.compiler import driver, watch
from simlab.compiler.kernel import Kernel, kernel
from simlab.compiler.types import array_type
from simlab.engine.records import I16, I64, array, blank, record

CELL = record(value=I64)
OTHER = record(count=I64)
SHELF = record(first=I16, cell=CELL)
RACK = record(first=I16, cells=array(CELL, 3))
HALL = record(racks=array(RACK, 2, 2))
Cell, Other, Shelf, Rack, Hall = (Annotated[Any, each] for each in (CELL, OTHER, SHELF, RACK, HALL))
Numbers = Annotated[Any, array_type(I64)]


def lowered(function):
    """The LLVM IR of a kernel, as its callers get it."""
    with global_compiler_lock:
        return driver.compile_callee(function, Kernel(function).signature, "probe").library.get_llvm_str()


def promises_no_alias(*hints, result=None):
    def probe(one, other):
        return one

    probe.__annotations__ = dict(zip(("one", "other"), hints, strict=True)) | {"return": result}
    return driver._apart(Kernel(probe).signature)


@pytest.mark.parametrize(
    ("owner", "name", "original", "patch"),
    [
        (arrayobj, "fix_integer_index", driver._wrap_index, driver._index_as_given),
        (cgutils, "do_boundscheck", driver._check_bounds, driver._check_in_one_test),
        (Lower, "lower_inst", watch._lower_step, watch._lower_watched),
    ],
)
def test_each_patch_is_in_place_and_takes_what_numba_passes(owner, name, original, patch):
    assert getattr(owner, name) is patch and original.__module__.startswith("numba.")
    assert len(inspect.signature(patch).parameters) == len(inspect.signature(original).parameters)


@pytest.mark.parametrize("library", [driver._CalleeLibrary, driver._EntryLibrary])
def test_each_method_of_a_library_overrides_one_of_numbas(library):
    own = [name for name, value in vars(library).items() if inspect.isfunction(value)]
    assert own and all(hasattr(JITCodeLibrary, name) for name in own)


def test_a_kernel_checks_an_index_in_one_unsigned_test_that_is_expected_to_pass():
    def read(rack: Rack, index: int) -> int:
        return rack.cells[index].value

    code = lowered(read)
    assert len(re.findall(r"icmp uge", code)) == 1 and "icmp slt" not in code
    assert f'"branch_weights", i32 1, i32 {1 << 24}' in code


def test_other_numba_code_keeps_numbas_own_ways():
    read = numba.njit(boundscheck=True)(lambda numbers, index: numbers[index])
    assert read(np.arange(3), -1) == 2
    with pytest.raises(IndexError):
        read(np.arange(3), 3)

    @numba.njit
    def store(numbers, value):
        numbers[0] = value

    store(numbers := np.zeros(1, np.int8), 257)
    assert numbers[0] == 1


def test_a_callee_is_left_unoptimised_and_an_entry_keeps_its_callees_private():
    @kernel
    def inner(cell: Cell, times: int) -> int:
        total = 0
        for _ in range(times):
            total += cell.value
        return total

    def outer(cell: Cell) -> int:
        return inner(cell, 3)

    assert "alloca" in lowered(inner.function)
    with global_compiler_lock:
        code = driver.compile_entry(outer, Kernel(outer).signature, "probe").library.get_llvm_str()
    assert not re.search(r"^(define (?!internal)|declare).*inner", code, re.M)


def test_a_kernel_cannot_allocate():
    @kernel
    def allocate(count: int) -> int:
        return len(np.zeros(count))

    with pytest.raises(Exception, match=r"NRT|allocate|new array"):
        allocate(3)


@pytest.mark.parametrize("outer", [Cell, Shelf, Rack, Hall])
def test_a_record_may_alias_one_that_holds_it_at_any_depth(outer):
    """The compiler finds that out from the names of Numba's types: the inner one's is part of the outer one's."""
    assert not promises_no_alias(outer, Cell) and not promises_no_alias(Cell, outer)


def test_only_unrelated_records_are_promised_not_to_alias():
    assert promises_no_alias(Rack, Other) and promises_no_alias(Rack, int, result=int)
    assert not promises_no_alias(Rack, Numbers) and not promises_no_alias(Rack, Other, result=Cell)


def test_the_promise_reaches_llvm():
    def apart(rack: Rack, other: Other) -> None:
        other.count = rack.first

    def nested(rack: Rack, cell: Cell) -> None:
        cell.value = rack.first

    promised = re.compile(r"noalias[^,%]*%\"?arg\.rack")
    assert promised.search(lowered(apart)) and not promised.search(lowered(nested))


def test_a_store_to_a_part_is_seen_through_the_whole():
    @kernel
    def bump(hall: Hall, cell: Cell) -> int:
        before = hall.racks[1, 0].cells[2].value
        cell.value += 5
        return hall.racks[1, 0].cells[2].value - before

    @kernel
    def through_both(hall: Hall) -> int:
        return bump(hall, hall.racks[1, 0].cells[2])

    assert through_both(blank(HALL)) == 5
