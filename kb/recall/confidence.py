"""How far the classifier's first answer can be trusted without asking."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from core.text import tokenise
from kb.recall.examples import Example
from kb.recall.index import Floats, Ints

Word = tuple[str, str]  # bare letters, and diacritics

_ORDINARY_ANSWERS = 3  # a word used with fewer answers than this may be a name typed in lower case
_NEW_WORD_COST = 0.12
_STOCK_COST = 0.2  # times the log of an answer's cases: a big answer attracts its small neighbours' questions


def _words(question: str) -> Iterator[tuple[Word, bool]]:
    """Each word, and whether it is written like a name or a number."""
    opens_sentence = True
    for token in tokenise(question):
        if any(map(str.isalnum, token.key)):
            telling = token.text[1:] if opens_sentence else token.text
            yield (token.key, token.marks), not token.key.isalpha() or telling != telling.lower()
        opens_sentence = token.text in (".", "?", "!")


class Confidence:
    """Knows the words of each answer's cases. A diacritic may be left out, but a typed one must agree."""

    def __init__(self, cases: Iterable[tuple[Example, int]]) -> None:
        self._words: dict[int, set[Word]] = defaultdict(set)
        self._stock: Counter[int] = Counter()
        self._not_written: set[int] = set()
        as_name: Counter[Word] = Counter()
        as_word: Counter[Word] = Counter()
        for example, label in cases:
            self._stock[label] += 1
            if example.kind != "written":
                self._not_written.add(label)
            for word, is_name in _words(example.question):
                for spelling in {word, (word[0], "")}:
                    self._words[label].add(spelling)
                    (as_name if is_name else as_word)[spelling] += 1
        answers = Counter(word for words in self._words.values() for word in words)
        self._ordinary = {
            word
            for word, count in answers.items()
            if count >= _ORDINARY_ANSWERS and as_word[word] > as_name[word]
        }

    def of(self, question: str, ranked: Ints, scores: Floats) -> float:
        """The first answer's lead over the second, less its costs.

        Minus infinity unless the answer is a written one whose cases have every name and number of the
        question: TOEIC 600 is not TOEIC 700.
        """
        first = int(ranked[0])
        if len(ranked) == 1 or first in self._not_written:
            return -math.inf
        new = [(word, is_name) for word, is_name in _words(question) if word not in self._words[first]]
        if any(is_name or word not in self._ordinary for word, is_name in new):
            return -math.inf
        lead = float(scores[0] - scores[1])
        return lead - _NEW_WORD_COST * len(new) - _STOCK_COST * math.log(self._stock[first])
