"""The queries of one question. Its rival readings often need the same query, and nonsense can need many."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

Rows = list[tuple[Any, ...]]


class OutOfTimeError(Exception):
    pass


@dataclass
class Sitting:
    seconds_left: float = math.inf  # of this thread's processor time, so that a busy machine refuses nothing
    _rows: dict[str, Rows] = field(default_factory=dict)

    def rows(self, sparql: str, run: Callable[[str], Rows]) -> Rows:
        """The store cannot be interrupted, so the time is checked between queries."""
        if sparql not in self._rows:
            if self.seconds_left <= 0:
                raise OutOfTimeError
            started = time.thread_time()
            self._rows[sparql] = run(sparql)
            self.seconds_left -= time.thread_time() - started
        return self._rows[sparql]


_current: ContextVar[Sitting | None] = ContextVar("sitting", default=None)


def current_sitting() -> Sitting:
    return _current.get() or Sitting()


@contextmanager
def sitting(seconds: float) -> Iterator[Sitting]:
    """Within it, this thread must query only one ontology."""
    token = _current.set(opened := Sitting(seconds))
    try:
        yield opened
    finally:
        _current.reset(token)
