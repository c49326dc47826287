"""Every annotation of a question: from the word lists, the ontology, the rules' own words and a tagger."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from msgspec.structs import replace

from core.annotate.annotation import (
    CONCEPT,
    DEPENDENT,
    ENTITY,
    LIGHT,
    RELATION,
    UNIT,
    WORD,
    Annotation,
    Constant,
    Entry,
    Sense,
    with_senses,
)
from core.annotate.entities import EntityAnnotator, Span
from core.annotate.lights import COUNTING, weigh_lights
from core.annotate.literals import constant_value, find_literals, listed_value
from core.annotate.names import Form, Names
from core.annotate.phrasebook import MISSING_MARKS_COST, Hit, Phrasebook
from core.annotate.spelling import TYPO_COST, Speller
from core.annotate.terms import COMPOUNDS, LABEL_PART, UNIT_PART, Terms, TermTag
from core.annotate.thresholds import with_thresholds
from core.language import Language, phrases
from core.meaning import Moment
from core.ontology.graph import Ontology
from core.text import Phrase

RIVALLED_COST = 1.0
QUOTED_COST = -0.6  # a phrase that a rule quotes is tried before the words in it
SYNONYM_COST = -0.3  # and so is what was taught
PERIOD = "Period"
BEFORE_A_UNIT = "HowMany,Number,Count,Sum,Average,Adjective"
TERMS = (CONCEPT, RELATION)


class Annotator:
    def __init__(self, ontology: Ontology, names: Names, language: Language) -> None:
        self.language = language
        self._schema = ontology.schema
        self.terms = Terms(ontology, language)
        self._entities = EntityAnnotator(ontology.schema, names, self.terms.kinds, language)
        books = (language.words, self.terms.book, names.book)
        self._speller = Speller(language, [book.vocabulary for book in books])

    def annotate(self, tokens: Phrase, taught: Phrasebook[Constant], today: date) -> list[Annotation]:
        """`taught` holds the synonyms, and the phrases that the rules' patterns quote."""
        lattice = self._speller.lattice(tokens)
        hits = [hit for hit in self.language.words.scan(lattice) if not hit.near]
        term_hits = self.terms.book.scan(lattice)
        # Where the typing is exactly some word, it is not another with its diacritics left off.
        exact = {(hit.start, hit.end) for hit in hits if hit.cost < MISSING_MARKS_COST}
        exact.update((hit.start, hit.end) for hit in term_hits if hit.cost < MISSING_MARKS_COST)
        hits = [hit for hit in hits if hit.cost < MISSING_MARKS_COST or (hit.start, hit.end) not in exact]
        taken = {(h.start, h.end) for h in hits if h.cost + h.tag.cost < 0.3 and h.tag.type not in DEPENDENT}
        terms = list(self._terms(term_hits, taken))
        found = [*self._listed(hits, terms, today), *terms, *find_literals(tokens, self.language)]
        found += [
            self.constant(
                hit.tag,
                hit.start,
                hit.end,
                hit.cost + (QUOTED_COST if hit.tag.type == WORD else SYNONYM_COST),
            )
            for hit in taught.scan(lattice)
            if not hit.near and self._has_any(hit.tag.iris)
        ]
        found = with_thresholds(found, self._schema, self.language.lists["head_first"])
        found = [self._described(each, tokens, found) if each.type in TERMS else each for each in found]
        found += self._entities.annotate(tokens, lattice, found)
        return weigh_lights(tokens, _in_place(found), self.language.label_words.get(COMPOUNDS, ()))

    def constant(self, constant: Constant, start: int = 0, end: int = 0, cost: float = 0.0) -> Annotation:
        """A term that a rule or a synonym spells out. IRIs that this ontology lacks are left out."""
        schema, features = self._schema, dict(constant.features)
        senses = self.terms.senses_of(constant.type, features, constant.iris)
        if constant.type == ENTITY:
            types = {
                iri: schema.value_types("text") if iri[0] == '"' else schema.types_of.get(iri)
                for iri in constant.iris
            }
            senses = tuple(Sense((iri,), types=found) for iri, found in types.items() if found)
        return Annotation(constant.type, start, end, cost, features, senses, constant_value(features))

    def _described(self, term: Annotation, tokens: Phrase, others: list[Annotation]) -> Annotation:
        """With what a term's own words show: an inflection, or a superlative as in "highest point"."""
        features = dict(term.features)
        if self.language.lemma(last := tokens[term.end - 1].key) != last:
            features["inflected"] = "yes"
        inside = [each for each in others if term.start <= each.start and each.end <= term.end]
        if term.end - term.start > 1 and [each for each in inside if each.type in ("Most", "Superlative")]:
            if term.end - term.start == 2 and any(each.type == "Most" for each in inside):
                return replace(term, cost=term.cost + 2 * RIVALLED_COST)  # nothing but the superlative
            features.update(("order", each.features["order"]) for each in inside if "order" in each.features)
        return replace(term, features=features) if features != term.features else term

    def _has_any(self, iris: tuple[str, ...]) -> bool:
        """A synonym for what this ontology lacks must not hide the other meanings of its words."""
        known = (self._schema.types_of, self._schema.classes, self._schema.properties)
        return not iris or any(iri[:1] == '"' or iri in each for iri in iris for each in known)

    def _listed(self, hits: list[Hit[Entry]], terms: list[Annotation], today: date) -> Iterator[Annotation]:
        counting = {hit.end for hit in hits if hit.tag.type in COUNTING}
        for hit in hits:
            start, end, entry, cost = hit.start, hit.end, hit.tag, hit.cost
            features = dict(entry.features)
            if entry.type == PERIOD:
                # "A year" may go unchecked only if the ontology says that the amount is yearly.
                relations = [s.iris[0] for term in terms if term.type == RELATION for s in term.senses]
                amounts = (
                    self._schema.value_types("number").intersection(relations) | self.terms.kinds["money"]
                )
                if any(self.terms.mentions(iri, features["unit"]) for iri in amounts):
                    yield Annotation(LIGHT, start, end, cost)
                continue
            senses = self.terms.senses_of(entry.type, features)
            if entry.type == LIGHT and cost >= TYPO_COST and end - start == 1 and start in counting:
                continue  # what is counted may be a word that we lack
            cost *= 3 if entry.type == LIGHT else 1  # a word is not dropped on a loose match
            if entry.type == UNIT and any(term.type == RELATION and term.start == start for term in terms):
                cost += RIVALLED_COST  # "500 pages" names the property
            value = listed_value(features, today)
            yield Annotation(entry.type, start, end, entry.cost + cost, features, senses, value)
            if "days" in features and isinstance(value, Moment):
                yield from self._weekday(date.fromisoformat(value.first), start, end, entry.cost + cost)

    def _weekday(self, day: date, start: int, end: int, cost: float) -> Iterator[Annotation]:
        """ "Tomorrow" is also the name of a weekday, for timetables."""
        for name in phrases(self.language.lists["weekdays"][day.weekday()]):
            for entity in self._entities.annotate(name, self._speller.lattice(name), []):
                if entity.end - entity.start == len(name) and entity.cost <= Form.SHORT:
                    yield replace(entity, start=start, end=end, cost=cost)
                    return

    def _terms(self, hits: list[Hit[TermTag]], taken: set[Span]) -> Iterator[Annotation]:
        """One loosely matched word gives way to a listed word that is spelt the same."""
        senses: dict[tuple[str, int, int, bool], list[Sense]] = defaultdict(list)
        nouns: set[Span] = set()
        whole: set[Span] = set()
        for hit in hits:
            start, end, tag, cost = hit.start, hit.end, hit.tag, hit.cost
            span = start, end
            if end - start == 1 and (hit.near or (span in taken and cost >= MISSING_MARKS_COST)):
                continue
            cost += tag.cost
            if tag.type == RELATION:
                nouns.update(() if tag.verb else (span,))
                whole.update(() if tag.part == LABEL_PART else (span,))
                cost += RIVALLED_COST * (span in taken and tag.cost > 0 and tag.part != UNIT_PART)
            doubtful = hit.near and end - start < 3
            senses[tag.type, start, end, tag.part == UNIT_PART] += [
                Sense((iri,), cost, doubtful=doubtful) for iri in hit.iris
            ]
        for (kind, start, end, is_unit), found in senses.items():
            features = {"after": BEFORE_A_UNIT} if is_unit else {}
            if kind == RELATION and (start, end) not in nouns:
                features["verb"] = "yes"
            if kind == RELATION and (start, end) not in whole:
                features["label"] = "part"
            yield with_senses(kind, start, end, found, features)


def _in_place(annotations: list[Annotation]) -> list[Annotation]:
    """Without the listed words whose `after=` or `before=` names neighbours that are not there."""

    def has_neighbour(word: Annotation) -> bool:
        after, before = (word.features.get(side, "").split(",") for side in ("after", "before"))
        return (word.start == 0 and "start" in after) or any(
            (each.end == word.start and each.type in after)
            or (each.start == word.end and each.type in before)
            for each in annotations
        )

    return [
        each
        for each in annotations
        if ("after" not in each.features and "before" not in each.features) or has_neighbour(each)
    ]
