"""How confident recall must be to answer at once, found by asking it cases that it was not shown."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from kb.recall.classifier import Classifier
from kb.recall.confidence import Confidence
from kb.recall.examples import Example
from kb.recall.index import Floats, Ints

MAX_WRONG = 0.04  # of the answers given at once, on taught topics and questions to decline
MAX_UNTAUGHT = 0.05  # of the questions whose answer was never taught, the share answered at once

_FOLDS = 10
_MAX_MACHINES = 3000  # with many answers, only some of the folds are run
_Z = 1.28  # both limits must hold with 90% confidence, which a few cases can never show


class Trial(NamedTuple):
    confidence: float  # minus infinity where nothing could be given at once
    right: bool
    untaught: bool


def trials(examples: Sequence[Example], labels: Ints, gram: Floats) -> Iterator[Trial]:
    """Each fold hides a tenth of the questions, and every question of a tenth of the answers."""
    random = np.random.default_rng(0)
    answers = int(labels.max()) + 1
    question_fold = random.permutation(len(labels)) % _FOLDS
    answer_fold = (random.permutation(answers) % _FOLDS)[labels]
    answer_fold[[example.kind == "decline" for example in examples]] = -1
    for fold in range(min(_FOLDS, math.ceil(_MAX_MACHINES / answers))):
        hidden = (question_fold == fold) | (answer_fold == fold)
        classifier = Classifier.fit(gram, labels, ~hidden)
        confidence = Confidence(
            (examples[case], int(labels[case])) for case in np.flatnonzero(~hidden).tolist()
        )
        for case in np.flatnonzero(hidden).tolist():
            ranked, scores = classifier.rank(gram[case])
            yield Trial(
                confidence.of(examples[case].question, ranked, scores),
                right=ranked[0] == labels[case],
                untaught=answer_fold[case] == fold,
            )


def _at_most(events: int, tries: int) -> float:
    """Wilson's upper bound on a rate."""
    if not tries:
        return 1
    spread = _Z * math.sqrt(events * (tries - events) / tries + _Z**2 / 4)
    return (events + _Z**2 / 2 + spread) / (tries + _Z**2)


def safe_confidence(results: Sequence[Trial]) -> float:
    """The lowest confidence at which both limits hold; infinity if there is none."""
    untaught = sum(trial.untaught for trial in results)
    given = wrong = guessed = 0
    safe = math.inf
    candidates = sorted((trial for trial in results if trial.confidence > -math.inf), reverse=True)
    for confidence, tied in groupby(candidates, key=lambda trial: trial.confidence):
        for trial in tied:
            guessed += trial.untaught
            given += not trial.untaught
            wrong += not (trial.untaught or trial.right)
        if _at_most(wrong, given) <= MAX_WRONG and _at_most(guessed, untaught) <= MAX_UNTAUGHT:
            safe = confidence
    return safe


def calibrate(examples: Sequence[Example], labels: Ints, gram: Floats) -> float:
    """The confidence from which an answer may be given at once."""
    could_show_safety = _at_most(0, sum(example.kind == "written" for example in examples)) <= MAX_WRONG
    if not could_show_safety or labels.max() + 1 < _FOLDS:
        return math.inf
    return safe_confidence(list(trials(examples, labels, gram)))
