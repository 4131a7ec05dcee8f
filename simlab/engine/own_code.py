"""The files that a designer's code loads: its modules and its data. They are part of what a run was played by.

Python reports each file that is opened. That misses one that is read later, in play, or by a library's native code, so
a file that the source names counts too.
"""

import ast
import hashlib
import importlib
import os
import re
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from importlib.util import source_from_cache
from pathlib import Path
from types import FrameType
from typing import Any

from simlab.paths import STRATEGIES

Files = dict[Path, bytes | None]
"""Each as it was when first seen. None for one that was looked for in vain."""

_SIMLAB = (Path(__file__).parents[1], STRATEGIES)
_SYSTEM = (sysconfig.get_path("stdlib"), "/proc", "/sys", "/etc", "/usr/share")
_WRITES = re.compile(rb"\.(write|dump|save|touch|unlink|to_csv)|\bfile(name)?=|FileHandler")
"""Source that writes may name its own log, which would make every run a new one."""
_noting: ContextVar[Files | None] = ContextVar("noting", default=None)
_own_modules: set[str] = set()
files_of: defaultdict[str, Files] = defaultdict(dict)
"""By the name of the game's or the strategy's module."""


def unedited(module: str) -> str:
    """A name for the module under which nothing was loaded that has changed since."""
    while any(content_of(path) != data for path, data in files_of[module].items()):
        module += "_"
    return module


def loaded_by(module: str, but: Collection[Path] = ()) -> dict[Path, bytes]:
    known = set(map(_whole, but))
    return {path: data for path, data in files_of[module].items() if data is not None and path not in known}


def mark_of(files: dict[Path, bytes]) -> str:
    """The same in any folder and on any system. Empty for no files."""
    digests = ((path.name, hashlib.sha256(data.replace(b"\r\n", b"\n"))) for path, data in files.items())
    return "".join(sorted(name + digest.hexdigest() for name, digest in digests))


def content_of(path: Path) -> bytes | None:
    with suppress(OSError, ValueError):
        return path.read_bytes() if path.is_file() else None
    return None


@contextmanager
def noting(files: Files) -> Iterator[None]:
    """Add to `files` what a designer's code opens to read, in this block and on this thread."""
    _listen()
    token = _noting.set(files)
    try:
        yield
    finally:
        _noting.reset(token)


@contextmanager
def importing(module: str, sources: list[Path], first: bool) -> Iterator[None]:
    """For the block that runs `sources`. Their folder is searched for modules `first`, or else last."""
    if _kind(str(sources[0])) != "simlab":
        while _own_modules:  # Another game, or this one after an edit, may have a `cards.py` too.
            sys.modules.pop(_own_modules.pop(), None)
    files, before, folder = files_of[module], set(sys.modules), str(sources[0].parent)
    files |= {_whole(path): content_of(path) for path in sources}
    sys.path.insert(0 if first else len(sys.path), folder)
    wrote, sys.dont_write_bytecode = sys.dont_write_bytecode, True  # Python would trust a .pyc from the same second.
    try:
        importlib.invalidate_caches()
        with noting(files):
            yield
    finally:
        sys.dont_write_bytecode = wrote
        sys.path.remove(folder)
        for name in set(sys.modules) - before:
            if not name.startswith(module) and _whole(getattr(sys.modules[name], "__file__", None) or "") in files:
                _own_modules.update({name, name.partition(".")[0]} - before)
    for path, source in loaded_by(module).items():
        if path.suffix == ".py" and _kind(str(path)) == "own" and not _WRITES.search(source):
            files |= {named: content_of(named) for named in _named_in(source, path.parent) if named not in files}


def _named_in(source: bytes, beside: Path) -> list[Path]:
    try:
        nodes = [node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)]
    except (SyntaxError, ValueError):
        return []
    texts = {text for text in nodes if isinstance(text, str) and text.isprintable()}
    folders = filter(os.path.isdir, {base / text for base in (beside, Path.cwd()) for text in ("", *texts)})
    return [_whole(folder / text) for folder in folders for text in texts if re.search(r"\w\.[a-zA-Z]\w*$", text)]


def _whole(path: str | bytes | Path) -> Path:
    return Path(os.path.abspath(os.fsdecode(path)))  # noqa: PTH100 (a link keeps the name that the code knows)


@cache
def _kind(file: str) -> str:
    path = Path(file)
    if any(map(path.is_relative_to, _SIMLAB)):
        return "simlab"
    installed = {"site-packages", "dist-packages", "__pycache__"} & set(path.parts)
    return "library" if installed or file.startswith("<") or any(map(path.is_relative_to, _SYSTEM)) else "own"


@cache
def _listen() -> None:
    sys.addaudithook(_heard)


def _heard(event: str, details: tuple[Any, ...]) -> None:
    if event != "open" or (files := _noting.get()) is None:
        return
    name, _, flags = details
    if isinstance(name, int) or flags & (os.O_WRONLY | os.O_CREAT) or not _by_own_code(sys._getframe(1)):
        return
    path = _whole(name)
    if path.suffix == ".pyc":
        with suppress(ValueError):
            path = Path(source_from_cache(str(path)))
    if path not in files and _kind(str(path)) == "own":
        files[path] = content_of(path)


def _by_own_code(frame: FrameType | None) -> bool:
    """Not what simlab reads for it, nor what a library reads as it starts."""
    while frame and _kind(frame.f_code.co_filename) == "library" and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return frame is not None and _kind(frame.f_code.co_filename) == "own"
