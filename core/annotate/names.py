"""The ways to name an ontology's individuals and text values, in any language."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from core.annotate.phrasebook import LONGEST_PHRASE, Phrasebook
from core.language import Language, label_words_of
from core.ontology.graph import Label, Ontology
from core.ontology.schema import Types
from core.text import Phrase, Token, key_of, tokenise

LONGEST_VALUE = 80  # characters; longer text is prose, which nobody retypes
PERSON_SAMPLE = 40


class Form(float, Enum):
    """How a phrase names a thing, with what it costs to take it so."""

    FULL = 0.0
    VALUE = 0.1  # a text value, such as a category
    CODE = 0.2  # a text value that only its owner has
    SHORT = 0.3  # without its class word
    CODE_AS_TEXT = 0.55
    INITIALS = 0.6
    GIVEN_NAME = 0.65
    PARTIAL = 0.9
    FRAGMENT = 1.4  # too little of a name to be sure of
    SCRAP = 1.5  # and so little that it counts only beside a class word


class NameTag(NamedTuple):
    form: Form
    types: Types


class Names:
    def __init__(self, ontology: Ontology, languages: Sequence[Language]) -> None:
        self._ontology = ontology
        self._languages = languages
        self._particles = label_words_of(languages, "particles")
        self._honorifics = label_words_of(languages, "honorifics")
        self._deeds = label_words_of(languages, "deeds")
        self._determiners = sorted(label_words_of(languages, "determiners"))
        self._class_words: dict[Types, list[tuple[str, ...]]] = {}
        self.book = Phrasebook[NameTag]()
        self.people = self._find_people()
        schema = ontology.schema
        namesakes: dict[tuple[tuple[Label, ...], Types], list[str]] = defaultdict(list)
        for iri, types in schema.types_of.items():
            if not types <= schema.unnamed:
                namesakes[ontology.labels(iri), types].append(iri)
        for (labels, types), iris in namesakes.items():
            for label in labels:
                self._add(iris, types, label.text, label.marks_unknown)
        for prop in sorted(schema.value_types("text")):
            self._add_values(prop)

    def _add(self, iris: list[str], types: Types, name: str, any_marks: bool = False) -> None:
        typed = tokenise(name)
        words = tuple(token for token in typed if token.key[0].isalnum())
        if 0 < len(words) <= LONGEST_PHRASE:
            forms = self._personal(words) if types & self.people else self._impersonal(words, types)
            for phrase, form in ((typed, Form.FULL), (words, Form.FULL), *forms):
                self.book.add(phrase, NameTag(form, types), *iris, any_marks=any_marks)

    def _personal(self, words: Phrase) -> Iterator[tuple[Phrase, Form]]:
        while len(words) > 2 and words[0].key in self._honorifics:
            words = words[1:]
            yield words, Form.FULL
        for start in range(1, len(words)):
            yield words[start:], Form.GIVEN_NAME
        if len(words) == 2 and not any(word.marks for word in words):
            yield words[:1], Form.FRAGMENT  # in some countries the given name comes first
        if len(words) > 2:
            yield (words[0], words[-1]), Form.FRAGMENT

    def _impersonal(self, words: Phrase, types: Types) -> Iterator[tuple[Phrase, Form]]:
        short = self._without_class_word(words, types)
        if short != words:
            yield short, Form.SHORT
            if len(short) > 1 and short[0].key.isdigit() and short[0] is not words[0]:
                yield words[: len(words) - len(short) + 1], Form.SHORT  # "Article 10" for "Article 10. Exams"
        for cut in range(1, len(short)):
            for part in (short[:cut], short[cut:]):
                if len(part) > 1 or _is_code(part[0]) or self._is_telling(part[0], words):
                    yield part, Form.PARTIAL
                elif not part[0].key.isdigit() and part[0].key not in self._particles:
                    yield part, Form.FRAGMENT if len(short) == 2 else Form.SCRAP
        if len(short) > 3 and short[1].key.isalpha() and short[2].key.isalpha():
            yield short[1:3], Form.FRAGMENT  # the first word may be a class word that the ontology lacks
        yield from ((phrase, Form.SHORT) for phrase in self._as_deed(words))
        for initials in _initials(short):
            yield initials, Form.INITIALS if len(initials[0].key) > 2 or len(initials) > 1 else Form.FRAGMENT

    def _is_telling(self, word: Token, name: Phrase) -> bool:
        """Whether one word is name enough: initials, or the foreign word in "Công ty TNHH Lumitek"."""
        is_foreign = word.text.istitle() and not self._languages[0].is_word(word.text)
        return len(word.key) > 2 and (
            word.text.isupper() or (is_foreign and any(each.marks for each in name))
        )

    def _as_deed(self, words: Phrase) -> Iterator[Phrase]:
        """A "Grade appeal" is also said as "appeal a grade", and a "Change of major" as "change my major"."""
        if len(words) > 1 and words[-1].key in self._deeds:
            deed, thing = words[-1], words[:-1]
        elif len(words) > 2 and words[0].key in self._deeds and words[1].key in self._particles:
            deed, thing = words[0], words[2:]
        else:
            return
        yield from ((deed, *tokenise(between), *thing) for between in ("", *self._determiners))

    def _without_class_word(self, words: Phrase, types: Types) -> Phrase:
        keys = tuple(token.key for token in words)
        if types not in self._class_words:
            self._class_words[types] = self._find_class_words(types)
        for class_word in self._class_words[types]:
            size = len(class_word)
            if len(keys) > size and keys[:size] == class_word:
                linked = len(keys) > size + 1 and words[size].text in self._particles
                return words[size + linked :]
            if len(keys) > size and keys[-size:] == class_word:
                return words[:-size]
        return words

    def _find_class_words(self, types: Types) -> list[tuple[str, ...]]:
        """What the names of these types may begin or end with, the longest first."""
        classes = self._ontology.schema.superclasses(types)
        labels = [tokenise(label.text) for cls in classes for label in self._ontology.labels(cls)]
        synonyms = [
            way
            for label in labels
            for language in self._languages
            for _, way in language.synonyms.get(key_of(label), ())
        ]
        initials = [phrase for label in labels for phrase in _initials(label)]
        found = {tuple(token.key for token in phrase) for phrase in (*labels, *synonyms, *initials) if phrase}
        return sorted(found, key=lambda keys: (-len(keys), keys))

    def _add_values(self, prop: str) -> None:
        schema = self._ontology.schema
        facts = schema.properties[prop]
        identifies = facts.objects == facts.facts
        own_type = frozenset({prop})
        seen = set()
        for owner, value in self._ontology.text_values(prop):
            if len(value.value) > LONGEST_VALUE or value in seen or owner not in schema.types_of:
                continue
            seen.add(value)
            words = tokenise(value.value)
            if not words:
                continue
            names_owner = identifies and (prop in self._ontology.name_properties or any(map(_is_code, words)))
            self.book.add(
                words, NameTag(Form.CODE_AS_TEXT if names_owner else Form.VALUE, own_type), str(value)
            )
            for phrase in self._spelt_out(words):
                self.book.add(phrase, NameTag(Form.SHORT, own_type), str(value))
            if names_owner:
                self.book.add(words, NameTag(Form.CODE, schema.types_of[owner]), owner)
            elif not identifies and prop not in self._ontology.name_properties:
                for phrase, form in self._impersonal(words, own_type):
                    if form is Form.INITIALS or (form < Form.FRAGMENT and 2 * len(phrase) >= len(words)):
                        self.book.add(phrase, NameTag(form, own_type), str(value))

    def _spelt_out(self, words: Phrase) -> Iterator[Phrase]:
        """A cell says "ThS" or "Điều hòa", and the asker "thạc sĩ" or "máy lạnh"."""
        typed = [token.marks for token in words]
        for language in self._languages:
            for listed, way in language.synonyms.get(key_of(words), ()):
                if (
                    typed == [token.marks for token in listed]
                    and len(words) > 1
                    and (len(way) > 1 or not language.is_word(way[0].text))
                ):
                    yield way
            if len(words) == 1 and words[0].text[-1].isupper():
                yield from (
                    way for marks, way in language.abbreviations.get(words[0].key, ()) if [marks] == typed
                )

    def _find_people(self) -> Types:
        """The classes that are called people, or most of whose members have a family name."""
        ontology, schema = self._ontology, self._ontology.schema
        nouns = {
            key_of(tokenise(noun))
            for language in self._languages
            for noun in language.lists["kinds"]["person"]["classes"].split("|")
        }
        family_names = label_words_of(self._languages, "family_names")
        people = {
            below
            for cls in schema.classes
            if any(key_of(tokenise(label.text)) in nouns for label in ontology.labels(cls))
            for below in schema.subclasses(cls)
        }
        seen: Counter[Types] = Counter()
        personal: Counter[Types] = Counter()
        for iri, types in schema.types_of.items():
            if seen[types] < PERSON_SAMPLE:
                seen[types] += 1
                words = tokenise(ontology.labels(iri)[0].text)
                personal[types] += 2 < len(words) < 6 and words[0].key in family_names
        people.update(cls for types in seen if personal[types] > 0.6 * seen[types] for cls in types)
        return frozenset(people - schema.unnamed)


def _is_code(token: Token) -> bool:
    """K50, 24020012 or an e-mail address, but not the 2 of "Calculus 2"."""
    return not token.key.isalpha() and (len(token.key) > 2 or not token.key.isdigit())


def _initials(words: Phrase) -> list[Phrase]:
    """The first letters of the words, with a code before them or a number after them kept whole."""
    codes = words[:1] if not words[0].key.isalpha() else ()
    numbers = words[-1:] if not words[-1].key.isalpha() else ()
    plain = words[len(codes) : len(words) - len(numbers)]
    if len(plain) < 2 or not all(token.key.isalpha() for token in plain):
        return []
    letters = "".join(token.text[0] for token in plain)
    before, after = (" ".join(token.text for token in each) for each in (codes, numbers))
    return [tokenise(text) for text in {f"{before} {letters} {after}", f"{before} {letters}{after}"}]
