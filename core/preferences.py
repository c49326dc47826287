"""Taught preferences, which settle readings that are equally good without asking."""

from collections.abc import Sequence

from core.annotate.annotation import Constant
from core.meaning import Counted, Meaning, Named, Query, Ranked, Related, Things, rewrite, walk
from core.ontology.schema import Schema

RATHER = "Rather"  # of two classes of namesakes, or two properties, the first is meant
EVERY = "Every"  # a name that several members of this class share means all of them
PREFERENCES = (RATHER, EVERY)


def traits(query: Query, schema: Schema) -> set[str]:
    """The properties that a reading uses, and the classes of the things that it names."""
    found: set[str] = set()
    for node in walk(query):
        match node:
            case Named(iris):
                found.update(*(schema.types_of.get(iri, ()) for iri in iris))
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


def with_all_bearers(query: Query, preferences: Sequence[Constant], schema: Schema) -> Query:
    classes = [schema.subclasses(cls) for each in preferences if each.type == EVERY for cls in each.iris]

    def widened(node: Meaning) -> Meaning:
        if isinstance(node, Named) and len(node.iris) > 1 and not node.doubtful:
            types = [schema.types_of.get(iri, frozenset()) for iri in node.iris]
            if any(all(members & each for each in types) for members in classes):
                return Things(node.iris)
        return node

    return rewrite(query, widened) if classes else query
