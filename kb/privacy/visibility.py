"""Decides which classes and properties are staff-only. In doubt, a fact about a person is."""

from collections.abc import Mapping
from dataclasses import dataclass

from pyoxigraph import Literal, NamedNode, Store

from core.ontology.vocabulary import datatype_family
from kb.privacy.schema import Schema, reach
from kb.sources import vocabulary as v
from kb.sources.words import Phrases, phrases, tokens

PUBLIC, STAFF = "public", "staff"
_KINDS = ("private_people", "staff", "people", "institutions", "public_figures")


@dataclass(frozen=True)
class Hidden:
    """The IRIs of what only staff may see."""

    classes: frozenset[str] = frozenset()
    properties: frozenset[str] = frozenset()
    # Classes defined by a hidden property. Their members stay, but who they are cannot be asked.
    defined: frozenset[str] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.classes or self.properties)


def staff_only(store: Store, overrides: Mapping[str, str] | None = None, *, bundled: bool = False) -> Hidden:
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
    properties = closed & schema.properties
    if bundled:
        properties |= {iri for iri in schema.properties if v.local_name(iri) in _words("birth_date")}
    else:
        defaults = _Defaults(schema)
        classes |= defaults.classes
        properties |= defaults.properties
    properties |= _confined_to(schema, classes - opened)
    properties = reach(properties - opened, schema.subproperties) - opened
    defined = {kind for kind, prop in schema.defining if prop in properties}
    return Hidden(frozenset(classes - opened), frozenset(properties), frozenset(defined))


def _words(name: str) -> Phrases:
    return phrases("privacy", name)


def _says(kind: str, texts: list[str]) -> bool:
    return any(_words(kind).found_in(_words("harmless").without(text)) for text in texts)


def _kind_of(label: str) -> str | None:
    """The kind of a label's head noun: the first in Vietnamese, the last in English."""
    label = _words("harmless").without(label)
    found = [(start, end, kind) for kind in _KINDS for start, end in _words(kind).spans(label)]
    last = [span for span in found if label.isascii() and span[1] == len(tokens(label))]
    return min(last or found, key=lambda span: (span[0], -span[1]))[2] if found else None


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
        kinds = {iri: set(map(_kind_of, schema.names(iri))) for iri in schema.classes}
        private, staff, people, institutions, figures = (
            schema.below(iri for iri in kinds if kind in kinds[iri]) for kind in _KINDS
        )
        listed = {iri for iri in schema.classes if schema.values(iri, v.PEOPLE)}
        self._staff = staff | set(filter(self._lists_staff, listed))
        self._institutions = {iri for iri in institutions - listed if not schema.values(iri, v.UNNAMED)}
        self._figures = figures
        dated = [iri for iri in schema.properties if _says("identity", self._names[iri])]
        self._records = set().union(*(schema.ranges[iri] for iri in dated))  # a birth is not a person
        self._standing = self._institutions | self._staff | figures
        self.classes = private | ((people | listed) - self._staff - figures)
        secret = {iri for iri in schema.classes - figures if self._is_secret(iri, iri in listed)}
        self.classes |= secret | (schema.below(secret) - self._staff - figures)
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
        return "staff" in map(_kind_of, titles) or _says("staff_columns", self._headers(iri))

    def _is_secret(self, iri: str, lists_people: bool) -> bool:
        """Whether the class's name or columns show that it lists private people."""
        schema, headers = self._schema, self._headers(iri)
        if iri in self._institutions or iri in self._records:
            return False
        if _says("secret_lists", schema.names(iri) + (schema.values(iri, v.TITLE) if lists_people else [])):
            return True
        if _says("identifiers", headers):
            return True
        texts = [
            name for column in self._columns[iri] if self._holds_text(column) for name in self._names[column]
        ]
        names_one = any(phrases("sheets", "name").without(name) in _words("private_people") for name in texts)
        return iri not in self._staff and (names_one or _says("identity", headers))

    def _holds_text(self, iri: str) -> bool:
        families = set(map(datatype_family, self._schema.values(iri, v.RANGE)))
        return not self._schema.ranges[iri] and not families & {"number", "boolean"}

    def _rows_about(self, hidden: set[str]) -> set[str]:
        """The classes whose members point at hidden ones and do not stand on their own, as a club does."""
        schema = self._schema
        wholly = hidden - schema.above(self._standing - hidden)
        pointing = [iri for iri in schema.properties if schema.ranges[iri] & wholly and not self._serves(iri)]
        return schema.below(domain for iri in pointing for domain in schema.domains[iri]) - self._standing

    def _serves(self, iri: str) -> bool:
        """Whoever teaches a student is no record about that student. The link itself stays hidden."""
        return not iri.startswith(v.SHEETS) and any(name in _words("serving") for name in self._names[iri])

    def _is_private(self, iri: str) -> bool:
        names, domains = self._names[iri], self._schema.domains[iri]
        if domains and domains <= self._figures:
            return False
        if _says("personal", names) or _says("identity", names) or _says("identifiers", names):
            return True
        if self._holds_text(iri) and _says("private_people", names):
            return True
        about_staff = self._schema.below(domains) & self._staff
        return bool(about_staff) and (not _says("work", names) or _says("not_work", names))

    def _private_details(self) -> set[str]:
        """An ontology may keep a mark or an address as an individual, which only people lead to."""
        domains, ranges, people = self._schema.domains, self._schema.ranges, self.classes | self._staff
        hidden = set().union(*(ranges[iri] for iri in self.properties if domains[iri] & people))
        public = set().union(*(ranges[iri] for iri in ranges.keys() - self.properties))
        details = hidden - self._schema.below(public) - self._standing
        return {iri for iri in details if not iri.startswith(v.SHEETS)}
