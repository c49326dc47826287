"""What differs between two versions of the data, class by class."""

from collections import defaultdict
from typing import NamedTuple

from pyoxigraph import BlankNode, NamedNode, Store

from kb.datasets.outline import Term, outline
from kb.datasets.recipe import Served
from kb.facts import Facts


class Change(NamedTuple):
    name: str  # of the class
    added: list[str]  # the names of its members
    removed: list[str]
    edited: list[str]
    new_properties: list[str]
    lost_properties: list[str]


def changes(old: Facts, new: Facts, language: str) -> list[Change]:
    differing = _subjects_with_more(old.data.store, new.data.store)
    differing |= _subjects_with_more(new.data.store, old.data.store)
    kinds = [{kind.term.iri: kind for kind in outline(facts, language)} for facts in (old, new)]
    members = [_members(facts, differing) for facts in (old, new)]
    found = []
    for cls, kind in (kinds[0] | kinds[1]).items():
        before, after = (each[cls] for each in members)
        had, has = ({p.iri: p.name for p in each[cls].properties} if cls in each else None for each in kinds)
        change = Change(
            kind.term.name,
            _names(new, after - before, language),
            _names(old, before - after, language),
            _names(new, before & after, language),
            [name for iri, name in (has or {}).items() if had is not None and iri not in had],
            [name for iri, name in (had or {}).items() if has is not None and iri not in has],
        )
        if any(change[1:]):
            found.append(change)
    return found


def opened(old: Facts, new: Facts, language: str) -> list[Term]:
    """What was staff-only and would no longer be."""
    hidden = old.hidden.classes | old.hidden.properties
    terms = (term for kind in outline(new, language) for term in (kind.term, *kind.properties))
    return list(dict.fromkeys(term for term in terms if term.iri in hidden and not term.hidden))


def newly_held(old: Served, new: Served, language: str) -> list[Term]:
    """What is hidden for being new or renamed. A hidden list stands for its columns."""
    fresh = new.held - old.held
    kinds = outline(new, language) if fresh else []
    terms = (term for kind in kinds for term in ([kind.term] if kind.term.hidden else kind.properties))
    return list(dict.fromkeys(term for term in terms if term.iri in fresh))


def _subjects_with_more(store: Store, other: Store) -> set[str]:
    """Blank nodes differ at every reading, so they tell nothing."""
    return {
        quad.subject.value
        for quad in store
        if quad not in other
        and isinstance(quad.subject, NamedNode)
        and not isinstance(quad.object, BlankNode)
    }


def _members(facts: Facts, among: set[str]) -> dict[str, set[str]]:
    found, types_of = defaultdict(set), facts.staff.ontology.schema.types_of
    for iri in among:
        for cls in types_of.get(iri, ()):
            found[cls].add(iri)
    return found


def _names(facts: Facts, iris: set[str], language: str) -> list[str]:
    return sorted(facts.staff.ontology.name(iri, language) for iri in iris)
