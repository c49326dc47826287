"""The TF-IDF cosine between a question and every case."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
from numpy.typing import NDArray

from kb.recall.features import GROUP_WEIGHTS, feature_groups

Floats = NDArray[np.float32]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]

_COMMON_SHARE = 0.05  # a feature of more cases than this is quicker to add up as a full row


def _vector(question: str, counts: Mapping[str, int], size: int) -> dict[str, float]:
    """A unit vector. Features that no case has weigh most, so unknown words make a question less alike."""
    vector: dict[str, float] = {}
    for weight, group in zip(GROUP_WEIGHTS, feature_groups(question), strict=True):
        rarity = {
            feature: 1 + math.log((1 + size) / (1 + counts.get(feature, 0))) for feature in sorted(group)
        }
        length = math.hypot(*rarity.values())
        vector |= {feature: weight * value / length for feature, value in rarity.items()}
    length = math.hypot(*vector.values())
    return {feature: value / length for feature, value in vector.items()}


@dataclass(frozen=True)
class Postings:
    """For each feature in turn, the cases that have it and its weight in each."""

    counts: dict[str, int]
    cases: Ints
    weights: Floats

    @classmethod
    def of(cls, questions: Sequence[str]) -> Self:
        counts = Counter(chain.from_iterable(chain(*feature_groups(question)) for question in questions))
        entries: dict[str, list[tuple[int, float]]] = {feature: [] for feature in sorted(counts)}
        for case, question in enumerate(questions):
            for feature, weight in _vector(question, counts, len(questions)).items():
                entries[feature].append((case, weight))
        cases, weights = np.array(list(chain.from_iterable(entries.values()))).reshape(-1, 2).T
        in_turn = {feature: counts[feature] for feature in entries}
        return cls(in_turn, cases.astype(np.intp), weights.astype(np.float32))


class Index:
    def __init__(self, postings: Postings, size: int) -> None:
        self.postings = postings
        self._size = size
        self._rare: dict[str, slice] = {}
        common = [feature for feature, count in postings.counts.items() if count > _COMMON_SHARE * size]
        self._common = {feature: row for row, feature in enumerate(common)}
        self._rows = np.zeros((len(common), size), np.float32)
        start = 0
        for feature, count in postings.counts.items():
            span = slice(start, start + count)
            start += count
            if feature in self._common:
                self._rows[self._common[feature], postings.cases[span]] = postings.weights[span]
            else:
                self._rare[feature] = span

    def likeness(self, question: str) -> Floats:
        """From 0 to 1, for each case."""
        vector = _vector(question, self.postings.counts, self._size)
        common = [feature for feature in vector if feature in self._common]
        rows = self._rows[[self._common[feature] for feature in common]]
        total: Floats = np.array([vector[feature] for feature in common], np.float32) @ rows
        if rare := [feature for feature in vector if feature in self._rare]:
            cases = np.concatenate([self.postings.cases[self._rare[feature]] for feature in rare])
            weights = np.concatenate([self.postings.weights[self._rare[feature]] for feature in rare])
            weights *= np.repeat([vector[f] for f in rare], [self.postings.counts[f] for f in rare])
            total += np.bincount(cases, weights, self._size)
        return total
