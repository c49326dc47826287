"""One support vector machine for each answer, against all the other cases.

Each has a squared hinge loss and is solved in the dual, on a working set. It keeps only the hundred or so
cases that matter to it, where a weight for every feature and answer would not fit thousands of answers.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from kb.recall.index import Floats, Ints, Mask

_SLACK = 0.125  # the ridge on the kernel's diagonal: 1/2C
_TOLERANCE = 0.05  # how far inside the margin a case may stay
_BATCH = 60  # cases that join the working set in a round, or half its size if that is more
_MAX_ROUNDS = 10


def kernel(likeness: Floats) -> Floats:
    """The square lets features count in pairs (a topic with "where"), and the constant is the intercept."""
    return np.asarray((likeness + likeness * likeness) / 2 + 1, np.float32)


def _separate(gram: Floats, own: Mask, usable: Mask) -> tuple[Ints, Floats]:
    """The cases and weights that score the answer's own cases about +1 and the others -1 or less."""
    target = np.where(own, 1, -1).astype(np.float32)
    cases = np.flatnonzero(own & usable)[:_BATCH]
    scores = gram[cases].mean(axis=0)
    for round_number in range(_MAX_ROUNDS):
        shortfall = np.where(usable, 1 - target * scores, 0)
        shortfall[cases] = 0
        joining = np.flatnonzero(shortfall > _TOLERANCE)
        if round_number and not len(joining):
            break
        worst_first = joining[np.argsort(-shortfall[joining])]
        cases = np.concatenate([cases, worst_first[: max(_BATCH, len(cases) // 2)]])
        system = gram[np.ix_(cases, cases)] + _SLACK * np.eye(len(cases), dtype=np.float32)
        while True:
            weights = np.linalg.solve(system, target[cases]).astype(np.float32)
            needed = weights * target[cases] > 0
            if needed.all():
                break
            cases, system = cases[needed], system[needed][:, needed]
        scores = weights @ gram[cases]
    return cases, weights


@dataclass(frozen=True)
class Classifier:
    """The machines' cases and weights, end to end."""

    labels: Ints  # the answer of each machine
    starts: Ints  # where each machine begins
    cases: Ints
    weights: Floats

    @classmethod
    def fit(cls, gram: Floats, labels: Ints, usable: Mask) -> Self:
        """Learn from the usable cases, given the kernel between all cases and the answer of each."""
        taught = np.unique(labels[usable])
        machines = [_separate(gram, labels == label, usable) for label in taught]
        return cls(
            taught,
            np.cumsum([0, *(len(cases) for cases, _ in machines)])[:-1],
            np.concatenate([np.empty(0, np.intp), *(cases for cases, _ in machines)]),
            np.concatenate([np.empty(0, np.float32), *(weights for _, weights in machines)]),
        )

    def rank(self, kernel_row: Floats) -> tuple[Ints, Floats]:
        """The answers and their scores, best first."""
        scores = np.add.reduceat(kernel_row.take(self.cases) * self.weights, self.starts)
        order = np.argsort(-scores)
        return self.labels[order], scores[order]
