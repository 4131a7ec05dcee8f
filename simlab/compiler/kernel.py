"""The `kernel` decorator: one signature from the annotations, compiled on first use, cached by content."""

import inspect
from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast, get_type_hints

from numba import types
from numba.core import errors, imputils
from numba.core.compiler_lock import global_compiler_lock
from numba.core.typing.templates import fold_arguments
from numba.extending import lower_builtin, models, register_model

from simlab.compiler import cache, driver, watch
from simlab.compiler.fingerprint import fingerprint
from simlab.compiler.types import numba_type

Function = TypeVar("Function", bound=Callable[..., Any])

on_compile: list[Callable[[], None]] = []
"""Called when a kernel is not in the cache, so that a command can say why it is slow."""


def kernel(function: Function) -> Function:
    """Compile `function` for the types that its annotations give. It may not allocate or recurse."""
    return cast(Function, Kernel(function))


class Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self.function = function
        self._hashing = False

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return self._caller(*args, **kwargs)
        except Exception as error:
            # Compiled code leaves no traceback.
            vars(error).setdefault("kernel_lines", watch.lines_left())
            raise

    @cached_property
    def address(self) -> int:
        """Where the machine code is, for calls through `simlab.compiler.pointers`."""
        entry = self._entry
        with global_compiler_lock:
            return int(entry.library.get_pointer_to_function(entry.fndesc.llvm_func_name))

    @cached_property
    def hints(self) -> list[Any]:
        """The annotations of the arguments, then of the result."""
        hints = get_type_hints(self.function, include_extras=True)
        names = [*inspect.signature(self.function).parameters, "return"]
        if missing := [name for name in names if name not in hints]:
            raise TypeError(f"The kernel {self.function.__name__} needs a type annotation for {', '.join(missing)}.")
        return [hints[name] for name in names]

    @cached_property
    def signature(self) -> Any:
        *arguments, result = map(numba_type, self.hints)
        return result(*arguments).replace(pysig=inspect.signature(self.function))

    @cached_property
    def fingerprint(self) -> str:
        if self._hashing:
            raise TypeError(f"The kernel {self.function.__name__} calls itself. Queue the work instead.")
        self._hashing = True
        try:
            found = fingerprint(self.function, self.signature)
            watch.register(self.function, f"{self.function.__name__}_{found}")
            return found
        finally:
            self._hashing = False

    @property
    def _name(self) -> str:
        return f"{self.function.__name__}_{self.fingerprint}"

    @cached_property
    def _entry(self) -> Any:
        with global_compiler_lock:
            if (stored := cache.load(self._name)) is not None:
                return driver.restore(stored)
            for listener in on_compile:
                listener()
            compiled = driver.compile_entry(self.function, self.signature, self._name)
            if not compiled.library.has_dynamic_globals:  # those are addresses, good for this process alone
                cache.save(self._name, driver.dump(compiled))
            return compiled

    @cached_property
    def _caller(self) -> Callable[..., Any]:
        call = driver.python_caller(self.function, self._entry)
        if not self.function.__defaults__:
            return call

        def with_defaults(*args: Any, **kwargs: Any) -> Any:
            bound = self.signature.pysig.bind(*args, **kwargs)
            bound.apply_defaults()
            return call(*bound.args)

        return with_defaults

    @cached_property
    def _numba_type_(self) -> "_KernelType":
        callee = driver.compile_callee(self.function, self.signature, self._name)
        lower_builtin(self, *self.signature.args)(imputils.user_function(callee.fndesc, [callee.library]))
        return _KernelType(self)


class _KernelType(types.Callable, types.Dummy):
    """A kernel as another kernel sees it."""

    def __init__(self, callee: Kernel) -> None:
        self.callee = callee
        super().__init__(f"kernel({callee.function.__name__} at {id(callee)})")

    def get_call_type(self, context: Any, args: Any, kws: Any) -> Any:
        signature, name = self.callee.signature, self.callee.function.__name__
        given = fold_arguments(
            signature.pysig, args, kws, lambda i, _, value: value, lambda i, *_: signature.args[i], None
        )
        for parameter, actual, formal in zip(signature.pysig.parameters, given, signature.args, strict=True):
            truncates = isinstance(actual, types.Float) and not isinstance(formal, types.Float)
            if truncates or context.can_convert(actual, formal) is None:
                raise errors.TypingError(f"{name}() cannot take {str(actual)[:60]} as {parameter}.")
        return signature

    def get_call_signatures(self) -> tuple[list[Any], bool]:
        return [self.callee.signature], False

    def get_impl_key(self, signature: Any) -> Kernel:
        return self.callee


register_model(_KernelType)(models.OpaqueModel)
