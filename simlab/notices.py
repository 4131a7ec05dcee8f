"""What the user should know although nothing stops, such as a column that was not read. It goes to `logging`."""

import logging
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
"""With the lone surrogates that stand for a command line's bytes that are not UTF-8."""
_log = logging.getLogger("simlab")


def escaped(text: str) -> str:
    """A message quotes the user's words, whose control characters must not reach a terminal."""
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def listed(items: Sequence[object], most: int = 12) -> str:
    shown = ", ".join(repr(item[:60]) if isinstance(item, str) else str(item) for item in items[:most])
    return f"{shown} and {len(items) - most} more" if len(items) > most else shown


def notify(message: str) -> None:
    _log.warning(escaped(message))


class _Once(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.told: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self.told:
            self.told.append(message)
            print(f"Note: {message}", file=sys.stderr, flush=True)


@contextmanager
def shown() -> Iterator[None]:
    """Print each notice of one command once, however often its file is read."""
    _log.addHandler(handler := _Once())
    try:
        yield
    finally:
        _log.removeHandler(handler)


def told() -> list[str]:
    """This command's notices so far."""
    return [message for handler in _log.handlers if isinstance(handler, _Once) for message in handler.told]
