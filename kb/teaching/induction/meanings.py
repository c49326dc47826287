"""What a phrase could mean, given the types of the things in its question and its answer."""

from collections.abc import Iterator
from itertools import islice, product

from core.annotate.annotation import ADJECTIVE, CONCEPT, ENTITY, LIGHT, RELATION, Constant
from core.annotate.lights import WEIGHTY
from core.engine import Engine
from core.expression import MODIFIER
from core.meaning import Kind, Related, Set, Step, Things, Values
from core.ontology.schema import Schema
from core.rules.rule import Apply, Rule
from core.rules.syntax import quoted
from kb.taught.notebook import Gist, Learnt, Synonym
from kb.teaching.induction.suspects import GRADED, Place, plain
from kb.teaching.patterns import Draft
from kb.teaching.synonyms import SUPERLATIVE

MOST_OF_A_SORT = 24
MOST_NEIGHBOURS = 3  # along one property; more than that single out nothing
ORDERS = {"high": "↑", "low": "↓"}


def measures_of(schema: Schema, cls: str) -> list[str]:
    """The numbers that members of the class have."""
    members, numbers = schema.subclasses(cls), sorted(schema.value_types("number"))
    return [iri for iri in numbers if any(owner in members for owner, _ in schema.properties[iri].links)]


class Meanings:
    def __init__(self, engine: Engine, place: Place) -> None:
        self._engine, self._place, self._example = engine, place, place.example
        self._schema = schema = engine.ontology.schema
        self._answers = sorted(iri for each in self._example.wanted for iri in each.things)
        types = [cls for iri in self._answers for cls in sorted(schema.types_of.get(iri, ()))]
        for each in plain(self._example):
            for sense in each.senses:
                types += sense.iris if each.type == CONCEPT else sorted(sense.types)
        self._types = [cls for cls in dict.fromkeys(types) if cls in schema.classes]
        near = frozenset().union(*map(schema.subclasses, self._types))
        self._links = {
            iri: links
            for iri, prop in schema.properties.items()
            if iri not in schema.same_as
            and (links := [link for link in prop.links if not near or not near.isdisjoint(link)])
        }

    def by_sort(self) -> list[list[Learnt]]:
        """Of guesses that give the same readings, the first here is kept."""
        sorts = (self._names, self._filler, self._classes, self._relations, self._measures, self._leaders)
        return [guesses for sort in sorts if (guesses := list(islice(sort(), MOST_OF_A_SORT)))]

    def _filler(self) -> Iterator[Learnt]:
        if self._place.unknown or all(each.type not in (*WEIGHTY, *GRADED) for each in self._place.inside):
            yield self._synonym(Constant(LIGHT), "∅")

    def _relations(self) -> Iterator[Learnt]:
        """A word for a link between things never comes to mean a value, nor the other way round."""
        properties = self._schema.properties
        known = [
            each.senses[0].iris[0] for each in self._place.whole if each.type == RELATION and each.senses
        ]
        families = {properties[iri].datatype for iri in known}
        for iri in sorted(self._links, key=lambda iri: len(properties[iri].asserted_as)):  # narrowest first
            if not families or properties[iri].datatype in families:
                yield self._synonym(Constant(RELATION, (), (iri,)))

    def _classes(self) -> Iterator[Learnt]:
        linked = [end for links in self._links.values() for link in links for end in link]
        for cls in dict.fromkeys([*self._types, *self._schema.superclasses([*self._types, *linked])]):
            yield self._synonym(Constant(CONCEPT, (), (cls,)))

    def _names(self) -> Iterator[Learnt]:
        """Things that go unnamed: those chosen, those alone in their class, those next to the answer."""
        schema, example = self._schema, self._example
        if any(each.type in (CONCEPT, RELATION) for each in self._place.inside) and not self._place.unknown:
            return
        members = self._engine.interpreter(example.language).world.members
        sets: list[Set] = [Kind(cls) for cls in sorted(schema.classes) if schema.sizes[cls] == 1]
        number = example.wanted[0].scalar
        for iri in self._links if self._place.unknown and not example.lesson.choose else ():
            if not schema.properties[iri].datatype and self._answers:
                answer = Things((self._answers[0],))
                sets += [Related((Step(iri, forward),), answer) for forward in (True, False)]
            elif schema.properties[iri].datatype == "number" and isinstance(number, int | float):
                sets.append(Related((Step(iri),), Values("=", number)))
        nearby = [iri for found in map(members, sets) if len(found) <= MOST_NEIGHBOURS for iri in found]
        named = {iri for each in plain(example) for sense in each.senses for iri in sense.iris}
        for iri in dict.fromkeys([*example.lesson.choose, *nearby]):
            if iri in schema.types_of and (iri not in named or schema.sizes[min(schema.types_of[iri])] == 1):
                yield self._synonym(Constant(ENTITY, (), (iri,)))

    def _measures(self) -> Iterator[Learnt]:
        """A known adjective keeps its direction; only what it measures in one class is in doubt."""
        place = self._place
        known = [(each.type, each.features.get("order", "")) for each in place.whole if each.type in GRADED]
        guessed = product((SUPERLATIVE, ADJECTIVE), ORDERS) if place.unknown else ()
        for (kind, order), cls in product(dict.fromkeys(known or guessed), self._types):
            for iri in measures_of(self._schema, cls) if order in ORDERS else ():
                constant = Constant(kind, (("order", order), ("for", cls)), (iri,))
                yield self._synonym(constant, self._ranking(cls, iri, order))

    def _leaders(self) -> Iterator[Learnt]:
        """A ranking of things that go unnamed: a state with "the highest elevation" has the highest place."""
        inside = self._place.inside
        if not any(each.type in (SUPERLATIVE, "Most") for each in inside):
            return
        orders = {each.features.get("order") for each in inside if each.type in GRADED}
        owners = {
            cls for each in inside if each.type == RELATION for cls in self._ends(each.senses[0].iris[0])
        }
        classes = self._schema.superclasses(owners)
        for order, cls in product([each for each in ORDERS if each in orders], reversed(classes)):
            for iri in measures_of(self._schema, cls):
                most = Apply("most", (Constant(SUPERLATIVE, (("order", order),), (iri,)), None, None, None))
                leaders = Apply("restrict", (Constant(CONCEPT, (), (cls,)), most))
                rule = Rule(
                    "", MODIFIER, None, quoted(self._place.phrase), (), Apply("link", (None, leaders))
                )
                gist = Gist(self._place.phrase, self._ranking(cls, iri, order))
                yield Draft(rule, gist, (0, 0)).learnt(self._example.language)

    def _ends(self, prop: str) -> set[str]:
        return {end for link in self._schema.properties[prop].links for end in link}

    def _ranking(self, cls: str, measure: str, order: str) -> str:
        return f"{self._name(cls)}: {self._name(measure)} {ORDERS[order]}"

    def _name(self, iri: str) -> str:
        return self._engine.ontology.name(iri, self._example.language)

    def _synonym(self, meaning: Constant, words: str = "") -> Learnt:
        phrase = self._place.phrase
        gist = Gist(phrase, words or self._name(meaning.iris[0]))
        return Learnt(self._example.language, "", (Synonym(phrase, meaning),), (gist,))
