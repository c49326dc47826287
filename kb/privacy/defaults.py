"""What starts staff-only, by the names of classes and properties. In doubt, a person's fact does."""

from kb.privacy.columns import Columns
from kb.privacy.schema import Schema
from kb.sources import vocabulary as v
from kb.sources.words import phrases
from kb.sources.words.privacy import KINDS, is_in_charge, kind_of, says, words


def confined_to(schema: Schema, classes: set[str]) -> set[str]:
    """The properties that only lead from, or only to, these classes."""
    wholly = classes - schema.above(schema.classes - classes)
    return {
        iri
        for iri in schema.properties
        if any(ends and ends <= wholly for ends in (schema.domains[iri], schema.ranges[iri]))
    }


class Defaults:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._columns = columns = Columns(schema)
        self._names = columns.names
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
        self._strangers = {
            iri
            for iri in schema.properties
            if columns.names_students(iri) or (self.classes and columns.names_strangers(iri))
        }
        while rows := self._rows_about(self.classes) - self.classes:
            self.classes |= rows
        self.properties = confined_to(schema, self.classes) | set(filter(self._is_private, schema.properties))
        self.classes |= self._private_details()
        self.properties |= confined_to(schema, self.classes)

    def _lists_staff(self, iri: str) -> bool:
        titles = self._schema.values(iri, v.TITLE)
        return "staff" in map(kind_of, titles) or says("staff_columns", self._columns.headers(iri))

    def _is_secret(self, iri: str, lists_people: bool) -> bool:
        """Whether the class's name or columns show that it lists private people."""
        schema, columns, headers = self._schema, self._columns.of[iri], self._columns.headers(iri)
        stands_apart = iri in self._institutions or iri in self._records
        # An ontology's class may share the property with students; a sheet's column is its own.
        codes_count = iri.startswith(v.SHEETS) or not stands_apart
        if codes_count and any(map(self._columns.holds_student_codes, columns)):
            return True
        if stands_apart:
            return False
        if says("secret_lists", schema.names(iri) + (schema.values(iri, v.TITLE) if lists_people else [])):
            return True
        texts = [name for column in columns if schema.holds_text(column) for name in self._names[column]]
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
            return is_in_charge(self._names[iri])
        return any(name in words("serving") for name in self._names[iri])

    def _is_private(self, iri: str) -> bool:
        names, domains = self._names[iri], self._schema.domains[iri]
        if domains and domains <= self._figures:
            return False
        if says("personal", names) or says("identity", names) or says("identifiers", names):
            return True
        if iri in self._strangers or (self._schema.holds_text(iri) and says("private_people", names)):
            return True
        if self._columns.tells_of_debts(iri) or self._columns.reaches(iri, self._strangers):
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
