"""What each typed token may have been meant as."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from core.annotate.phrasebook import Lattice, Spelling
from core.language import Language
from core.text import Phrase, Token, fold

ABBREVIATION_COST = 0.05
NEXT_EXPANSION_COST = 0.3
ORDINARY_WORD_COST = 1.0
TYPO_COST = 0.8
OTHER_WORD_COST = 1.5
MOST_CORRECTIONS = 12
_STRETCHED = re.compile(r"(.)\1+$")


class Speller:
    def __init__(self, language: Language, vocabularies: Sequence[Collection[str]]) -> None:
        self._language = language
        self._vocabularies = vocabularies
        self._by_length: dict[int, list[str]] = {}
        for word in sorted({word for each in vocabularies for word in each if word.isalpha()}):
            self._by_length.setdefault(len(word), []).append(word)
        self._spellings = lru_cache(maxsize=20_000)(self._find_spellings)

    def lattice(self, tokens: Phrase) -> Lattice:
        accented = any(token.marks and token.text.islower() for token in tokens)
        return Lattice([self._spellings(token.text.lower()) for token in tokens], accented)

    def _find_spellings(self, word: str) -> list[Spelling]:
        token = Token(*fold(word), word)
        found = [Spelling((token.key,), (token.marks,)), *self._expansions(token.key, token.marks)]
        if (lemma := self._language.lemma(token.key)) != token.key:
            found.append(Spelling((lemma,), (token.marks,), ABBREVIATION_COST))
        if not token.key.isalpha() or any(self._is_known(spelling.keys[0]) for spelling in found):
            return found
        if (short := _STRETCHED.sub(r"\1", token.key)) != token.key:
            found += [Spelling((short,), (token.marks,), ABBREVIATION_COST), *self._expansions(short, "")]
        if len(token.key) > 2:
            real = self._language.is_word(token.text)
            near = [each for size in (-1, 0, 1) for each in self._by_length.get(len(token.key) + size, ())]
            matches = process.extract(
                token.key, near, scorer=OSA.distance, score_cutoff=1, limit=MOST_CORRECTIONS
            )
            cost = OTHER_WORD_COST if real else TYPO_COST
            found += [Spelling((each,), (token.marks,), cost, doubtful=real) for each, _, _ in matches]
        return found

    def _expansions(self, key: str, marks: str) -> list[Spelling]:
        listed = self._language.abbreviations.get(key, ())
        fitting = [(phrase, allowed != marks) for allowed, phrase in listed if marks in (allowed, "")]
        # Without its diacritics, a piece of slang may be an ordinary word.
        ordinary = ORDINARY_WORD_COST * self._is_known(key)
        return [
            Spelling(
                tuple(word.key for word in phrase),
                tuple(word.marks for word in phrase),
                ABBREVIATION_COST + rank * NEXT_EXPANSION_COST + ordinary * bare,
            )
            for rank, (phrase, bare) in enumerate(fitting)
        ]

    def _is_known(self, key: str) -> bool:
        return any(key in vocabulary for vocabulary in self._vocabularies)
