"""Small workbooks for tests, and a loaded store as plain Python."""

from collections import defaultdict

from openpyxl import Workbook
from pyoxigraph import Literal

from core.ontology.vocabulary import XSD
from kb import sources
from kb.sources import vocabulary as v
from kb.sources.individuals import select, shown
from kb.sources.sheets import weekdays

PREFIXES = "".join(f"@prefix {name}: <{iri}> . " for name, iri in {"": "urn:x:", **v.PREFIXES}.items())


def write_sheets(path, sheets, edit=None):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book.worksheets[0])
    book.save(path)
    return path


def load_sheets(folder, sheets, edit=None):
    return sources.read(write_sheets(folder / "book.xlsx", sheets, edit))


def load_text(folder, name, text):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return sources.read(folder / name)


def label(store, node):
    return shown(store, node)


def facts(store):
    """{row label: {header: values}}. A link is "→ label", and a typed value "text^type"."""
    found = defaultdict(lambda: defaultdict(list))
    for quad in store:
        if (
            quad.predicate == v.TYPE
            and quad.object.value.startswith(v.SHEETS)
            and quad.object != weekdays.CLASS
        ):
            found[label(store, quad.subject)]
        elif quad.predicate.value.startswith(v.SHEETS):
            found[label(store, quad.subject)][label(store, quad.predicate)].append(_shown(store, quad.object))
    return {
        row: {key: " | ".join(sorted(values)) for key, values in own.items()} for row, own in found.items()
    }


def _shown(store, value):
    if not isinstance(value, Literal):
        return f"→ {label(store, value)}"
    datatype = value.datatype.value.removeprefix(XSD)
    return value.value if datatype == "string" else f"{value.value}^{datatype}"


def notes(data):
    return [(note.kind, note.details.get("cell")) for note in data.notes]


def members(store, name):
    """Those of the class urn:x:NAME and of its subclasses, by the last part of their IRIs."""
    found = select(store, f"?x a/rdfs:subClassOf* <urn:x:{name}>")
    return sorted(v.local_name(node.value) for node in found)
