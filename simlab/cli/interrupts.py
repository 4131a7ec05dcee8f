"""Ctrl-C ends a command even while compiled code, which hears no signal, holds it up."""

import io
import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = 130
GRACE_SECONDS = 5.0


@contextmanager
def sure_to_stop() -> Iterator[None]:
    """Python's C handler writes each signal to a socket, where a thread can hear of it. Stored runs survive a kill."""
    heard, teller = socket.socketpair()
    teller.setblocking(False)
    finished, before = threading.Event(), signal.set_wakeup_fd(teller.fileno())

    def listen() -> None:
        with heard:
            while received := heard.recv(1):
                if received[0] == signal.SIGINT and not finished.wait(GRACE_SECONDS):
                    print("Interrupted in compiled code. What was stored is safe.", file=sys.stderr, flush=True)
                    os._exit(INTERRUPTED)

    threading.Thread(target=listen, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
        signal.set_wakeup_fd(before)
        teller.close()


def ready_to_ask() -> None:
    """Importing polars makes the system resume a read after Ctrl-C, so that a prompt would not hear it."""
    if hasattr(signal, "siginterrupt"):
        signal.siginterrupt(signal.SIGINT, True)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
