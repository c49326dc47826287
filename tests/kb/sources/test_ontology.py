import subprocess
import sys
import zipfile

import pytest

from core.errors import InputError
from kb import sources
from kb.sources import limits, vocabulary
from tests.support.workbooks import load_sheets, load_text

RDF_XML = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="urn:x:">\n{}\n</rdf:RDF>'
OWL_XML = '<Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="urn:x:o">\n{}\n</Ontology>'
ENTITY = '<!DOCTYPE r [<!ENTITY x "urn:x:">]>'
TRIPLE = '<urn:x:sách> <urn:x:p> "Số đỏ" .'
ASSERTION = """<DataPropertyAssertion>
    <DataProperty IRI="urn:x:p"/><NamedIndividual IRI="&x;sách"/><Literal>Số đỏ</Literal>
</DataPropertyAssertion>"""
LAUGHS = (
    '<!DOCTYPE r [<!ENTITY a0 "ha">'
    + "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(9))
    + "]>"
)
PREFIXES = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in vocabulary.PREFIXES.items())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.ttl", "\ufeff" + TRIPLE),
        ("a.nt", TRIPLE),
        ("a.owl", TRIPLE),
        (
            "a.owl",
            ENTITY + RDF_XML.format('<rdf:Description rdf:about="&x;sách"><p>Số đỏ</p></rdf:Description>'),
        ),
        ("a.owl", ENTITY + OWL_XML.format(ASSERTION)),
        ("a.owx", (ENTITY + OWL_XML.format(ASSERTION)).encode("utf-16")),
        ("a.jsonld", '{"@id": "urn:x:g", "@graph": [{"@id": "urn:x:sách", "urn:x:p": "Số đỏ"}]}'),
    ],
)
def test_every_format_fills_the_default_graph(tmp_path, name, text):
    assert load_text(tmp_path, name, text).store.query(f"ASK {{ {TRIPLE} }}")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.ttl", TRIPLE + "\n<a> <b> .", "a.ttl, line 2"),
        ("a.owl", RDF_XML.format("<a></b>"), "a.owl, line 2: mismatched tag"),
        ("a.owl", RDF_XML.format('<a rdf:about="urn:a" rdf:ID="a"/>'), "a.owl, line 2"),
        ("a.owx", OWL_XML.format("<Nonsense/>"), "a.owx, line 2: not valid OWL/XML"),
        ("a.jsonld", '{\n"a" 1}', "a.jsonld, line 2"),
        ("a.jsonld", '{"@context": "context.jsonld"}', "is not fetched"),
        ("a.jsonld", "[" * 5000 + "]" * 5000, "levels of nesting"),
        ("a.owl", RDF_XML.format("<a>" * 200 + "</a>" * 200), "levels of nesting"),
        ("a.owl", LAUGHS + RDF_XML.format("<a><p>&a9;</p></a>"), "XML entity"),
        ("a.owl", '<!DOCTYPE r [<!ENTITY x SYSTEM "other.txt">]>' + RDF_XML.format(""), "is not fetched"),
        ("a.xml", "<html></html>", "neither RDF/XML nor OWL/XML"),
        ("a.ttl", "<a> <b> " + "<<( <a> <b> " * 200 + "1" + " )>>" * 200 + ".", "levels of nesting"),
        ("a.ttl", "", "empty"),
        ("a.xls", "old", "save it as"),
        ("a.xlsx", "not a zip", "not a readable .xlsx"),
        ("a.csv", "a," * 600, "500 columns"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=cause):
        load_text(tmp_path, name, text)


def test_a_zip_bomb_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_MB", 1)
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(2 * limits.MEGABYTE))
    with pytest.raises(InputError, match="1 MB unpacked"):
        sources.read(tmp_path / "a.xlsx")


def test_a_cell_far_away_is_refused_before_the_rectangle_is_allocated(tmp_path):
    with pytest.raises(InputError, match=r'sheet "A".*cells'):
        load_sheets(tmp_path, {"A": [["Tên"], ["a"]]}, lambda sheet: sheet.cell(900_000, 400, "x"))


def test_only_imports_that_are_not_among_the_files_are_named(tmp_path):
    (tmp_path / "a.ttl").write_text(PREFIXES + "<urn:a> owl:imports <urn:x:o>, <urn:absent> .")
    (tmp_path / "b.owx").write_text(OWL_XML.format("<Import>urn:gone</Import>"))
    found = [(note.source, note.details["iri"]) for note in sources.read(tmp_path).notes]
    assert found == [("a.ttl", "urn:absent"), ("b.owx", "urn:gone")]


def test_strings_take_their_declared_type(tmp_path):
    text = """<n> rdfs:range xsd:int . <d> rdfs:range xsd:date . <x> rdfs:range xsd:float .
        <a> <n> "1.200", "nhiều"; <d> "05/03/2027"@vi; <x> "3,2" ."""
    data = load_text(tmp_path, "a.ttl", PREFIXES + text)
    assert data.store.query('ASK { ?a ?n 1200, "nhiều"; ?x 3.2; ?d ?day FILTER(MONTH(?day) = 3) }')
    assert [(note.kind, note.details["count"]) for note in data.notes] == [("untyped_values", 1)]


def test_turtle_needs_no_heavy_library(tmp_path):
    (tmp_path / "a.ttl").write_text("<a> <b> <c> .")
    script = (
        "import sys, pathlib, kb.sources; kb.sources.read(pathlib.Path(sys.argv[1]));"
        "print({'rdflib', 'openpyxl', 'python_calamine', 'pyhornedowl'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True) == "set()\n"


def test_owl_xml_may_have_names_that_rdf_xml_cannot(tmp_path):
    text = ASSERTION.replace("urn:x:p", "urn:x:giá_(đ)").replace(
        'NamedIndividual IRI="&x;sách"', 'AnonymousIndividual nodeID="_:g1"'
    )
    assert load_text(tmp_path, "a.owx", OWL_XML.format(text)).store.query(
        'ASK { [] <urn:x:giá_(đ)> "Số đỏ" }'
    )


def test_a_text_counts_towards_the_limit_in_every_cell_that_shows_it(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_MB", 1)
    with pytest.raises(InputError, match="1 MB unpacked"):
        load_sheets(tmp_path, {"A": [["a" * 30_000]] * 50})
