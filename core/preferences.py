"""Taught preferences, which settle readings that are equally good without asking."""

from collections.abc import Sequence

from core.annotate.annotation import Constant
from core.meaning import Counted, Named, Query, Ranked, Related, Things, replaced, walk
from core.ontology.schema import Schema

RATHER = "Rather"  # of two classes of namesakes, or two properties, the first is meant
EVERY = "Every"  # a name that several members of this class share means all of them
PREFERENCES = (RATHER, EVERY)


def traits(query: Query, schema: Schema) -> set[str]:
    """The properties that a reading uses, and the classes of the things that it names."""
    found: set[str] = set()
    for node in walk(query):
        match node:
            case Named(iris) | Things(iris):
                types = {cls for iri in iris for cls in schema.types_of.get(iri, ())}
                found.update(schema.superclasses(types))
            case Related(path=path) | Ranked(path=path) | Counted(path=path):
                found.update(step.property for step in path)
    return found


def outdone(queries: Sequence[Query], preferences: Sequence[Constant], schema: Schema) -> set[Query]:
    """The readings that give way to another. The older preference goes first, so one always remains."""
    left = {query: traits(query, schema) for query in queries}
    for winner, loser in (each.iris for each in preferences if each.type == RATHER and len(each.iris) == 2):
        if any(winner in used and loser not in used for used in left.values()):
            left = {query: used for query, used in left.items() if loser not in used}
    return set(queries) - left.keys()


def with_all_bearers(
    queries: Sequence[Query], preferences: Sequence[Constant], schema: Schema
) -> list[Query]:
    """One name's bearers may be spread over several readings, if they are of different subclasses."""
    for members in (
        schema.subclasses(cls) for each in preferences if each.type == EVERY for cls in each.iris
    ):
        names = {
            node
            for query in queries
            for node in walk(query)
            if isinstance(node, Named)
            and not node.doubtful
            and members & schema.types_of.get(node.iris[0], set())
        }
        for name in names:
            bearers = sorted({iri for each in names if each.span == name.span for iri in each.iris})
            if len(bearers) > 1:
                queries = [replaced(query, name, Things(tuple(bearers))) for query in queries]
    return list(queries)
