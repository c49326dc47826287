"""A meaning as one line of text. Equal meanings give equal lines, so cases are stored and compared so."""

import re

from core.meaning import (
    Aggregate,
    All,
    Amounts,
    Anything,
    Counted,
    Definition,
    Either,
    Exists,
    Kind,
    Listing,
    Meaning,
    Moment,
    Named,
    Not,
    Parts,
    Path,
    Ranked,
    Related,
    Things,
    Values,
)


def notation(meaning: Meaning, *, short: bool = False) -> str:
    """`short` drops the namespaces, for people to read."""
    text = _written(meaning)
    return re.sub(r"<[^<>\s]*[#/]([^<>\s]+)>", r"\1", text) if short else text


def _written(meaning: Meaning) -> str:
    match meaning:
        case Things(iris) | Named(iris):
            return " | ".join(sorted(iri if iri.startswith('"') else f"<{iri}>" for iri in iris))
        case Kind(cls):
            return f"a <{cls}>"
        case Values(operator, Meaning() as operand):
            return f"{operator} ({_written(operand)})"
        case Values(operator, Moment(first, last)):
            return f"{operator} {first}" if first == last else f"{operator} {first}..{last}"
        case Values(operator, operand):
            return f"{operator} {operand}"
        case Related(path, to):
            return f"{_path(path)}({_written(to)})"
        case All(parts):
            return (
                " & ".join(sorted(_written(part) for part in parts if not isinstance(part, Anything))) or "*"
            )
        case Either(parts):
            return f"either({', '.join(sorted(map(_written, parts)))})"
        case Not(part):
            return f"not({_written(part)})"
        case Ranked(of, path, highest, counting, top, place):
            measure = f"count {_path(path)}({_written(counting)})" if counting else _path(path) or "value"
            limits = f", top {top}" * (top > 1) + f", place {place}" * (place > 1)
            return f"{'highest' if highest else 'lowest'}({_written(of)}, {measure}{limits})"
        case Counted(_, path, counting, number):
            return f"count({_path(path)}({_written(counting)}), {_written(number)})"
        case Listing(of):
            return f"list({_written(of)})"
        case Definition(of):
            return f"define({_written(of)})"
        case Aggregate(function, of):
            return f"{function}({_written(of)})"
        case Exists(sets):
            return f"exists({', '.join(map(_written, sets))})"
        case Amounts(aggregate, to):
            return f"{_written(aggregate)} {_written(to)}"
        case Parts(parts):
            return "; ".join(map(_written, parts))
    return "*"


def _path(path: Path) -> str:
    return "/".join(f"{'' if step.forward else '^'}<{step.property}>{step.repeat}" for step in path)
