"""Train recall, keep it as bytes, and ask it."""

import io
import json
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import Self

import numpy as np

from kb.recall.calibration import calibrate
from kb.recall.classifier import Classifier, kernel
from kb.recall.confidence import Confidence
from kb.recall.examples import Example, select
from kb.recall.index import Floats, Index, Ints, Postings

MAX_OPTIONS = 4

_DECLINE_LEAD = 0.75  # over the best answer. Less is often a fair question in the words of a declined one.
_OPTION_SHARE = 0.4  # of the nearest case's likeness, which an answer needs to be worth a button


@dataclass(frozen=True)
class Option:
    key: str
    title: str  # the most typical of the answer's questions; no other answer has it


@dataclass(frozen=True)
class Suggestion:
    options: tuple[Option, ...] = ()  # best first; none if the question is unlike all answers' cases
    at_once: bool = False  # the first option is a written answer that is safe to give without asking
    likeness: float = 0.0  # of the nearest case, up to 1
    declined: bool = False  # the cases to decline rank first


def _least_likeness(cases: int) -> float:
    """A few cases cannot tell a topic from a polite phrase, so a question must be much nearer to them."""
    return max(0.25, 0.55 / max(cases, 1) ** 0.125)


def _labels(examples: list[Example]) -> Ints:
    numbers: dict[str | None, int] = {}
    return np.array([numbers.setdefault(example.answer, len(numbers)) for example in examples], np.intp)


def _most_typical(examples: list[Example], cases: Ints, gram: Floats) -> int:
    """The case nearest to the others, among those typed with enough care to start with a capital."""
    closeness = {int(case): gram[case, cases].mean() for case in cases}
    return max(closeness, key=lambda case: (examples[case].question[0].isupper(), closeness[case]))


class Recall:
    """Made by `train` or `from_bytes` and never changed, so threads may share it."""

    def __init__(
        self, examples: list[Example], index: Index, classifier: Classifier, titles: list[int], safe: float
    ) -> None:
        self._examples = examples
        self._index = index
        self._classifier = classifier
        self._titles = titles  # a case for each answer
        self._safe = safe
        self._labels = _labels(examples)
        self._confidence = Confidence(zip(examples, self._labels.tolist(), strict=True))

    @classmethod
    def train(cls, examples: Iterable[Example]) -> Self:
        """Learn from examples, oldest first. Thousands take seconds of CPU: keep it off the event loop."""
        kept = select(examples)
        labels = _labels(kept)
        index = Index(Postings.of([example.question for example in kept]), len(kept))
        gram = np.empty((len(kept), len(kept)), np.float32)
        for case, example in enumerate(kept):
            gram[case] = kernel(index.likeness(example.question))
        classifier = Classifier.fit(gram, labels, np.ones(len(kept), np.bool_))
        titles = [_most_typical(kept, np.flatnonzero(labels == label), gram) for label in classifier.labels]
        return cls(kept, index, classifier, titles, calibrate(kept, labels, gram))

    def suggest(self, question: str) -> Suggestion:
        likeness = self._index.likeness(question)
        nearest = likeness.max(initial=0)
        if nearest < _least_likeness(len(self._examples)):
            return Suggestion()
        ranked, scores = self._classifier.rank(kernel(likeness))
        first = self._title(ranked[0])
        if first.answer is None and (len(scores) == 1 or scores[0] - scores[1] > _DECLINE_LEAD):
            return Suggestion(likeness=float(nearest), declined=True)
        alike = np.zeros(len(ranked), np.bool_)
        alike[self._labels[likeness >= _OPTION_SHARE * nearest]] = True
        titles = [self._title(label) for label in ranked[alike[ranked]][: MAX_OPTIONS + 1]]
        options = [Option(title.key, title.question) for title in titles if title.answer is not None]
        at_once = titles[0] is first and self._confidence.of(question, ranked, scores) >= self._safe
        return Suggestion(tuple(options[:MAX_OPTIONS]), at_once, float(nearest), first.answer is None)

    def _title(self, label: int) -> Example:
        return self._examples[self._titles[label]]

    def to_bytes(self) -> bytes:
        """Arrays and JSON, with no pickle. Only this release can read them: train again after an upgrade."""
        postings = self._index.postings
        header = [[astuple(example) for example in self._examples], postings.counts, self._titles, self._safe]
        encoded = np.frombuffer(json.dumps(header).encode(), np.uint8)
        buffer = io.BytesIO()
        np.savez_compressed(buffer, encoded, postings.cases, postings.weights, *astuple(self._classifier))
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            header, cases, weights, *classifier = arrays.values()
        rows, counts, titles, safe = json.loads(header.tobytes())
        index = Index(Postings(counts, cases, weights), len(rows))
        return cls([Example(*row) for row in rows], index, Classifier(*classifier), titles, safe)
