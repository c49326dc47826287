"""Sets -> SPARQL 1.1 graph patterns.

The most selective part of a set finds candidates, outward from its constant, and every other part only
tests them, so a query's cost follows its answer and not the size of the ontology. A test takes one step at a
time, because the store reorders the steps of a longer path and may begin at its wide end.
"""

import math
import operator
from collections.abc import Sequence
from itertools import count

from core.meaning import (
    ANYTHING,
    All,
    Anything,
    Either,
    Kind,
    Moment,
    Named,
    Not,
    Path,
    Related,
    Set,
    Step,
    Things,
    Values,
    conjuncts,
    turned,
    walk,
)
from core.ontology.schema import Rung, Schema, Types
from core.ontology.vocabulary import THING, TYPE, XSD

ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
LONG_LIST = 50  # the store searches a list one by one, and this many take as long as following a link


class Writer:
    """Writes the patterns of one query. Rankings and counts must have been replaced by their members."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._numbers = count(1)

    def find(self, meaning: Set, var: str) -> str:
        """A pattern that binds the variable to the set's members."""
        match meaning:
            case Things(iris) | Named(iris):
                return f"VALUES {var} {{ {' '.join(map(node, iris))} }}"
            case Related(path, to):
                return self._find_related(path, to, var)
            case Either(parts):
                return " UNION ".join(f"{{ {self.find(part, var)} }}" for part in parts)
            case All(parts):
                lead = self.lead(parts)
                return self.find(lead, var) + self.filters(
                    [part for part in parts if part is not lead], var, lead
                )
            case Kind() | Anything() if self._classes(meaning) is not None:
                classes = sorted(self._classes(meaning) or ())
                return (
                    " UNION ".join(f"{{ {var} <{TYPE}> <{cls}> }}" for cls in classes) or f"VALUES {var} {{}}"
                )
        return f"{var} <{TYPE}> {self._fresh()} ." + self.filters([meaning], var)

    def filters(self, parts: Sequence[Set], var: str, known: Set | None = None) -> str:
        """Tests of an already bound variable; none for a class or a link that `known` implies."""
        implied = self._types(known)

        def is_implied(part: Set) -> bool:
            if (classes := self._classes(part)) is not None:
                return implied is not None and implied <= classes
            if isinstance(part, Related) and isinstance(known, Related) and part.path == known.path:
                return isinstance(part.to, Anything) and self._classes(part.to) is None
            return False

        def written(part: Set) -> str:
            if isinstance(part, Not) and isinstance(part.part, Things) and len(part.part.iris) > LONG_LIST:
                return f" MINUS {{ {self.find(part.part, var)} }}"
            return "" if (test := self.test(part, var)) == "true" else f" FILTER({test})"

        return "".join(written(part) for each in parts for part in conjuncts(each) if not is_implied(part))

    def test(self, meaning: Set, var: str) -> str:
        match meaning:
            case Things(iris) | Named(iris):
                return f"{var} IN ({', '.join(map(node, iris))})"
            case Related(path, to) if len(path) > 1:
                return self.test(Related(path[:1], Related(path[1:], to)), var)
            case Related(path, Things((iri,)) | Named((iri,))):
                return f"EXISTS {{ {self.path(var, path, node(iri))} }}"
            case Related(path, to):
                other = self._fresh()
                known = Related(turned(path), to)
                return f"EXISTS {{ {self.path(var, path, other)}{self.filters([to], other, known)} }}"
            case All(parts):
                return "(" + " && ".join(self.test(part, var) for part in parts) + ")"
            case Either(parts):
                return "(" + " || ".join(self.test(part, var) for part in parts) + ")"
            case Not(part):
                return f"!({self.test(part, var)})"
            case Values(sign, operand):
                assert not isinstance(operand, Set)
                return _comparison(var, sign, operand)
            case Kind() | Anything() if (classes := self._classes(meaning)) is not None:
                cls, listed = self._fresh(), ", ".join(map(node, sorted(classes)))
                return f"EXISTS {{ {var} <{TYPE}> {cls} FILTER({cls} IN ({listed})) }}"
        return "true"

    def path(self, start: str, path: Path, end: str) -> str:
        return f"{start} {'/'.join(map(self._step, path))} {end} ."

    def reach(self, starts: Set, start: str, path: Path, end: str) -> str:
        """Binds the set's members and the path's ends, starting from the facts if they are fewer."""
        if (rungs := self._rungs(turned(path), starts)) is not None:
            starts = Things(tuple([rung.literal for rung in rungs]))
            return f"{self.find(starts, start)} {self.path(start, path, end)}"
        facts = self._schema.properties[path[0].property].facts
        if path[0].repeat == "*" or self.size(starts) < facts * (1 + _searching(starts)):
            return f"{self.find(starts, start)} {self.path(start, path, end)}"
        return self.path(start, path, end) + self.filters([starts], start, Related(path, ANYTHING))

    def lead(self, parts: Sequence[Set]) -> Set:
        """The part to find candidates with, so that testing them against the others is the least work."""
        if len(parts) == 1:
            return parts[0]
        searching = [_searching(part) for part in parts]
        work = [
            self.size(part) * (1 + sum(searching) - own) for part, own in zip(parts, searching, strict=True)
        ]
        return parts[work.index(min(work))]

    def size(self, meaning: Set) -> float:
        """Roughly how much work it is to find the set's members."""
        match meaning:
            case Things(iris) | Named(iris):
                return len(iris)
            case Related(path, to):
                first, size = self._schema.properties[path[-1].property], self.size(to)
                size = min(size, first.objects if path[-1].forward else first.subjects)
                if (rungs := self._rungs(path, to)) is not None:
                    size *= sum([rung.facts for rung in rungs]) / first.facts
                for step in turned(path):
                    prop = self._schema.properties[step.property]
                    size *= max(1, prop.facts / max(prop.subjects if step.forward else prop.objects, 1))
                return size
            case All(parts):
                return min(map(self.size, parts))
            case Either(parts):
                return sum(map(self.size, parts))
            case Kind() | Anything() if (classes := self._classes(meaning)) is not None:
                return sum(self._schema.sizes[cls] for cls in classes) + 0.5
        return math.inf

    def _find_related(self, path: Path, to: Set, var: str) -> str:
        if isinstance(to, Things | Named) and len(to.iris) == 1:
            return self.path(node(to.iris[0]), turned(path), var)
        return self.reach(to, self._fresh(), turned(path), var)

    def _rungs(self, path: Path, to: Set) -> list[Rung] | None:
        """The numbers at the path's end that lie within bounds, if those can be listed without a search."""
        rungs = list(self._schema.properties[path[-1].property].ladder) if path[-1].forward else []
        if not rungs:
            return None
        for bound in conjuncts(to):
            if (
                not isinstance(bound, Values)
                or not isinstance(bound.operand, int | float)
                or bound.operator not in ORDER
            ):
                return None
            within, limit = ORDER[bound.operator], bound.operand
            rungs = [rung for rung in rungs if within(rung.number, limit)]
        return rungs

    def _step(self, step: Step) -> str:
        """With the sub-properties and inverses that entail it."""
        asserted = self._schema.properties[step.property].asserted_as
        ways = [f"{'' if each.forward == step.forward else '^'}<{each.property}>" for each in asserted]
        return f"({'|'.join(ways)}){step.repeat}" if step.repeat or len(ways) > 1 else ways[0]

    def _types(self, meaning: Set | None) -> Types | None:
        """Types of which every member of the set has one; None if that is not known."""
        if not isinstance(meaning, Related):
            return None if meaning is None else self._classes(meaning)
        step = meaning.path[0]
        prop = self._schema.properties[step.property]
        if step.repeat == "*" or prop.has_strays:
            return None
        return frozenset(link[0 if step.forward else 1] for link in prop.links)

    def _classes(self, meaning: Set) -> Types | None:
        """The classes that a class or a question word limits things to; None if it does not."""
        if isinstance(meaning, Kind):
            return self._schema.subclasses(meaning.cls)
        if isinstance(meaning, Anything) and meaning.types and THING not in meaning.types:
            return meaning.types if meaning.types <= self._schema.classes else None
        return None

    def _fresh(self) -> str:
        return f"?v{next(self._numbers)}"


