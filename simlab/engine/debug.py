"""A game's kernels as plain Python, where breakpoints and `print` work. The compiled loop calls them back."""

import ctypes
import threading
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from types import CellType, FunctionType, ModuleType, SimpleNamespace
from typing import Any, cast

import numpy as np

from simlab.compiler.kernel import Kernel, kernel
from simlab.compiler.lanes import word_at
from simlab.compiler.watch import misfit
from simlab.engine.tracebacks import line_in

_COMPILED_ANYWAY = ("simlab.engine.chance", "simlab.engine.moves")
_ADDRESS = ctypes.c_void_p
_raised = threading.local()


class RuleError(Exception):
    """Compiled code can pass up only a class, so the message comes from `_raised`."""

    def __init__(self, *ignored: object) -> None:
        super().__init__(getattr(_raised, "message", ""))


@kernel
def _fail() -> None:
    raise RuleError


def raised(result: int, exception: int, error: BaseException, folder: Path | None = None) -> int:
    """Pass an error up through compiled code, which calls in Numba's convention. Returns the status to give it."""
    folder = folder or next((Path(file).parent for file, _ in getattr(error, "kernel_lines", ())), None)
    _raised.message = (f"{line_in(folder, error)}: " if folder else "") + f"{type(error).__name__}: {error}"
    return int(ctypes.CFUNCTYPE(ctypes.c_int32, _ADDRESS, _ADDRESS)(cast(Kernel, _fail).address)(result, exception))


class _Memory:
    """A record or an array whose numbers are read and stored as a kernel would, and not by NumPy's rules."""

    _data: Any

    def __init__(self, data: Any) -> None:
        vars(self)["_data"] = data

    def __getattr__(self, name: str) -> Any:
        return self[name] if name in (self._data.dtype.names or ()) else getattr(self._data, name)

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    def __getitem__(self, index: Any) -> Any:
        return _wrapped(self._data[_checked(index)])

    def __setitem__(self, index: Any, value: Any) -> None:
        kind = self._data.dtype[index].base if isinstance(index, str) else self._data.dtype
        given = np.asarray(_bare(value))
        if kind.kind in "iu" and kind.itemsize < 8 and given.size:
            least, most = np.iinfo(kind).min, np.iinfo(kind).max
            if not least - 1 < given.min() <= given.max() < most + 1:
                raise OverflowError(f"{value}: {misfit(least, most)}")
        self._data[_checked(index)] = given.astype(kind)

    def __len__(self) -> int:
        return len(self._data)

    def __repr__(self) -> str:
        names = self._data.dtype.names if not self._data.shape else ()
        return repr({name: self[name] for name in names} if names else self._data.tolist())


def _checked(index: Any) -> Any:
    if any(isinstance(each, int) and each < 0 for each in (index if isinstance(index, tuple) else (index,))):
        raise IndexError(f"the index {index} is negative")
    return index


def _wrapped(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.void):
        return _Memory(value)
    return value.item() if isinstance(value, np.generic) else value


def _bare(value: Any) -> Any:
    return value._data if isinstance(value, _Memory) else value


class Uncompiled:
    def __init__(self, original: Kernel) -> None:
        self.original, self.function = original, original.function

    @property
    def hints(self) -> list[Any]:
        return self.original.hints

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if self.function.__module__ in _COMPILED_ANYWAY:
            return self.original(*map(_bare, arguments), **named)
        return self._body(*map(_wrapped, arguments), **named)

    @cached_property
    def _body(self) -> Callable[..., Any]:
        """The same code, in which the names of other kernels mean their uncompiled forms."""
        old = self.function
        names = {name: uncompiled(value) for name, value in old.__globals__.items()}
        cells = tuple(CellType(uncompiled(cell.cell_contents)) for cell in old.__closure__ or ())
        return FunctionType(old.__code__, names, None, old.__defaults__, cells)

    @cached_property
    def address(self) -> int:
        """Of a C function in Numba's convention: the result's place, the exception's place, the arguments."""
        kinds = (ctypes.c_int64 if hint is int else _ADDRESS for hint in self.hints[:-1])
        self._callback = ctypes.CFUNCTYPE(ctypes.c_int32, _ADDRESS, _ADDRESS, *kinds)(self._called_back)
        return int(ctypes.cast(self._callback, _ADDRESS).value or 0)

    def _called_back(self, result: int, exception: int, *given: int) -> int:
        try:
            with np.errstate(over="ignore"):  # unsigned numbers wrap, as in a kernel
                value = self(*map(_argument, self.hints, given))
            if self.hints[-1] is float:
                ctypes.c_double.from_address(result).value = value
        except BaseException as error:
            return raised(result, exception, error, Path(self.function.__code__.co_filename).parent)
        return 0


def uncompiled(value: Any) -> Any:
    """A kernel, or a module of kernels, uncompiled. Anything else as it is."""
    if isinstance(value, ModuleType) and any(isinstance(each, Kernel) for each in vars(value).values()):
        return SimpleNamespace(**{name: _of(v) if isinstance(v, Kernel) else v for name, v in vars(value).items()})
    return _of(value) if isinstance(value, Kernel) else _word_at if value is word_at else value


def _word_at(record: _Memory, offset: int) -> int:
    return int.from_bytes(record.tobytes()[offset : offset + 8], "little")


_of = cache(Uncompiled)


def _argument(hint: Any, given: int) -> Any:
    if hint is int:
        return given
    record = hint.__metadata__[0]
    return np.frombuffer((ctypes.c_char * record.itemsize).from_address(given), (np.record, record))[0]
