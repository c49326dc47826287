import pytest

from tests.support.workbooks import PREFIXES, load_text, members

TREE = """:Degree rdfs:subClassOf :ROOT . :Law rdfs:subClassOf :Degree .
    :Art rdfs:subClassOf :ROOT, [ owl:onProperty :after; owl:someValuesFrom :Law ] ."""


def load(folder, root, more=""):
    return load_text(folder, "a.ttl", PREFIXES + TREE.replace("ROOT", root) + more)


def test_leaves_stand_in_where_a_tree_has_no_individual(tmp_path):
    data = load(tmp_path, "Course")
    assert (members(data.store, "Course"), members(data.store, "Degree")) == (["Art", "Law"], ["Law"])
    assert data.store.query("ASK { <urn:x:Art> <urn:x:after> <urn:x:Law> }")
    assert [(note.kind, note.details) for note in data.notes] == [
        ("leaves_as_members", {"name": "Course", "count": 2})
    ]


@pytest.mark.parametrize(
    ("root", "more", "expected"),
    [("Course", ":l1 a :Law .", ["l1"]), ("Staff", "", []), ("Course", ":fee rdfs:domain :Law .", [])],
)
def test_classes_that_are_meant_as_classes_stay(tmp_path, root, more, expected):
    data = load(tmp_path, root, more)
    assert (members(data.store, root), data.notes) == (expected, [])
