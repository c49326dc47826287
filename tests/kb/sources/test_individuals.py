from pyoxigraph import NamedNode

from kb.privacy import staff_only
from kb.sources import vocabulary as v
from tests.support.workbooks import load_text

PREFIXES = "@prefix : <urn:x:> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"


def members(store, name):
    return sorted(str(q.subject) for q in store.quads_for_pattern(None, v.TYPE, NamedNode(f"urn:x:{name}")))


def test_a_domain_or_range_types_only_the_classless(tmp_path):
    text = """:by rdfs:domain :Book; rdfs:range :Author . :price rdfs:domain :Book, :Pen .
        :emma :by :austen . :atlas a :Map; :by "anonymous" . :thing :price 3 ."""
    store = load_text(tmp_path, "a.ttl", PREFIXES + text).store
    assert (members(store, "Book"), members(store, "Author")) == (["<urn:x:emma>"], ["<urn:x:austen>"])


def test_blank_individuals_get_the_same_iris_in_any_order(tmp_path):
    lines = [
        '[] a :Book; rdfs:label "Emma" .',
        "[] :pages 2 .",
        "[] :pages 3 .",
        ":pages rdfs:domain :Book .",
    ]
    one, other = (
        load_text(tmp_path, "a.ttl", PREFIXES + " ".join(each)).store for each in (lines, lines[::-1])
    )
    assert set(one) == set(other)
    assert members(one, "Book") == [f"<{v.BLANKS}book/{key}>" for key in ("book", "book~2", "emma")]


def test_those_who_teach_a_student_are_not_hidden_with_them(tmp_path):
    text = ":an a :Students . :tan a :Data_Science; :teaches :an . :m1 a :Result; :of :an ."
    hidden = staff_only(load_text(tmp_path, "a.ttl", PREFIXES + text).store)
    assert hidden.classes == {"urn:x:Students", "urn:x:Result"}
    assert "urn:x:teaches" in hidden.properties


def test_an_alias_property_gives_names(tmp_path):
    text = ':hasAlias a <http://www.w3.org/2002/07/owl#DatatypeProperty> . :a a :Form; :hasAlias "đơn" .'
    store = load_text(tmp_path, "a.ttl", PREFIXES + text).store
    assert [quad.object.value for quad in store.quads_for_pattern(None, v.ALT_LABEL, None)] == ["đơn"]
