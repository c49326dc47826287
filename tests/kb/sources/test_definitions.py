import pytest

from kb.privacy import STAFF, public_store, staff_only
from tests.support.workbooks import PREFIXES, load_text, members

BOOKS = """:emma a :Book; :by :austen; :shelf "A" . :atlas a :Book; :shelf "B" . :map :by :austen .
    :austen a :Novelist . :Novelist rdfs:subClassOf :Writer . :wrote owl:inverseOf :by ."""
BY_A_WRITER = "[ owl:onProperty :by; owl:someValuesFrom :Writer ]"
ON_A = '[ owl:onProperty :shelf; owl:hasValue "A" ]'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f":X owl:equivalentClass [ owl:intersectionOf (:Book {BY_A_WRITER}) ]", ["emma"]),
        (f":X owl:equivalentClass {BY_A_WRITER} . :odes a {BY_A_WRITER}", ["emma", "map", "odes"]),
        (f":X owl:intersectionOf (:Book {ON_A})", ["emma"]),
        (":X owl:equivalentClass [ owl:onProperty :wrote; owl:someValuesFrom :Book ]", ["austen"]),
        (":X owl:equivalentClass [ owl:unionOf (:Book :Writer) ]", ["atlas", "austen", "emma"]),
        (f":Book rdfs:subClassOf [ owl:intersectionOf (:X {ON_A}) ]", ["atlas", "emma"]),
        (f":odes a [ owl:intersectionOf (:X {ON_A}) ]", ["odes"]),
        (f":X rdfs:subClassOf {ON_A}", []),
        (":X owl:intersectionOf (:Book [ owl:onProperty :by; owl:allValuesFrom :Writer ])", []),
        (":X owl:equivalentClass _:c . _:c owl:intersectionOf (:Book _:c)", []),
    ],
)
def test_what_follows_from_a_definition(tmp_path, text, expected):
    assert members(load_text(tmp_path, "a.ttl", f"{PREFIXES} {BOOKS} {text} .").store, "X") == expected


def test_no_class_follows_from_a_staff_only_fact(tmp_path):
    text = f"{PREFIXES} {BOOKS} :X owl:equivalentClass [ owl:intersectionOf (:Book {ON_A}) ] ."
    store = load_text(tmp_path, "a.ttl", text).store
    hidden = staff_only(store, {"urn:x:shelf": STAFF})
    public = public_store(store, hidden)
    assert hidden.defined == {"urn:x:X"}
    assert (members(public, "X"), members(public, "Book")) == ([], ["atlas", "emma"])
