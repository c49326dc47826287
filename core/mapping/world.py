"""What mapping knows of one ontology in one language, and of the conversation so far."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from core.mapping.fit import NO_HEAD, Fit, Head
from core.mapping.paths import Paths
from core.meaning import Kind, Named, Query, Set
from core.ontology.schema import Schema, Types


@dataclass(frozen=True)
class Context:
    """The last question and its answer, for a follow-up to build on."""

    query: Query
    things: tuple[str, ...]  # in the answer, in the order shown


@dataclass(frozen=True, eq=False)
class World:
    schema: Schema
    paths: Paths
    kinds: Mapping[str, Types]  # what each kind of question word, number or date can stand for
    people: Types
    members: Callable[[Set], list[str]]  # runs a query

    @cached_property
    def no_head(self) -> Head:
        return Head(self.schema.all_types | {NO_HEAD})

    @cached_property
    def ordered(self) -> Types:
        return self.schema.value_types("number", "date", "time")

    @cached_property
    def numbers(self) -> Types:
        return self.schema.value_types("number")

    @cached_property
    def years(self) -> Types:
        return frozenset(iri for iri in self.numbers if self.schema.properties[iri].may_be_years)

    @cached_property
    def booleans(self) -> Types:
        return self.schema.value_types("boolean")

    @cached_property
    def texts(self) -> Types:
        return self.schema.value_types("text")

    @cached_property
    def subjects(self) -> Types:
        """The types that have facts of their own."""
        return frozenset(subject for prop in self.schema.properties.values() for subject, _ in prop.links)

    def is_whole(self, fit: Fit) -> bool:
        return isinstance(fit.meaning, Kind | Named) and fit.types <= self._wholes

    @cached_property
    def _wholes(self) -> Types:
        """The class whose one member contains the rest, so that "in the university" excludes nothing."""
        schema = self.schema
        contains = [prop.links for prop in schema.properties.values() if prop.transitive]
        tops = {target for links in contains for _, target in links if schema.sizes[target] == 1}
        return frozenset(tops) if len(tops) == 1 else frozenset()
