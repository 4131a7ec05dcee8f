"""Numba's compiler, driven so that a game's rules are optimised once instead of once per call depth.

Left alone, Numba optimises and emits machine code for every function together with all that it calls.
Here a kernel called by another kernel is only lowered to LLVM IR. The work is done once, at the entry point.
"""

from collections.abc import Callable
from itertools import permutations
from types import FunctionType
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core import cgutils, compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.np import arrayobj

from simlab.compiler import watch

# Without Numba's runtime (`_nrt`) nothing can allocate, and no array is reference-counted.
_OPTIONS = {"nopython": True, "_nrt": False, "boundscheck": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_NEVER = [1, 1 << 24]
"""The odds of a jump, as LLVM takes them."""


class _CalleeLibrary(JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _EntryLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        # Private callees cannot be swapped, by name, for another entry point's.
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = "internal"
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


def _in_a_kernel(context: Any) -> bool:
    """Other Numba code in the same process keeps Numba's own ways."""
    return isinstance(context.active_code_library, _CalleeLibrary | _EntryLibrary)


def _index_as_given(context: Any, builder: Any, index_type: Any, index: Any, size: Any) -> Any:
    """In kernels a negative index fails the bounds check. Wrapping would hide an index of NONE, and costs time."""
    if _in_a_kernel(context):
        return context.cast(builder, index, index_type, numba.intp)
    return _wrap_index(context, builder, index_type, index, size)


def _check_in_one_test(context: Any, builder: Any, index: Any, size: Any, axis: Any = None) -> None:
    """Read as unsigned, a negative index is too large. At Numba's odds of 1 in 100, LLVM would plan for failures."""
    if not _in_a_kernel(context):
        _check_bounds(context, builder, index, size, axis)
        return
    block = builder.block
    with builder.if_then(builder.icmp_unsigned(">=", index, size)):
        block.terminator.set_weights(_NEVER)
        context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))


_wrap_index, arrayobj.fix_integer_index = arrayobj.fix_integer_index, _index_as_given
_check_bounds, cgutils.do_boundscheck = cgutils.do_boundscheck, _check_in_one_test


def compile_callee(function: Callable[..., Any], signature: Any, name: str) -> Any:
    """Lower `function` for other kernels to link in."""
    library = _CalleeLibrary(cpu_target.target_context.codegen(), name)
    return _compile(function, signature, name, library, no_cpython_wrapper=True, no_compile=True)


def compile_entry(function: Callable[..., Any], signature: Any, name: str) -> Any:
    """Machine code for `function` and all that it calls."""
    library = _EntryLibrary(cpu_target.target_context.codegen(), name)
    library.enable_object_caching()
    return _compile(function, signature, name, library, nogil=True)


def _compile(
    function: Callable[..., Any], signature: Any, name: str, library: Any, no_compile: bool = False, **options: bool
) -> Any:
    # Numba names symbols after the function's name alone, so two `choose` functions could share one.
    renamed = FunctionType(function.__code__, function.__globals__, None, function.__defaults__, function.__closure__)
    # The cache imports a function's module to load it, and the same code may come from a file of any name.
    renamed.__qualname__, renamed.__module__ = name, __name__
    watch.start(library, function, name)
    flags = compiler.Flags()
    cpu_target.options.parse_as_flags(flags, _OPTIONS | options)
    flags.no_compile, flags.noalias = no_compile, _apart(signature)
    contexts = cpu_target.typing_context, cpu_target.target_context
    return compiler.compile_extra(*contexts, renamed, signature.args, signature.return_type, flags, {}, library)


def _apart(signature: Any) -> bool:
    """Whether no two arguments can share memory: a store to one then forces no reload from another."""
    names = [str(each) for each in signature.args if isinstance(each, numba.types.Record)]
    nested = any(one in other for one, other in permutations(names, 2))
    # Numba also promises LLVM that such an argument does not escape, which returning a part of it would break.
    escapes = not isinstance(signature.return_type, numba.types.Number | numba.types.Boolean | numba.types.NoneType)
    return not nested and not escapes and not any(isinstance(each, numba.types.Array) for each in signature.args)


def python_caller(function: Callable[..., Any], compiled: Any) -> Callable[..., Any]:
    """A callable for compiled code that refuses arguments of any other type."""
    dispatcher = numba.njit(function)
    dispatcher.add_overload(compiled)
    dispatcher.disable_compile()
    return dispatcher


def machine() -> str:
    """What machine code depends on besides its source."""
    return repr((numba.__version__, numba.config.OPT, cpu_target.target_context.codegen().magic_tuple()))


def dump(compiled: Any) -> Any:
    return compiled._reduce()


def restore(dumped: Any) -> Any:
    cpu_target.target_context.refresh()
    return compiler.CompileResult._rebuild(cpu_target.target_context, *dumped)
