"""Example questions made from the loaded ontology. Only those that get an answer are shown."""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from bot.answers.wording import Wording
from core.engine import Engine
from core.outcome import Answer, Question
from kb.sources.sheets.weekdays import CLASS as WEEKDAY
from kb.sources.words import phrases
from kb.taught.trees import grow

MOST_EXAMPLES = 5
TRIES = 12  # for each shape of question
MEMBERS = 20  # of a class, among which those with the shortest names are asked about
TRIED_MEMBERS = 2
LONGEST_LABEL = 4  # words


class _Link(NamedTuple):
    property: str
    subject: str  # a class
    target: str  # a class, if the property has no datatype
    datatype: str | None


@lru_cache(maxsize=4)
def examples(engine: Engine, language: str, among: frozenset[str] = frozenset()) -> list[str]:
    """With `among`, only about those properties."""
    rules = grow()

    def is_answered(text: str) -> bool:
        outcome = engine.ask(Question(text), rules)
        return isinstance(outcome, Answer) and all(
            result.rows and result.rows[0].value != 0 for result in outcome.results
        )

    shapes = _Writer(engine, language, among).shapes()
    found = (next(filter(is_answered, islice(questions, TRIES)), None) for questions in shapes)
    return [text[:1].upper() + text[1:] for text in islice(filter(None, found), MOST_EXAMPLES)]


class _Writer:
    def __init__(self, engine: Engine, language: str, among: frozenset[str]) -> None:
        ontology, self._people = engine.ontology, engine.names.people
        schema = ontology.schema
        self._named = schema.classes - schema.unnamed - {WEEKDAY.value}
        wanted = (prop for prop in schema.properties.values() if not among or prop.iri in among)
        self._links = [
            _Link(prop.iri, subject, target, prop.datatype)
            for prop in sorted(wanted, key=lambda prop: (-prop.facts, prop.iri))
            if prop.iri not in ontology.name_properties
            for (subject, target), _ in prop.links.most_common(1)
            if subject in self._named
        ]
        # Headers in one language make a poor sentence in the other.
        labels = " ".join(ontology.name(link.property, language) for link in self._links[:TRIES])
        likely = engine.likely_languages(labels.lower())
        self._wording = Wording(ontology, language if language in likely else likely[0])
        self._members = defaultdict(list)
        for iri, types in schema.types_of.items():
            for cls in types:
                self._members[cls].append(iri)

    def shapes(self) -> Iterator[Iterator[str]]:
        """For each shape, questions about the best-filled properties. People are asked about last."""
        links = sorted(self._links, key=lambda link: link.subject in self._people)
        nouns = [link for link in links if self._is_a_plain_noun(link.property)]
        groups = [
            link
            for link in self._links
            if not link.datatype and link.target in self._named - self._people - {link.subject}
        ]
        numbers = [link for link in nouns if link.datatype == "number" and not self._says("year", link)]
        yield self._questions((link.datatype, link) for link in nouns if link.datatype in ("date", "time"))
        yield self._questions(("text", link) for link in nouns if link.datatype == "text")
        yield self._questions(("count", link) for link in groups)
        yield self._questions(
            ("highest" if self._says("high", each) else "largest", each) for each in numbers
        )
        yield self._questions(("who", link) for link in nouns if link.target in self._people)
        yield self._questions(("list", link) for link in groups[1:])
        yield self._questions(("definition", link) for link in links)
        yield self._questions(("total", link) for link in links)

    def _questions(self, shaped: Iterable[tuple[str | None, _Link]]) -> Iterator[str]:
        wording = self._wording
        for shape, link in shaped:
            about = link.target if shape in ("count", "list") else link.subject
            relation, kind = _lowered(wording.relation(link.property)), _lowered(wording.name(link.subject))
            yield from dict.fromkeys(
                wording.say(f"examples.{shape}", relation=relation, kind=kind, thing=thing)
                for thing in self._things(about)
            )

    def _things(self, cls: str) -> Iterator[str]:
        """Each with its kind if its name does not tell that ("phòng ở M902"), and then without."""
        wording, kind = self._wording, _lowered(self._wording.name(cls))
        names = sorted(map(wording.name, heapq.nsmallest(MEMBERS, self._members[cls])), key=len)
        for name in names[:TRIED_MEMBERS]:
            told = phrases("sheets", "openings").rest_of(name) is not None
            if not (told or cls in self._people or set(kind.lower().split()) & set(name.lower().split())):
                yield wording.say("examples.thing", kind=kind, name=name)
            yield name

    def _is_a_plain_noun(self, prop: str) -> bool:
        label, entry = self._wording.relation(prop).lower(), self._wording.locale.entry
        unfit = (entry("answers.examples.labels.dull"), entry("answers.examples.labels.clause"))
        return len(label.split()) <= LONGEST_LABEL and not any(re.search(each, label) for each in unfit)

    def _says(self, what: str, link: _Link) -> bool:
        pattern = self._wording.locale.entry(f"answers.examples.labels.{what}")
        return bool(re.search(pattern, self._wording.relation(link.property).lower()))


def _lowered(label: str) -> str:
    """Short forms keep their capitals."""
    return " ".join(word if len(word) > 1 and word.isupper() else word.lower() for word in label.split())