def node(iri: str) -> str:
    """Text values arrive already escaped, and IRIs come from the store, so neither can break out."""
    return iri if iri.startswith('"') else f"<{iri}>"


def _searching(meaning: Set) -> int:
    """The work of searching the set's lists of things for one candidate."""
    return sum(len(each.iris) // LONG_LIST for each in walk(meaning) if isinstance(each, Things | Named))


def _comparison(var: str, sign: str, operand: int | float | Moment) -> str:
    if not isinstance(operand, Moment):
        number = f'"{operand:f}"^^<{XSD}decimal>' if isinstance(operand, float) else str(operand)
        as_text = f'STR({var}) = "{operand}" || ' if sign == "=" else ""
        return f"({as_text}{var} {sign} {number})"
    # Dates and times compare as text, cut to the precision that the question has.
    offset, first, last = (
        (6, operand.first[2:], operand.last[2:]) if operand.first[0] == "-" else (1, *operand)
    )
    text = f'REPLACE(STR({var}), "^.*T", "")' if ":" in first else f"STR({var})"
    part = f"SUBSTR({text}, {offset}, {len(first)})"
    within = f'({part} >= "{first}" && {part} <= "{last}")'
    if sign in ("=", "!="):
        return within if sign == "=" else f"!{within}"
    return f'{part} {sign} "{first if sign in ("<", ">=") else last}"'
