"""Running a query. Rankings and counts are settled first, innermost first, each by a query of its own."""

import operator
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from pyoxigraph import Literal, NamedNode

from core.answer.sparql import ORDER, Writer
from core.answer.values import Iri, Value, sort_key, value_of
from core.meaning import (
    ANYTHING,
    Aggregate,
    All,
    Amounts,
    Anything,
    Counted,
    Definition,
    Either,
    Exists,
    Listing,
    Moment,
    Named,
    Not,
    Path,
    Query,
    Ranked,
    Related,
    Set,
    Things,
    Values,
    all_of,
    conjuncts,
    turned,
)
from core.ontology.graph import Ontology

_COMPARE = {"=": lambda a, b: abs(a - b) < 0.005, "!=": operator.ne, **ORDER}
TEST_WORK = 3  # testing that a thing is in a set takes about as long as finding this many members


class Row(Struct, frozen=True, gc=False):
    value: Value
    owner: Iri | None = None  # whose value it is
    measure: Value | None = None  # what ranked it


@dataclass(frozen=True)
class Result:
    query: Query
    rows: list[Row]
    basis: list[Row]  # what a total or a "yes" rests on
    left_out: Sequence[Row] = ()  # texts among the numbers that were ranked or added up


class Evaluator:
    def __init__(self, ontology: Ontology, language: str) -> None:
        self._ontology = ontology
        self._language = language
        self._writer = Writer(ontology.schema)
        self.queries: list[str] = []
        self._unranked: list[Row] = []

    def run(self, query: Query) -> Result:
        self._unranked = []
        match query:
            case Listing(of) | Definition(of):
                return Result(query, self.rows(of), [], self._unranked)
            case Aggregate("count", of):
                return Result(query, [Row(self._count(of))], [])
            case Aggregate(function, of):
                basis = self.rows(of)
                total = _aggregate(function, basis)
                return Result(query, [] if total is None else [Row(total)], basis, _strays(basis))
            case Exists(sets):
                found = [self.rows(each) for each in sets]
                return Result(query, [Row(all(found))], [row for rows in found for row in rows])
            case Amounts(aggregate, to):
                amount = self.run(aggregate).rows
                return Result(query, [Row(_is_among(row.value, to)) for row in amount], amount)
        raise TypeError(f"not a single query: {query}")

    def members(self, meaning: Set) -> list[str]:
        """Thousands of namesakes are kept out of the query when their description finds fewer."""
        first, *rest = conjuncts(meaning)
        if isinstance(first, Named) and rest and self._writer.size(all_of(*rest)) < len(first.iris):
            return sorted(set(self.members(all_of(*rest))).intersection(first.iris))
        return sorted({row.value for row in self.rows(meaning) if isinstance(row.value, Iri)})

    def rows(self, meaning: Set) -> list[Row]:
        parts = conjuncts(meaning)
        said = [part for part in parts if not isinstance(part, Anything)]
        if len(said) == 1 and isinstance(said[0], Ranked):
            return self._ranked(said[0])
        parts = conjuncts(self._settled(meaning))
        link = self._owner_link(parts)
        if link is None:
            if isinstance(parts[0], Things) and len(parts) == 1 and '"' not in "".join(parts[0].iris):
                return [Row(Iri(iri)) for iri in parts[0].iris]
            found = self._select("?x", self._writer.find(all_of(*parts), "?x"))
        else:
            owners = Related(link.path[1:], link.to) if link.path[1:] else link.to
            bound = self._writer.find(owners, "?owner") if owners is not ANYTHING else ""
            rest = [part for part in parts if part is not link]
            pattern = f"{bound} {self._writer.path('?owner', turned(link.path[:1]), '?x')}"
            found = self._select("?x ?owner", pattern + self._writer.filters(rest, "?x", link))
        return [
            Row(value_of(row[0]), Iri(row[1].value) if link else None) for row in self._in_language(found)
        ]

    def _count(self, meaning: Set) -> int:
        settled = self._settled(meaning)
        if self._owner_link(conjuncts(settled)):  # values, whose translations count once
            return len({row.value for row in self.rows(settled)})
        return int(self._select("(COUNT(DISTINCT ?x) AS ?n)", self._writer.find(settled, "?x"))[0][0].value)

    def _owner_link(self, parts: tuple[Set, ...]) -> Related | None:
        """The link to whatever the set's members are values of, where that is worth keeping."""
        links = [part for part in parts if isinstance(part, Related) and not part.path[0].forward]
        for link in sorted(links, key=self._writer.size):
            if self._ontology.schema.properties[link.path[0].property].datatype:
                return link
        lead = self._writer.lead(parts)
        return lead if isinstance(lead, Related) and lead in links and not lead.path[0].repeat else None

    def _in_language(self, found: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
        """Where a text is there in the reader's language, leave out its translations."""
        translated = {
            row[1:] for row in found if type(row[0]) is Literal and row[0].language == self._language
        }
        if not translated:
            return found
        return [
            row
            for row in found
            if row[1:] not in translated or getattr(row[0], "language", None) in (None, self._language)
        ]

    def _settled(self, meaning: Set, among: Set = ANYTHING) -> Set:
        """With rankings, counts and comparisons between things replaced by what they come to."""
        match meaning:
            case Ranked() if meaning.path:
                return Things(tuple(self.members(meaning)))
            case Ranked():
                bounds = [Values("=", _scalar(row.value)) for row in self._ranked(meaning)]
                return all_of(self._settled(meaning.of), Either(tuple(bounds)) if bounds else Things(()))
            case Counted(of, path, counting, number):
                counts = self._counts(all_of(among, of), path, counting)
                allowed = {count for count in {row.measure for row in counts} if _is_among(count, number)}
                return Things(tuple([str(row.value) for row in counts if row.measure in allowed]))
            case Values(sign, Set() as operand):
                values = sorted((row.value for row in self.rows(operand)), key=sort_key)
                return Values(sign, _scalar(values[-1 if ">" in sign else 0])) if values else Things(())
            case All(parts):
                plain = all_of(
                    among, *(part for part in parts if not isinstance(part, Counted | Not | Either))
                )
                if Counted in map(type, parts):  # only members of the plain parts are counted for
                    parts = tuple(part for part in parts if part not in conjuncts(plain))
                each = [self._settled(p, plain if p not in conjuncts(plain) else ANYTHING) for p in parts]
                return _with_one_list(all_of(*each))
            case Either(parts):
                return Either(tuple(self._settled(part, among) for part in parts))
            case Not(part):
                return Not(self._settled(part, among))
            case Related(_, to):
                settled = self._settled(to)
                if _describes_named_things(settled):  # checked once, not again for all that leads to them
                    settled = Things(tuple(self.members(settled)))
                return meaning if settled is to else replace(meaning, to=settled)
        return meaning

    def _ranked(self, ranked: Ranked) -> list[Row]:
        if ranked.counting is not None:
            counts = self._counts(ranked.of, ranked.path, ranked.counting)
            return _leaders([row for row in counts if row.measure or not ranked.highest], ranked)
        if not ranked.path:
            self._unranked += _strays(rows := self.rows(ranked.of))
            return _leaders([replace(row, measure=row.value) for row in rows], ranked)
        # Many things share few values, so the values are ranked, and only the winners' holders are read.
        holders, measure_of = defaultdict(list), cache(value_of)
        for thing, value in self._contenders(ranked):
            holders[measure_of(value)].append(thing)
        measures = [Row(measure, measure=measure) for measure in holders]
        self._unranked += [
            Row(row.value, Iri(x.value)) for row in _strays(measures) for x in holders[row.value]
        ]
        winners = _leaders(measures, ranked)
        rows = [Row(value_of(x), measure=row.measure) for row in winners for x in holders[row.value]]
        return _leaders(rows, replace(ranked, place=1))

    def _contenders(self, ranked: Ranked) -> list[tuple[Any, ...]]:
        """Things with their values: all of the field, unless enough of it is found among the best values."""
        writer, path, field = self._writer, ranked.path, self._settled(ranked.of)
        ladder = self._ontology.schema.properties[path[-1].property].ladder if path[-1].forward else ()
        wanted = max(ranked.top, ranked.place)
        for depth in (depth for depth in (wanted, 8 * wanted) if depth < len(ladder)):
            best = (
                Values(">=", ladder[-depth].number)
                if ranked.highest
                else Values("<=", ladder[depth - 1].number)
            )
            holders = Related(path, best)
            if writer.size(holders) * TEST_WORK > writer.size(field):
                break
            pattern = writer.reach(best, "?value", turned(path), "?x") + writer.filters(
                [field], "?x", holders
            )
            found = self._select("?x ?value", pattern)
            if len({value_of(value) for _, value in found}) >= wanted:
                return found
        return self._select("?x ?value", writer.reach(field, "?x", path, "?value"))

    def _counts(self, of: Set, path: Path, counting: Set) -> list[Row]:
        writer = self._writer
        reached = writer.path("?x", path, "?y") + writer.filters(
            [self._settled(counting)], "?y", Related(turned(path), of)
        )
        pattern = f"{writer.find(self._settled(of), '?x')} OPTIONAL {{ {reached} }}"
        found = self._select("?x (COUNT(DISTINCT ?y) AS ?n)", pattern, " GROUP BY ?x")
        return [Row(Iri(x.value), measure=int(n.value)) for x, n in found if type(x) is NamedNode]

    def _select(self, variables: str, pattern: str, tail: str = "") -> list[tuple[Any, ...]]:
        self.queries.append(f"SELECT DISTINCT {variables} WHERE {{ {pattern.strip()} }}{tail}")
        return self._ontology.select(self.queries[-1])


def _describes_named_things(meaning: Set) -> bool:
    parts = conjuncts(meaning)
    named = any(isinstance(part, Things | Named) and '"' not in "".join(part.iris) for part in parts)
    return named and any(isinstance(part, Related | Not | Either) for part in parts)


def _with_one_list(meaning: Set) -> Set:
    """Two lists of things are intersected here, as the store would compare every pair."""
    lists = [set(part.iris) for part in conjuncts(meaning) if isinstance(part, Things)]
    if len(lists) < 2:
        return meaning
    others = (part for part in conjuncts(meaning) if not isinstance(part, Things))
    return all_of(Things(tuple(sorted(set.intersection(*lists)))), *others)


def _leaders(rows: list[Row], ranked: Ranked) -> list[Row]:
    keyed = [(sort_key(row.measure), row) for row in rows if row.measure is not None]
    keyed = [pair for pair in keyed if pair[0][0] == 0] or keyed  # stray text does not outrank numbers
    keyed.sort(key=lambda pair: str(pair[1].value))  # ties, in an order that does not depend on the store's
    keyed.sort(key=lambda pair: pair[0], reverse=ranked.highest)
    keys = [key for key, _ in keyed]
    if ranked.place > 1:
        winning = set(list(dict.fromkeys(keys))[ranked.place - 1 : ranked.place])
    else:
        winning = set(keys[: ranked.top])
    return [row for key, row in keyed if key in winning]


def _strays(rows: list[Row]) -> list[Row]:
    texts = [row for row in rows if type(row.value) is str]
    return texts if len(texts) < len(rows) else []


def _aggregate(function: str, rows: list[Row]) -> int | float | None:
    numbers = [row.value for row in rows if isinstance(row.value, int | float)]
    if not numbers:
        return None
    total = round(sum(numbers) / (len(numbers) if function == "average" else 1), 6)
    return int(total) if total == int(total) else total


def _is_among(number: Value | None, values: Set) -> bool:
    bounds = [part for part in conjuncts(values) if isinstance(part, Values)]
    return all(_COMPARE[bound.operator](number, bound.operand) for bound in bounds)


def _scalar(value: Value) -> int | float | Moment:
    if isinstance(value, int | float):
        return value
    text = sort_key(value)[1]
    text = "".join(char for char in text if char.isdigit() or char in "-:T")
    text = text[:5] if text[2:3] == ":" else text[:10]
    return Moment(text or "0", text or "0")
