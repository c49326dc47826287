"""The outcomes that only teaching makes possible."""

from dataclasses import dataclass

from core.outcome import Answer, Outcome
from kb.taught.notebook import Written


@dataclass(frozen=True)
class WrittenAnswer(Outcome):
    written: Written
    exact: bool = True  # False if recall found it


@dataclass(frozen=True)
class Declined(Outcome):
    """An expert said that this must not be answered."""


@dataclass(frozen=True)
class Recalled(Outcome):
    """Confirmed answers that the question may be asking for, then the rules' own readings if any."""

    options: list[WrittenAnswer | Answer]
