"""Shows how a long load is going, on standard error. A short one says nothing."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from kb.sources import Progress

QUIET_SECONDS = 1
LOG_EVERY = 5  # seconds between lines, where a line cannot be rewritten


@contextmanager
def shown_progress() -> Iterator[Progress]:
    terminal = sys.stderr.isatty()
    due = time.monotonic() + (QUIET_SECONDS if terminal else LOG_EVERY)

    def show(step: str, done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            line = f"Reading {step} ({done + 1}/{total})"
            print(f"\r\033[K{line}" if terminal else f"{line}\n", end="", file=sys.stderr, flush=True)
            due = time.monotonic() + (0 if terminal else LOG_EVERY)

    try:
        yield show
    finally:
        if terminal:
            print("\r\033[K", end="", file=sys.stderr, flush=True)
