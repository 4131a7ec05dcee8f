"""A program's assembly as machine code, which the engine calls as it calls a kernel."""

import ctypes
import hashlib
from functools import cache
from typing import Any

import llvmlite.binding as llvm
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from simlab.compiler import cache as files
from simlab.compiler.driver import machine
from simlab.compiler.kernel import on_compile
from simlab.engine.debug import raised
from simlab.engine.records import address_of
from simlab.kit.lowering.assembly import FAULT_HANDLER, Module
from simlab.kit.lowering.lowered import Lowered

_ADDRESS = ctypes.c_void_p
_machines: dict[int, "Machine"] = {}
"""By the address that their code knows them by. Tables hold bare addresses, so they last as long as the process."""


def _error(lowered: Lowered, status: int) -> Exception:
    place, kind, message = lowered.fault(status)
    error = kind(message)
    error.kernel_lines = [place] if place else []
    return error


@ctypes.CFUNCTYPE(ctypes.c_int32, _ADDRESS, _ADDRESS, _ADDRESS, ctypes.c_int32)
def _failed(result: int, exception: int, game: int, status: int) -> int:
    """A caller in Python gives no place for an exception, and is handed the status."""
    return raised(result, exception, _error(_machines[game].lowered, status)) if exception else status


llvm.add_symbol(FAULT_HANDLER, ctypes.cast(_failed, _ADDRESS).value)


def code_of(program: Any, entries: dict[str, tuple[str, ...]]) -> bytes:
    text = Module(program).text(entries)
    name = "rules_" + hashlib.sha256((machine() + text).encode()).hexdigest()[:32]
    with global_compiler_lock:
        if (code := files.load(name)) is None:
            for listener in on_compile:
                listener()
            files.save(name, code := _compiled(text))
    return bytes(code)


class Machine:
    def __init__(self, lowered: Lowered) -> None:
        with global_compiler_lock:
            self.lowered, self._engine = lowered, llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target())
            self._engine.add_object_file(llvm.ObjectFileRef.from_data(lowered.code))
            self._engine.finalize_object()
        _machines[self._engine.get_global_value_address("game")] = self

    def address(self, name: str) -> int:
        return int(self._engine.get_function_address(name))

    def call(self, name: str, *given: Any) -> None:
        numbers = [
            int(each) if not hasattr(each, "dtype") or not each.dtype.names else address_of(each) for each in given
        ]
        if status := _caller(self.address(name), len(given))(None, None, *numbers):
            raise _error(self.lowered, status)


@cache
def _caller(address: int, arguments: int) -> Any:
    return ctypes.CFUNCTYPE(ctypes.c_int32, _ADDRESS, _ADDRESS, *[ctypes.c_int64] * arguments)(address)


def _target() -> Any:
    """As Numba's own, which an engine cannot share."""
    codegen, options = cpu_target.target_context.codegen(), dict[str, Any]()
    codegen._customize_tm_options(options)
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(opt=2, **options)


def _compiled(text: str) -> bytes:
    target, module = _target(), llvm.parse_assembly(text)
    module.triple, module.data_layout = llvm.get_process_triple(), str(target.target_data)
    module.verify()
    builder = llvm.create_pass_builder(target, llvm.create_pipeline_tuning_options(speed_level=2))
    builder.getModulePassManager().run(module, builder)
    return bytes(target.emit_object(module))
