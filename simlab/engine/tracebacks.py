"""An error in a user's code, as one message with their file and line."""

import itertools
import linecache
import re
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from simlab.errors import BadInput

_KERNEL_HINT = "\nA kernel works on numbers and the fields of records, with plain loops. docs/engine.md has its limits."
_A_LIST = (
    "A kernel cannot build or use a list. Put an array in the state, as `seen=kit.array(kit.I16, 8)`, with a count of "
    "how much is filled. Fixed numbers can be a tuple."
)
_A_DICT = "A kernel cannot use a dict or a set. Keep an array in the components or the state, and index it by a number."
_TEXT = "A kernel cannot use text. Number the words, as in `DRAW, PLAY = range(2)`, and look names up in `build`."
_CHANCE = "Chance must come from the game, so that a game can be replayed: use `kit.draw(chance, SOURCE, sides)`."
_BY_LINE = {
    r"\b(random|randint|randrange)[.(]": _CHANCE,
    r"\b(sum|min|max|any|all)\(.* for .* in ": "A kernel cannot loop inside brackets. Write a `for` loop of its own.",
    r"(?<![\w\])}])\[|\.append\(|\b(list|sorted|np\.(zeros|ones|empty|full|array))\(": _A_LIST,
    r"\b(dict|set)\(|^[^\"']*\{": _A_DICT,
    r"\bstr\(|^(?!\s*(raise|assert)\b).*[\"']": _TEXT,
}
_BY_ERROR = {
    r"kernels, not list": _A_LIST,
    r"kernels, not (dict|set)": _A_DICT,
    r"name '(\w+)': Cannot .* 'function'": "A kernel can call only kernels. Put @kernel on `{0}`, and annotate it.",
    r"name '(\w+)' is not defined": "`{0}` has no value here. Check its spelling, or set it first.",
    r"^'(\w+)'$|Field '(\w+)' was not": "The record has no field `{0}`. Check its spelling, or add it to the record.",
    r"kernel (\w+) calls itself": "`{0}` calls itself, which a kernel cannot. Use a loop, or queue work in the state.",
    r"[( ]none[,)]": "A value here can be None, which a kernel cannot use. Write `kit.NONE` for nothing.",
}


def line_in(path: Path, error: BaseException) -> str:
    """The last line that `error` passed through in the file `path`, or in a file of that folder."""
    lines = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    lines += getattr(error, "kernel_lines", [])
    # Numba's compiler knows the line that it was on, in the error itself or in the step that raised it.
    sources = [*(frame.f_locals.get("self") for frame, _ in traceback.walk_tb(error.__traceback__)), error]
    places = [vars(each).get("loc") for each in sources if hasattr(each, "__dict__")]
    lines += [(place.filename, place.line) for place in places if hasattr(place, "filename") and place]
    # The first place in its message is the innermost, where one kernel calls another.
    lines += [(name, int(line)) for name, line in re.findall(r'File "(.+)", line (\d+)', _plain(error))[:1]]
    lines += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
    own = [(name, line) for name, line in lines if line and _within(Path(name), path)]
    if not own:
        return str(path)
    name, line = own[-1]
    return f"{path / Path(name).resolve().relative_to(path.resolve())}, line {line}"


def line_with(files: Iterable[Path], words: str) -> str:
    """The first line of code with these words, for a fault that no single step of a game is to blame for."""
    files, pattern = list(files), re.compile(rf"^[^#]*\b{re.escape(words)}")
    for file in files:
        for number, line in enumerate(file.read_bytes().decode(errors="replace").splitlines(), 1):
            if pattern.search(line):
                return f"{file}, line {number}"
    return str(files[0].parent)


def _within(file: Path, path: Path) -> bool:
    """A folder may hold a virtual environment, whose files are not the user's."""
    file, path = file.resolve(), path.resolve()
    return file.is_relative_to(path) and "site-packages" not in file.relative_to(path).parts and file.is_file()


def _plain(error: BaseException) -> str:
    return re.sub(r"\x1b\[\d*m|Failed in nopython mode pipeline.*", "", str(error))


@contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except (Exception, SystemExit) as error:
        place = line_in(path, error)
        file, _, line = place.rpartition(", line ")
        said = _from_the_compiler(error) and remedy(linecache.getline(file, int(line)) if file else "", _plain(error))
        raise BadInput(f"{place}: {said or f'{type(error).__name__}: {_gist(error)}'}") from error


def _from_the_compiler(error: BaseException) -> bool:
    linecache.checkcache()
    modules = [frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__)]
    return any(each.startswith(("numba.core.compiler", "simlab.compiler.fingerprint")) for each in modules)


def _gist(error: BaseException) -> str:
    """Numba's messages run to pages. The cause is in the first lines that are not about its own pipeline."""
    lines = [line.strip() for line in _plain(error).splitlines()]
    cause = itertools.takewhile(
        lambda line: not line.startswith(("File ", "During:", "There are")), filter(None, lines)
    )
    noise = r"Untyped global name '\w+': (?!Cannot)|- Resolution failure for [\w-]+ arguments: | at 0x\w+"
    gist = re.sub(r"Record\(.*;(True|False)\)", "this record", re.sub(noise, "", " ".join(cause)))[:400]
    return gist + _KERNEL_HINT * type(error).__module__.startswith("numba")


def remedy(line: str, error: str) -> str:
    """Empty for a slip that is not a common one."""
    for pattern, advice in _BY_ERROR.items():
        if found := re.search(pattern, error.strip()):
            return advice.format(*filter(None, found.groups()))
    code = "" if "self." in line else line.partition("#")[0]  # a rulebook may say much that a kernel may not
    return next((advice for pattern, advice in _BY_LINE.items() if re.search(pattern, code)), "")
