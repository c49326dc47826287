"""Decides which classes and properties are staff-only. In doubt, a fact about a person is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from pyoxigraph import Literal, NamedNode, Store

from core.ontology.vocabulary import ALT_LABELS, COMMENTS, LABELS
from kb.privacy.prose import Prose
from kb.privacy.schema import Schema, reach
from kb.sources import Written
from kb.sources import vocabulary as v
from kb.sources.individuals import subjects
from kb.sources.words import phrases
from kb.sources.words.privacy import KINDS, kind_of, says, words

PUBLIC, STAFF = "public", "staff"


@dataclass(frozen=True)
class Hidden:
    """The IRIs of what only staff may see."""

    classes: frozenset[str] = frozenset()
    properties: frozenset[str] = frozenset()
    # Classes defined by a hidden property. Their members stay, but who they are cannot be asked.
    defined: frozenset[str] = frozenset()
    # Values of public properties that tell of a private person, each after its property.
    values: frozenset[tuple[str, str]] = frozenset()
    written: frozenset[Written] = frozenset()  # the written answers that do
    staff: frozenset[str] = frozenset()  # lists of staff: they are open, but an unknown column on them is not

    def __bool__(self) -> bool:
        return bool(self.classes or self.properties or self.values)


def staff_only(
    store: Store,
    overrides: Mapping[str, str] | None = None,
    *,
    written: Iterable[Written] = (),
    bundled: bool = False,
) -> Hidden:
    """What is hidden, by an admin's overrides (IRI to PUBLIC or STAFF), else annotations, else the defaults.

    Opening a class shows its members' names; each of its properties is opened by itself.
    `bundled` is for the fictional university, and only when no data is configured.
    """
    schema = Schema(store)
    annotations = [
        (quad.subject.value, quad.object.value.strip().lower() if isinstance(quad.object, Literal) else STAFF)
        for quad in store.quads_for_pattern(None, v.VISIBILITY, None)
        if isinstance(quad.subject, NamedNode)
    ]
    # Of two annotations the stricter holds, and a misspelt one hides.
    chosen = dict(sorted(annotations, key=lambda pair: pair[1] != PUBLIC)) | dict(overrides or {})
    opened = {iri for iri, visibility in chosen.items() if visibility == PUBLIC}
    closed = chosen.keys() - opened
    classes = schema.below(closed & schema.classes)
    properties, staff = closed & schema.properties, set[str]()
    if bundled:
        properties |= {iri for iri in schema.properties if v.local_name(iri) in words("birth_date")}
    else:
        defaults = _Defaults(schema)
        classes |= defaults.classes
        properties |= defaults.properties
        staff = defaults.staff
    properties |= _confined_to(schema, classes - opened)
    properties = reach(properties - opened, schema.subproperties) - opened
    defined = {kind for kind, prop in schema.defining if prop in properties}
    hidden = Hidden(frozenset(classes - opened), frozenset(properties), frozenset(defined))
    if bundled:
        return hidden
    prose = Prose(store, schema.classes - classes)
    wholly = hidden.classes - schema.above(schema.classes - hidden.classes)
    unseen = {node for iri in wholly for node in subjects(store, v.TYPE, NamedNode(iri))}
    texts = {*filter(schema.holds_text, schema.properties), *LABELS, *ALT_LABELS, *COMMENTS}
    return replace(
        hidden,
        values=frozenset(prose.in_properties(texts - properties - opened, unseen)),
        staff=frozenset(staff),
        written=frozenset(row for row in written if prose.subject_of(f"{row.question} {row.answer}")),
    )


def _confined_to(schema: Schema, classes: set[str]) -> set[str]:
    """The properties that only lead from, or only to, these classes."""
    wholly = classes - schema.above(schema.classes - classes)
    return {
        iri
        for iri in schema.properties
        if any(ends and ends <= wholly for ends in (schema.domains[iri], schema.ranges[iri]))
    }


class _Defaults:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._names = {iri: [*schema.names(iri), v.local_name(iri)] for iri in schema.properties}
        self._columns: dict[str, list[str]] = {iri: [] for iri in schema.classes}
        for iri, domains in schema.domains.items():
            for domain in domains:
                self._columns[domain].append(iri)
        kinds = {iri: set(map(kind_of, schema.names(iri))) for iri in schema.classes}
        private, staff, people, institutions, figures = (
            schema.below(iri for iri in kinds if kind in kinds[iri]) for kind in KINDS
        )
        listed = {iri for iri in schema.classes if schema.values(iri, v.PEOPLE)}
        self.staff = staff | set(filter(self._lists_staff, listed))
        self._institutions = {iri for iri in institutions - listed if not schema.values(iri, v.UNNAMED)}
        self._figures = figures
        dated = [iri for iri in schema.properties if says("identity", self._names[iri])]
        self._records = set().union(*(schema.ranges[iri] for iri in dated))  # a birth is not a person
        self._standing = self._institutions | self.staff | figures
        self.classes = private | ((people | listed) - self.staff - figures)
        secret = {iri for iri in schema.classes - figures if self._is_secret(iri, iri in listed)}
        self.classes |= secret | (schema.below(secret) - self.staff - figures)
        # Whether these names are on a hidden list must make no difference, or hiding them would tell it.
        self._strangers = {iri for iri in schema.properties if self.classes and self._names_strangers(iri)}
        while rows := self._rows_about(self.classes) - self.classes:
            self.classes |= rows
        self.properties = _confined_to(schema, self.classes) | set(
            filter(self._is_private, schema.properties)
        )
        self.classes |= self._private_details()
        self.properties |= _confined_to(schema, self.classes)

    def _headers(self, iri: str) -> list[str]:
        return [name for column in self._columns[iri] for name in self._names[column]]

    def _lists_staff(self, iri: str) -> bool:
        titles = self._schema.values(iri, v.TITLE)
        return "staff" in map(kind_of, titles) or says("staff_columns", self._headers(iri))

    def _is_secret(self, iri: str, lists_people: bool) -> bool:
        """Whether the class's name or columns show that it lists private people."""
        schema, headers = self._schema, self._headers(iri)
        if iri in self._institutions or iri in self._records:
            return False
        if says("secret_lists", schema.names(iri) + (schema.values(iri, v.TITLE) if lists_people else [])):
            return True
        if says("identifiers", headers):
            return True
        texts = [
            name for column in self._columns[iri] if schema.holds_text(column) for name in self._names[column]
        ]
        names_one = any(phrases("sheets", "name").without(name) in words("private_people") for name in texts)
        return iri not in self.staff and (names_one or says("identity", headers))

    def _rows_about(self, hidden: set[str]) -> set[str]:
        """The classes whose members point at hidden ones and do not stand on their own, as a club does."""
        schema = self._schema
        wholly = hidden - schema.above(self._standing - hidden)
        pointing = self._strangers | {iri for iri in schema.properties if schema.ranges[iri] & wholly}
        pointing = {iri for iri in pointing if not self._serves(iri)}
        return schema.below(domain for iri in pointing for domain in schema.domains[iri]) - self._standing

    def _serves(self, iri: str) -> bool:
        """Whoever teaches a student is no record about that student. The link itself stays hidden."""
        if iri.startswith(v.SHEETS):
            return says("in_charge", self._names[iri]) and not says("private_people", self._names[iri])
        return any(name in words("serving") for name in self._names[iri])

    def _names_strangers(self, iri: str) -> bool:
        return bool(self._schema.values(iri, v.PEOPLE)) and not says("staff", self._names[iri])

    def _is_private(self, iri: str) -> bool:
        names, domains = self._names[iri], self._schema.domains[iri]
        if domains and domains <= self._figures:
            return False
        if says("personal", names) or says("identity", names) or says("identifiers", names):
            return True
        if iri in self._strangers or (self._schema.holds_text(iri) and says("private_people", names)):
            return True
        about_staff = self._schema.below(domains) & self.staff
        return bool(about_staff) and (not says("work", names) or says("not_work", names))

    def _private_details(self) -> set[str]:
        """An ontology may keep a mark or an address as an individual, which only people lead to."""
        domains, ranges, people = self._schema.domains, self._schema.ranges, self.classes | self.staff
        links = {iri for iri in ranges if not iri.startswith(v.SHEETS)}
        hidden = set().union(*(ranges[iri] for iri in links & self.properties if domains[iri] & people))
        public = set().union(*(ranges[iri] for iri in links - self.properties))
        details = hidden - self._schema.below(public) - self._standing
        return {iri for iri in details if not iri.startswith(v.SHEETS)}
