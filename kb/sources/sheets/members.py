"""The classes of the ontologies beside a spreadsheet, as lists that its columns may refer to."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from pyoxigraph import Store

from core.ontology.graph import Ontology
from core.text import key_of, tokenise
from kb.sources import vocabulary as v
from kb.sources.sheets import naming
from kb.sources.sheets.headers import words
from kb.sources.sheets.people import are_personal_names
from kb.sources.words import entries


@dataclass(eq=False)
class Members:
    """A class with those below it. It has what linking needs of a `Sheet`."""

    iri: str
    labels: list[str]
    iris: list[str]
    names: list[str]
    codes: list[str]
    keys: list[tuple[int, str]]  # each thing that a member is called, by the member's place
    is_people: bool
    noun: str = ""

    @property
    def label(self) -> str:
        return self.labels[0]

    def is_about(self, noun: str) -> bool:
        return any(naming.same_noun(noun, label) for label in self.labels)


def classes_in(store: Store) -> Iterator[Members]:
    listed = entries("sheets")
    ontology = Ontology(store, [key_of(tokenise(word)) for word in listed["name"] + listed["full_name"]])
    schema = ontology.schema

    def called(iri: str) -> list[str]:
        return [label.text for label in ontology.labels(iri)]

    codes = defaultdict(list)
    for prop in sorted(schema.value_types()):
        if any(words(kind).found_in(name) for kind in ("code", "short_name") for name in called(prop)):
            for iri, value in ontology.text_values(prop):
                codes[iri].append(value.value)
    for cls in sorted(schema.classes):
        below = schema.subclasses(cls)
        if iris := sorted(iri for iri, types in schema.types_of.items() if types & below):
            names = [called(iri)[0] for iri in iris]
            keys = [
                (place, text)
                for place, iri in enumerate(iris)
                for text in (*called(iri), *codes[iri], v.local_name(iri))
            ]
            own_codes = [code for iri in iris for code in codes[iri]]
            yield Members(cls, called(cls), iris, names, own_codes, keys, are_personal_names(names))
