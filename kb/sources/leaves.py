"""Many ontologies make each course or title a class. Where a tree has no individual, its leaves stand in."""

from collections.abc import Iterator

from pyoxigraph import BlankNode, NamedNode, Quad, Store

from core.ontology.vocabulary import RDFS
from kb.sources import vocabulary as v
from kb.sources.data import Note
from kb.sources.definitions import ON_PROPERTY, SOME, VALUE
from kb.sources.individuals import Node, is_own, names, objects, remove, select, shown, subjects
from kb.sources.words import phrases

_ROOTS = """
    ?child rdfs:subClassOf ?x FILTER(isIRI(?child) && isIRI(?x) && ?x != owl:Thing)
    FILTER NOT EXISTS { ?x rdfs:subClassOf ?above FILTER(isIRI(?above) && ?above != owl:Thing) }
"""
# Kinds of staff are no staff, and that a secret list is empty is a secret too.
_NEVER = ("people", "private_people", "staff", "secret_lists")


def make_members(store: Store, source: str) -> Iterator[Note]:
    trees = {
        root: select(store, f"{root} (^rdfs:subClassOf|owl:equivalentClass|^owl:equivalentClass)* ?x")
        for root in sorted(filter(is_own, select(store, _ROOTS)), key=str)
    }
    kept = {kind for root, tree in trees.items() if _is_real(store, root, tree) for kind in tree}
    leaves = {
        root: [kind for kind in tree if kind not in kept and _is_bare_leaf(store, kind)]
        for root, tree in trees.items()
    }
    leaves = {root: found for root, found in leaves.items() if len(found) > 1}
    members = {leaf for found in leaves.values() for leaf in found}
    for leaf in members:
        parents = list(objects(store, leaf, v.SUBCLASS))
        remove(store, leaf, v.SUBCLASS)
        for kind in (v.CLASS, NamedNode(RDFS + "Class")):
            remove(store, leaf, v.TYPE, kind)
        store.extend([quad for parent in parents for quad in _as_facts(store, leaf, parent, members)])
    for root, found in leaves.items():
        name = v.local_name(root.value) if shown(store, root) == root.value else shown(store, root)
        yield Note("leaves_as_members", source, {"name": name, "count": len(found)})


def _is_real(store: Store, root: NamedNode, tree: list[Node]) -> bool:
    """Whether the classes must stay classes."""
    return any(any(subjects(store, v.TYPE, kind)) for kind in tree) or any(
        name in phrases("privacy", kind) for name in names(store, root) for kind in _NEVER
    )


def _is_bare_leaf(store: Store, kind: Node) -> bool:
    """A class with properties or a definition of its own is meant as a class."""
    used = f"""
        {{ ?x rdfs:subClassOf|rdfs:domain|rdfs:range|owl:equivalentClass {kind} }}
        UNION {{ {kind} owl:equivalentClass|owl:intersectionOf|owl:unionOf ?x }}
    """
    return is_own(kind) and not any(objects(store, kind, v.VISIBILITY)) and not select(store, used)


def _as_facts(store: Store, leaf: NamedNode, parent: Node, members: set[Node]) -> Iterator[Quad]:
    """Being under "taught by some X" becomes being taught by X."""
    if is_own(parent):
        yield Quad(leaf, v.TYPE, parent)
    elif isinstance(parent, BlankNode):
        values = [*objects(store, parent, VALUE), *members.intersection(objects(store, parent, SOME))]
        for prop in filter(is_own, objects(store, parent, ON_PROPERTY)):
            yield from (Quad(leaf, prop, value) for value in values)
