"""Gives plain strings the numeric or date type that their property declares, so that they compare."""

from collections.abc import Iterator
from datetime import date, datetime, time
from decimal import Decimal

from pyoxigraph import Literal, NamedNode, Quad, QuerySolutions, Store

from core.ontology.vocabulary import OWL, RDF, RDFS, XSD
from kb.sources.data import Note
from kb.sources.values import Readings, readings, text_of
from kb.sources.vocabulary import RANGE

_WHOLE = ("integer", "int", "long", "short", "byte", "nonNegativeInteger", "positiveInteger", "unsignedInt")
_KINDS: dict[str, tuple[type, ...]] = {
    **{XSD + name: (Decimal,) for name in (*_WHOLE, "decimal", "float", "double")},
    **{XSD + name: (date, datetime) for name in ("date", "dateTime", "dateTimeStamp")},
    OWL + "real": (Decimal,),
    XSD + "time": (time,),
}
_PLAIN = f"<{XSD}string>, <{RDF}langString>, <{RDF}PlainLiteral>, <{RDFS}Literal>"
_DATATYPES = {date: "date", datetime: "dateTime", time: "time"}


def retype(store: Store, source: str) -> Iterator[Note]:
    for declared in list(store.quads_for_pattern(None, RANGE, None)):
        predicate, wanted = declared.subject, declared.object
        if not (
            isinstance(predicate, NamedNode) and isinstance(wanted, NamedNode) and wanted.value in _KINDS
        ):
            continue
        found = store.query(f"SELECT ?s ?o {{ ?s {predicate} ?o FILTER(DATATYPE(?o) IN ({_PLAIN})) }}")
        assert isinstance(found, QuerySolutions)
        facts = [(row[0], row[1], readings(row[1].value.strip())) for row in found]
        month_first = any(read and read.local is None for *_, read in facts)
        left = 0
        for subject, text, read in facts:
            if read and (typed := _typed(read, wanted.value, month_first)) is not None:
                store.remove(Quad(subject, predicate, text))
                store.add(Quad(subject, predicate, typed))
            else:
                left += 1
        if left:
            yield Note("untyped_values", source, {"property": predicate.value, "count": left})


def _typed(read: Readings, wanted: str, month_first: bool) -> Literal | None:
    values = [value for value in read[:2] if value is not None and type(value) in _KINDS[wanted]]
    if not values:
        return None
    if not isinstance(values[0], Decimal):
        value = values[-1 if month_first else 0]
        return Literal(text_of(value), datatype=NamedNode(XSD + _DATATYPES[type(value)]))
    numbers = {value for value in values if isinstance(value, Decimal)}
    if wanted.removeprefix(XSD) in _WHOLE:
        number = max(numbers, key=abs)  # 1.200 of something whole is twelve hundred
        datatype = "integer" if number == number.to_integral_value() else "decimal"
    elif len(numbers) == 1:
        number, datatype = numbers.pop(), "decimal"
    else:
        return None
    return Literal(text_of(number), datatype=NamedNode(XSD + datatype))
