"""Values and meanings as a person would write them."""

import re
from datetime import date, datetime, time

from bot.locales import Locale
from core.answer.values import Iri, Value
from core.meaning import (
    ANYTHING,
    Aggregate,
    All,
    Amounts,
    Anything,
    Asked,
    Counted,
    Definition,
    Either,
    Exists,
    Kind,
    Listing,
    Moment,
    Named,
    Not,
    Parts,
    Path,
    Query,
    Ranked,
    Related,
    Set,
    Step,
    Things,
    Values,
    conjuncts,
    turned,
)
from core.ontology.graph import Ontology

MOST_NAMES = 5


def without_echo(label: str, following: str) -> str:
    """ "Học vào thứ" before "Thứ Hai" is "Học vào". The label's first word always stays."""
    words, opening = label.split(), following.casefold().split()
    for kept in range(1, len(words)):
        if [word.casefold() for word in words[kept:]] == opening[: len(words) - kept]:
            return " ".join(words[:kept])
    return label


class Wording:
    def __init__(self, ontology: Ontology, language: str) -> None:
        self.ontology = ontology
        self.locale = Locale(language)

    def say(self, key: str, /, **values: object) -> str:
        return self.locale.say(f"answers.{key}", **values)

    def name(self, iri: str) -> str:
        return self.ontology.name(iri, self.locale.language)

    def value(self, value: Value) -> str:
        match value:
            case Iri():
                return self.name(value)
            case bool():
                return self.say("values.true" if value else "values.false")
            case int() if abs(value) < 10_000:  # years among them
                return str(value)
            case int() | float():
                digits = f"{value:,.3f}".rstrip("0").rstrip(".") if abs(value) >= 0.01 else str(value)
                return digits.translate(str.maketrans(",.", self.say("values.marks")))
            case datetime():
                return f"{self.value(value.time())} {self.value(value.date())}"
            case date():
                month_name = self.locale.entry("answers.values.months")[value.month - 1]
                return self.say("values.date", day=value.day, month=month_name, year=value.year)
            case time():
                return f"{value.hour}:{value.minute:02}"
        return value

    def query(self, query: Query) -> str:
        match query:
            case Listing(of):
                return self.things(of)
            case Definition(of):
                return self.say("query.definition", things=self.things(of))
            case Aggregate(function, of):
                return self.say(f"query.{function}", things=self.things(of))
            case Exists(sets):
                return self.say("set.and").join(map(self._whether, sets))
            case Amounts(aggregate, to):
                return self.say("query.whether", subject=self.query(aggregate), said=self._said(to))
            case Parts(parts):
                return "; ".join(map(self.query, parts))
        raise TypeError(query)

    def things(self, meaning: Set) -> str:
        """A noun phrase: the part that best serves as its head, then what the other parts say of it."""
        head, *rest = sorted(conjuncts(meaning), key=self._headedness)
        rest = [part for part in rest if not isinstance(part, Anything)]
        if isinstance(head, Kind | Anything) or self._headedness(head) > 4:
            noun, rest = (
                (self._noun(head), rest)
                if isinstance(head, Kind | Anything)
                else (self._noun(ANYTHING), [head, *rest])
            )
        else:
            noun = self._noun(head)
        said = self.say("set.comma").join(self._said_of(noun, part) for part in rest)
        return self.say("set.described", noun=noun, said=said) if said else noun

    def relation(self, iri: str) -> str:
        """A property's name without its "has"."""
        return re.sub(self.locale.entry("answers.labels.has"), "", self.name(iri), flags=re.IGNORECASE)

    def _whether(self, meaning: Set) -> str:
        subject, *rest = sorted(conjuncts(meaning), key=self._headedness)
        if rest and self._headedness(subject) < 3:
            said = self.say("set.comma").join(map(self._said, rest))
            return self.say("query.whether", subject=self.things(subject), said=said)
        return self.say("query.exists", things=self.things(meaning))

    def _headedness(self, part: Set) -> float:
        match part:
            case Things() | Named():
                return 0
            case Ranked():
                return 1
            case Related(path) if not path[0].forward and not self._is_verb(path[0]):
                return 2 + (part.to is ANYTHING) / 2
            case Either(parts) if all(self._headedness(conjuncts(each)[0]) < 4 for each in parts):
                return 3
            case Kind():
                return 3
            case Anything():
                return 4
        return 5

    def _noun(self, head: Set) -> str:
        match head:
            case Things(iris) | Named(iris):
                names = list(dict.fromkeys(map(self.name, iris[:MOST_NAMES])))
                return self.say("set.comma").join(names) + "…" * (len(iris) > MOST_NAMES)
            case Kind(cls):
                return self.name(cls)
            case Anything(types) if types and types <= self.ontology.schema.classes:
                schema = self.ontology.schema
                common = [cls for cls in schema.superclasses(types) if types <= schema.subclasses(cls)]
                return self.name(common[0]) if common else self.say("set.anything")
            case Either(parts):
                return self.say("set.or").join(map(self.things, parts))
            case Related(path, to):
                role = self.relation(path[0].property)
                owner = self._beyond(path, to)
                return (
                    role
                    if owner is ANYTHING
                    else self.say("set.role_of", role=role, owner=self.things(owner))
                )
            case Ranked(of):
                return self.say("set.ranked", things=self.things(of), ranking=self._ranking(head))
        return self.say("set.anything")

    def _said_of(self, noun: str, part: Set) -> str:
        """A verb that ends with the noun loses it: "thứ mà Yoga học vào", not "… học vào thứ"."""
        said = self._said(part)
        is_object = isinstance(part, Related) and not part.path[0].forward and self._is_verb(part.path[0])
        return without_echo(said, noun) if is_object else said

    def _said(self, part: Set) -> str:
        """What a set says of its members."""
        match part:
            case Related(path, to):
                return self._link(path[0], self._beyond(path, to))
            case All(parts):
                return self.say("set.and").join(self._said(p) for p in parts if not isinstance(p, Anything))
            case Either(parts):
                return self.say("set.or").join(map(self._said, parts))
            case Asked(inner):
                return self._said(inner)
            case Not(inner):
                return self.say("set.not", said=self._said(inner))
            case Values():
                return self.say("set.is_value", value=self._bound(part))
            case Counted(_, path, counting, number):
                return self.say(
                    "set.counted", things=self._counted(path, counting), number=self._bounds(number)
                )
        return self.say("set.is", things=self.things(part))

    def _link(self, step: Step, target: Set) -> str:
        relation = self.relation(step.property)
        if target is ANYTHING and step.forward:
            return relation if self._is_verb(step) else self.say("set.has", relation=relation)
        if all(isinstance(each, Values) for each in conjuncts(target)):
            return self.say("set.has_value", relation=relation, value=self._bounds(target))
        shape = ("verb" if self._is_verb(step) else "noun") + ("" if step.forward else "_reversed")
        things = self.things(target)
        if shape == "verb":
            relation = without_echo(relation, things)
        return self.say(f"set.{shape}", relation=relation, things=things)

    def _beyond(self, path: Path, to: Set) -> Set:
        """What the path's first step leads to. "Or a part of it" goes without saying."""
        rest = tuple(step for step in path[1:] if step.repeat != "*")
        return Related(rest, to) if rest else to

    def _ranking(self, ranked: Ranked) -> str:
        degree = self.say("set.highest" if ranked.highest else "set.lowest")
        if ranked.place > 1:
            degree = self.say("set.place", degree=degree, place=ranked.place)
        if ranked.counting is not None:
            text = self.say("set.by_count", degree=degree, things=self._counted(ranked.path, ranked.counting))
        elif ranked.path:
            text = self.say("set.by_value", degree=degree, relation=self.relation(ranked.path[-1].property))
        else:
            text = degree
        return self.say("set.top", ranking=text, top=ranked.top) if ranked.top > 1 else text

    def _counted(self, path: Path, counting: Set) -> str:
        steps = " / ".join(self.relation(step.property) for step in turned(path) if step.repeat != "*")
        return self.say("set.by_way_of", things=self.things(counting), relation=steps)

    def _bounds(self, values: Set) -> str:
        return self.say("set.and").join(
            self._bound(each) for each in conjuncts(values) if isinstance(each, Values)
        )

    def _bound(self, values: Values) -> str:
        operand = values.operand
        if isinstance(operand, Moment):
            text = " – ".join(dict.fromkeys(map(self._moment, operand)))
        else:
            text = self.things(operand) if isinstance(operand, Set) else self.value(operand)
        table = self.locale.entry("answers.when" if isinstance(operand, Moment) else "answers.compare")
        return str(table[values.operator]).format(value=text)

    def _moment(self, iso: str) -> str:
        if len(iso) == 10:
            return self.value(date.fromisoformat(iso))
        return "/".join(reversed(iso.lstrip("-").split("-")))

    def _is_verb(self, step: Step) -> bool:
        is_value = self.ontology.schema.properties[step.property].datatype
        return (
            not is_value
            and re.search(self.locale.entry("answers.labels.verb"), self.name(step.property).lower())
            is not None
        )
