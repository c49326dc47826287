"""Readings pieced together from a question's key words, for when no rule is sure. They are only offered.

Askers have not seen the labels, so they share only a word or two with one: "bring notes" for "notes allowed".
The properties are ranked by those words, and each is put into the plainest question about what was named.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from core.annotate.annotation import (
    ADJECTIVE,
    ASKING,
    CONCEPT,
    DATE,
    ENTITY,
    NUMBER,
    QUESTION_WORD,
    RELATION,
    TIME,
    TITLE,
    Annotation,
    Sense,
)
from core.annotate.lights import weighty_gaps
from core.annotate.segments import Segment
from core.annotate.terms import Terms
from core.expression import Call, Expression, Term
from core.language import Language
from core.mapping.mapper import Mapper
from core.mapping.world import World
from core.meaning import Listing, Query, Related, conjuncts
from core.text import Phrase, Token

MOST_TRIED = 8  # properties
LEAST_EVIDENCE = 0.45
EVIDENCE_WIDTH = 1.2
TERM_EVIDENCE = 1.2  # for each word of a phrase that is listed for the property
CLASS_EVIDENCE = 0.8  # for asking which members of the class that it leads to
SURE_NAME_COST = 1.0
CONSTRAINTS = (NUMBER, DATE, TIME, "Comparison", "Bound", "Or", "Except", "Same", "Sum", "Average")


class Hunch(NamedTuple):
    query: Query
    merit: float


class Keywords:
    def __init__(self, world: World, terms: Terms, language: Language) -> None:
        self._world, self._language = world, language
        self._properties: dict[str, list[tuple[Token, str]]] = defaultdict(list)  # by a word's key
        for iri in (iri for iri, prop in world.schema.properties.items() if prop.facts):
            for word in terms.words_of(iri):
                if word.key not in language.abbreviations or not word.text.isupper():  # those are spelt out
                    self._properties[word.key].append((word, iri))

    def hunches(
        self, tokens: Phrase, annotations: Sequence[Annotation], segments: Sequence[Segment], gaps: set[int]
    ) -> list[Hunch]:
        """`segments` are the likeliest way to cut the question. `gaps` are its unknown words."""
        names = [
            name
            for each in segments
            for name in each.annotations.get(ENTITY, ())[:1]
            if _is_name(name, tokens)
        ]
        if len(names) > 1:
            return []
        free = set(range(len(tokens))).difference(*(range(name.start, name.end) for name in names))
        evidence = self._evidence(tokens, annotations, free)
        cues = _Cues(self._world, segments, free)
        weighty = weighty_gaps(
            tokens, annotations, gaps, self._language.lists["head_first"], (CONCEPT, TITLE)
        )
        mapper = Mapper(self._world, daring=True)
        found: dict[Query, float] = {}
        for iri in sorted(evidence, key=lambda iri: -sum(evidence[iri].values()))[:MOST_TRIED]:
            merit = sum(evidence[iri].values())
            if (
                merit >= LEAST_EVIDENCE
                and weighty <= evidence[iri].keys()
                and not cues.constrains(evidence[iri].keys())
            ):
                relation = Term(Annotation(RELATION, 0, 0, senses=(Sense((iri,)),)))
                question = cues.about(names[0], relation) if names else cues.among(relation)
                readings = mapper.queries(question) if question else []
                for reading in [each for each in readings if cues.is_met_by(each.query)][:1]:
                    found.setdefault(reading.query, merit - reading.cost)
        best = max(found.values(), default=0.0)
        kept = [Hunch(*each) for each in found.items() if each[1] > max(best - EVIDENCE_WIDTH, -0.5)]
        return sorted(kept, key=lambda hunch: -hunch.merit)

    def _evidence(
        self, tokens: Phrase, annotations: Sequence[Annotation], free: set[int]
    ) -> dict[str, dict[int, float]]:
        """For each property, how much each of the free words speaks for it."""
        evidence: dict[str, dict[int, float]] = defaultdict(dict)

        def add(iri: str, span: range, weight: float) -> None:
            for at in span if free.issuperset(span) else ():
                evidence[iri][at] = max(weight, evidence[iri].get(at, 0.0))

        for span, word in self._words(tokens):
            listed = self._properties.get(word.key, ())
            sharers = {iri for known, iri in listed if _may_be(word, known, len(span))}
            for iri in sorted(sharers):
                add(iri, span, len(sharers) ** -0.25)
        which = {each.start for each in annotations if each.type == "Which"}
        how_many = {each.end for each in annotations if each.type == "HowMany"}
        for term in annotations:
            if term.type == CONCEPT and term.senses and (term.end in which or term.start in how_many):
                for iri in self._links_of(term.senses[0].iris[0]):
                    add(iri, range(term.start, term.start + 1), CLASS_EVIDENCE)
            for sense in term.senses if term.type == RELATION else ():
                add(sense.iris[0], range(term.start, term.end), TERM_EVIDENCE - (term.cost + sense.cost) / 2)
        return evidence

    def _links_of(self, cls: str) -> list[str]:
        schema = self._world.schema
        members = schema.subclasses(cls)
        return [
            iri
            for iri, prop in schema.properties.items()
            if any(members.intersection(ends) for ends in prop.links)
        ]

    def _words(self, tokens: Phrase) -> Iterator[tuple[range, Token]]:
        """As typed, as spelt out, and as the initials that a header may have for them."""
        for at, token in enumerate(tokens):
            yield range(at, at + 1), self._language.base_form(token)
            for _, phrase in self._language.abbreviations.get(token.key, ())[:1]:
                yield from ((range(at, at + 1), word) for word in phrase)
            for end in range(at + 2, min(at + 5, len(tokens)) + 1):
                initials = "".join(each.key[0] for each in tokens[at:end])
                yield range(at, end), Token(initials, "", initials)


class _Cues:
    """What the question's other words say of the kind of answer that is wanted."""

    def __init__(self, world: World, segments: Sequence[Segment], free: set[int]) -> None:
        self._world = world
        self._segments = [each for each in segments if each.start in free]
        self._first: dict[str, Annotation] = {}
        for segment in self._segments:
            for kind, annotations in segment.annotations.items():
                self._first.setdefault(kind, annotations[0])

    def constrains(self, explained: Container[int]) -> bool:
        """Whether a number or a condition would be left out. "One" mostly means "each"."""
        return any(
            each.value != 1 and each.start not in explained
            for segment in self._segments
            for kind in CONSTRAINTS
            for each in segment.annotations.get(kind, ())[:1]
        )

    def is_met_by(self, query: Query) -> bool:
        """Whether it gives what the question word asks for: people for "who", a date for "when"."""
        features = self._first[QUESTION_WORD].features if QUESTION_WORD in self._first else {}
        kinds = [self._world.kinds[features[name]] for name in ("kind", "also") if name in features]
        links = conjuncts(query.of) if isinstance(query, Listing) and kinds else ()
        steps = [link.path[0] for link in links if isinstance(link, Related)]
        given = [self._world.paths.advance(self._world.schema.all_types, step.turned()) for step in steps]
        return all(any(types & kind for kind in kinds) for types in given)

    def about(self, name: Annotation, relation: Term) -> Call | None:
        """The named thing's value of the property."""
        iri, said = relation.annotation.senses[0].iris[0], self._first.keys()
        if iri in self._world.booleans:
            is_open = "YesNo" not in said and not said.isdisjoint(ASKING)
            return None if is_open else Call("holds", (Term(name), Call("link", (relation, None))))
        if "Not" in said and "YesNo" not in said:
            return None
        asked: Expression = Term(self._first.get(QUESTION_WORD) or Annotation(QUESTION_WORD, 0, 0))
        if "HowMany" in said and QUESTION_WORD not in said:
            asked = Call("how_many", (None,))
        return _listing(Term(name), Call("link", (relation, asked)))

    def among(self, relation: Term) -> Call | None:
        """The things that have a yes for the property, or that lead by it."""
        things = Term(Annotation(CONCEPT, 0, 0))
        if "Most" in self._first and ADJECTIVE in self._first:
            modifier = Call("most", (Term(self._first[ADJECTIVE]), relation, None, None))
        elif relation.annotation.senses[0].iris[0] in self._world.booleans and self._first.keys() & {
            "Which",
            "HowMany",
        }:
            modifier = Call("link", (relation, None))
            if "Not" in self._first and self._first["Not"].end < self._segments[-1].end:
                modifier = Call("not", (modifier,))
        else:
            return None
        return _listing(Call("how_many" if "HowMany" in self._first else "which", (things,)), modifier)


def _listing(head: Expression, modifier: Call) -> Call:
    return Call("list", (Call("restrict", (head, modifier)),))


def _is_name(entity: Annotation, tokens: Phrase) -> bool:
    """One ordinary word in lower case is likelier to be a stray match."""
    word = tokens[entity.start].text
    telling = entity.end - entity.start > 1 or not word.isalpha() or (entity.start > 0 and word[0].isupper())
    return telling and bool(entity.senses) and entity.cost < SURE_NAME_COST and not entity.senses[0].doubtful


def _may_be(typed: Token, known: Token, words: int) -> bool:
    """Diacritics that both have must agree, and initials stand only for capitals."""
    return known.text.isupper() if words > 1 else typed.marks in (known.marks, "")
