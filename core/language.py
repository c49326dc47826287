"""What the engine knows of one language. All of it comes from word lists; see docs/word-lists.md."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from core.annotate.annotation import Entry
from core.annotate.phrasebook import Phrasebook
from core.text import Phrase, Token, fold, key_of, tokenise

# Words -> (annotation type or None, number of words) for each chunk, in order.
Tagger = Callable[[Sequence[str]], Iterable[tuple[str | None, int]]]


def phrases(listed: str) -> list[Phrase]:
    """The phrases of a word list's entry, which are separated by bars."""
    return [phrase for text in listed.split("|") if (phrase := tokenise(text))]


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    lists: Mapping[str, Any]
    tag: Tagger
    lemma: Callable[[str], str]
    is_word: Callable[[str], bool]  # a real word is never taken for a typo of another

    def base_form(self, token: Token) -> Token:
        """Without its place in the text, so that a word that comes twice is equal to itself."""
        return Token(self.lemma(token.key), token.marks, token.text)

    @cached_property
    def words(self) -> Phrasebook[Entry]:
        book = Phrasebook[Entry]()
        for heading, listed in self.lists["words"].items():
            entry = Entry.parse(heading)
            for phrase in phrases(listed):
                book.add(phrase, entry)
        return book

    @cached_property
    def abbreviations(self) -> dict[str, list[tuple[str, Phrase]]]:
        """A short form's letters -> its diacritics and what it stands for."""
        table: dict[str, list[tuple[str, Phrase]]] = {}
        for short, listed in self.lists["abbreviations"].items():
            key, marks = fold(short)
            table.setdefault(key, []).extend((marks, phrase) for phrase in phrases(listed))
        return table

    @cached_property
    def synonyms(self) -> dict[str, list[tuple[Phrase, Phrase]]]:
        """A label's words -> those words as listed, and another way to say them."""
        table: dict[str, list[tuple[Phrase, Phrase]]] = {}
        for labels, others in self.lists["synonyms"].items():
            for label in phrases(labels):
                ways = phrases(f"{labels} | {others}")
                table.setdefault(key_of(label), []).extend((label, way) for way in ways if way != label)
        return table

    @cached_property
    def literals(self) -> list[tuple[re.Pattern[str], str]]:
        return [
            (re.compile(rf"(?<!\S)(?:{shape})(?= )"), kind) for shape, kind in self.lists["literals"].items()
        ]

    @cached_property
    def label_words(self) -> dict[str, frozenset[str]]:
        """The lists that take labels apart, such as their particles and their generic heads."""
        return {name: frozenset(map(key_of, phrases(text))) for name, text in self.lists["labels"].items()}

    @cached_property
    def everyday(self) -> frozenset[str]:
        """The keys of the nouns and verbs that the lists know, whether or not the ontology uses them."""
        listed = [
            *self.lists["synonyms"],
            *self.lists["synonyms"].values(),
            self.lists["labels"].get("verbs", ""),
        ]
        return frozenset(key_of(phrase) for text in (*listed, *self.nouns) for phrase in phrases(text))

    @cached_property
    def nouns(self) -> list[str]:
        """The lists of words for kinds of people, organisations and places."""
        return [kind["classes"] for kind in self.lists["kinds"].values() if "classes" in kind]

    @cached_property
    def telltales(self) -> dict[tuple[str, str], float]:
        """How strongly each word suggests a question in this language: less, without its diacritics."""
        lists = self.lists
        text = " ".join(
            [
                *lists["words"].values(),
                *lists["abbreviations"],
                *map(" ".join, lists["synonyms"].items()),
                lists["labels"]["verbs"],
            ]
        )
        words = [fold(word) for word in set(text.split()) if word.isalpha()]
        return {(key, ""): 0.7 for key, _ in words} | dict.fromkeys(words, 1.0)


def label_words_of(languages: Iterable[Language], name: str) -> frozenset[str]:
    """One of the `label_words` lists, in all the languages together: a label need not say which it is in."""
    return frozenset().union(*(each.label_words[name] for each in languages))
