from pyoxigraph import NamedNode

from kb.sources import vocabulary as v
from kb.sources.individuals import objects, shown, subjects
from tests.support.workbooks import PREFIXES, load_text

HISTORY = """@prefix time: <http://www.w3.org/2006/time#> .
    :fell rdfs:domain :Realm; rdfs:range :Claim . :_fell rdfs:domain :Claim; rdfs:range time:Instant .
    :next rdfs:domain :Realm; rdfs:range :Claim . :_next rdfs:domain :Claim; rdfs:range :Realm .
    :tayson :fell :claim . :claim :_fell :day; :source :page . :page a :Reference . :le :fell :misspelt .
    :day time:inDateTime [ time:year "1802"; time:month "--06"; time:day "---18";
        time:hasTRS :LunarCalendar ]; a time:Instant ."""


def test_a_statement_gives_way_to_its_value(tmp_path):
    data = load_text(tmp_path, "a.ttl", PREFIXES + HISTORY)
    store = data.store
    days = [shown(store, day) for day in objects(store, None, NamedNode("urn:x:fell"))]
    assert days == ["18/06/1802 (Lunar Calendar)"]
    unnamed = {v.local_name(kind.value) for kind in subjects(store, v.UNNAMED)}
    assert unnamed == {"Claim", "Reference", "Instant"}
    assert [(note.kind, note.details["name"]) for note in data.notes] == [("empty_statements", "fell")]
