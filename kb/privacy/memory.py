"""What data has served before, so that a later file cannot open a hidden list or column by renaming it.

Lists are compared by their headers alone. Comparing cells would tell students what the hidden ones held.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Self

from pyoxigraph import Store

from core.ontology.vocabulary import THING
from kb.privacy.schema import Schema
from kb.privacy.visibility import PUBLIC, Hidden
from kb.sources import vocabulary as v

Layout = Mapping[str, list[str]]  # each class with its properties


def layout_of(store: Store) -> Layout:
    schema = Schema(store)
    layout: dict[str, list[str]] = {iri: [] for iri in sorted(schema.classes - schema.groupings)}
    for iri, domains in sorted(schema.domains.items()):
        for domain in domains or [THING]:
            layout.setdefault(domain, []).append(iri)
    return layout


@dataclass(frozen=True)
class Memory:
    """It is stored as JSON, hence the lists."""

    layout: Layout = field(default_factory=dict)  # of all that has served
    hidden: list[str] = field(default_factory=list)  # when it last served
    held: list[str] = field(default_factory=list)  # hidden for being new, until an admin opens it
    succeeded: list[str] = field(default_factory=list)  # classes that went, and after which others came

    def to_hold(self, layout: Layout, overrides: Mapping[str, str]) -> set[str]:
        """The classes and properties of this data that may be hidden ones under another name."""
        opened = {iri for iri, visibility in overrides.items() if visibility == PUBLIC}
        chosen = {*overrides, *self.held} - opened
        known, present = _terms(self.layout), _terms(layout)
        # The defaults see to what is still there, but not to what takes its place.
        secrets = chosen | (set(self.hidden) - opened - present)
        chosen_headers = _headers((chosen & known) - self.layout.keys())
        held = set(self.held)
        for kind, columns in layout.items():
            new = set(columns) - known
            held.update(iri for iri in new if v.local_name(iri) in chosen_headers)
            for old in self._forerunners(kind, layout, chosen):
                if old in secrets and kind not in known:
                    held.add(kind)
                if secrets.intersection([old, *self.layout[old]]):
                    harmless = _headers(set(self.layout[old]) - secrets - set(self.hidden))
                    held.update(iri for iri in new if v.local_name(iri) not in harmless)
        return (held & present) - opened

    def after(self, layout: Layout, hidden: Hidden, held: Collection[str]) -> Self:
        """Once this data has served."""
        merged = {kind: sorted({*self.layout.get(kind, ()), *columns}) for kind, columns in layout.items()}
        # On a list of staff, an unknown column starts hidden anyway.
        guarded = {iri for kind in hidden.staff for iri in layout.get(kind, ())}
        present = _terms(layout)
        now_hidden = ((hidden.classes | hidden.properties) & present) - guarded
        earlier = self.layout if layout.keys() - self.layout.keys() else self.succeeded
        return type(self)(
            {**self.layout, **merged},
            sorted((set(self.hidden) - present) | now_hidden),
            sorted({*self.held, *held}),
            sorted(set(earlier) - layout.keys()),
        )

    def _forerunners(self, kind: str, layout: Layout, chosen: set[str]) -> list[str]:
        """The earlier classes that this one may be."""
        if kind in self.layout:
            return [kind]
        alike = [old for old in self.layout if self._is_like(old, kind, layout)]
        return alike if set(alike) - layout.keys() else [*alike, *self._lost(layout, chosen)]

    def _lost(self, layout: Layout, chosen: set[str]) -> Iterator[str]:
        """Classes in which an admin hid something, and that have gone without a likeness."""
        for old in self.layout.keys() - layout.keys() - set(self.succeeded):
            if chosen.intersection([old, *self.layout[old]]) and not any(
                self._is_like(old, kind, layout) for kind in layout.keys() - self.layout.keys()
            ):
                yield old

    def _is_like(self, old: str, kind: str, layout: Layout) -> bool:
        had, has = _headers(self.layout[old]), _headers(layout[kind])
        return v.local_name(old) == v.local_name(kind) or 2 * len(had & has) > max(len(had), len(has))


def _terms(layout: Layout) -> set[str]:
    return set(layout).union(*layout.values())


def _headers(properties: Collection[str]) -> set[str]:
    return set(map(v.local_name, properties))
