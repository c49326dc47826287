"""What a column's header and its own cells say of whom it is about. No other list is looked at."""

import re
from collections.abc import Callable
from itertools import islice

from pyoxigraph import Literal, NamedNode

from kb.privacy.schema import Schema
from kb.sources import vocabulary as v
from kb.sources.individuals import objects
from kb.sources.sheets.people import is_personal_name, without_titles
from kb.sources.words import entries, phrases, tokens
from kb.sources.words.privacy import heads_an_office, is_students_own, says, words

_WORDS = entries("privacy")
_STUDENT_CODE = re.compile(_WORDS["student_code_pattern"], re.IGNORECASE)
_SAMPLE = 200  # cells


class Columns:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self.names = {iri: [*schema.names(iri), v.local_name(iri)] for iri in schema.properties}
        self.of: dict[str, list[str]] = {iri: [] for iri in schema.classes}
        for iri, domains in schema.domains.items():
            for domain in domains:
                self.of[domain].append(iri)

    def headers(self, kind: str) -> list[str]:
        return [name for column in self.of[kind] for name in self.names[column]]

    def names_strangers(self, iri: str) -> bool:
        """Whether it holds people whom nothing shows to be staff."""
        return bool(self._schema.values(iri, v.PEOPLE)) and not self._is_headed_as_staff(iri)

    def names_students(self, iri: str) -> bool:
        """Whether it holds people on a list of students' own rooms, clubs or works."""
        schema, names = self._schema, self.names[iri]
        lists = ((schema.names(kind) + schema.values(kind, v.TITLE), kind) for kind in schema.domains[iri])
        if not any(is_students_own(called, self.headers(kind)) for called, kind in lists):
            return False
        if says("staff", map(words("open_roles").without, names)):
            return False
        # A header that calls for a person makes up for a surname that we do not know.
        is_role = any(says(kind, names) for kind in ("open_roles", "in_charge"))
        return bool(schema.values(iri, v.PEOPLE)) or self._mostly(iri, lambda text: _is_a_name(text, is_role))

    def reaches(self, iri: str, people: set[str]) -> bool:
        """Whether it is the phone or e-mail of someone in one of those columns, as "SĐT trưởng phòng" is."""
        beside = people.intersection(each for kind in self._schema.domains[iri] for each in self.of[kind])
        headers = {" ".join(tokens(name)) for column in beside for name in self.names[column]}
        return bool(beside) and any(
            contact.found_in(name) and any(header in " ".join(tokens(name)) for header in headers)
            for contact in (phrases("sheets", "phone"), phrases("sheets", "email"))
            for name in self.names[iri]
        )

    def holds_student_codes(self, iri: str) -> bool:
        if says("identifiers", self.names[iri]):
            return True
        return iri.startswith(v.SHEETS) and self._mostly(iri, _STUDENT_CODE.fullmatch)

    def tells_of_debts(self, iri: str) -> bool:
        """What someone owes or was punished for, as against what the rules allow or charge."""
        schema, names = self._schema, self.names[iri]
        lone = {word for name in names for word in tokens(name)} & set(_WORDS["owing_with_marks"])
        if not (lone or says("debts", names) or says("penalties", names)):
            return False
        of_rules = says("rulebooks", (name for kind in schema.domains[iri] for name in schema.names(kind)))
        is_tariff = of_rules or says("tariffs", names)
        return not says("allowances", names) and (says("debts", names) or not is_tariff)

    def _is_headed_as_staff(self, iri: str) -> bool:
        lists = (self._schema.names(kind) for kind in self._schema.domains[iri])
        return says("staff", self.names[iri]) or any(heads_an_office(self.names[iri], each) for each in lists)

    def _mostly(self, iri: str, test: Callable[[str], object]) -> bool:
        cells = islice(objects(self._schema.store, None, NamedNode(iri)), _SAMPLE)
        found = [isinstance(cell, Literal) and bool(test(cell.value)) for cell in cells]
        return 2 * sum(found) > len(found)


def _is_a_name(cell: str, any_surname: bool) -> bool:
    """Or starts with one, as "Lê An, Vũ Hà" and "Lê An (K65)" do. A title makes it a teacher's."""
    first = re.split(r"[,;(\n]| [-–] ", cell)[0].strip()
    capitalised = 2 <= len(first.split()) <= 5 and first.istitle() and first.replace(" ", "").isalpha()
    return without_titles(first) == first and (is_personal_name(first) or (any_surname and capitalised))
