"""Annotating names: alone, or together with the class word or title beside them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from core.annotate.annotation import CONCEPT, DEPENDENT, ENTITY, LIGHT, TITLE, Annotation, Sense, with_senses
from core.annotate.names import Form, Names
from core.annotate.phrasebook import Lattice
from core.ontology.schema import Schema, Types
from core.text import Phrase

UNTITLED_COST = 0.6  # for a given name with no title and no capital
COMMON_WORD_COST = 1.5  # for a name that is spelt like a word with a meaning of its own
QUALIFIED_SHARE = 0.5  # a class word makes a partial name much likelier

Span = tuple[int, int]


class EntityAnnotator:
    def __init__(self, schema: Schema, names: Names, kinds: Mapping[str, Types], head_first: bool) -> None:
        self._schema = schema
        self._names = names
        self._kinds = kinds
        self._head_first = head_first

    def annotate(self, tokens: Phrase, lattice: Lattice, others: Sequence[Annotation]) -> list[Annotation]:
        """`others` are the question's other annotations, which a name may rival or be qualified by."""
        taken = {
            (each.start, each.end)
            for each in others
            if each.value is None and each.cost < 0.5 and each.type not in DEPENDENT
        }
        inside = {at for start, end in taken if end - start > 1 for at in range(start, end)}
        light = {(each.start, each.end) for each in others if each.type == LIGHT and each.cost < 0.5}
        qualifiers = [each for each in others if each.type in (CONCEPT, TITLE)]
        senses: dict[Span, list[Sense]] = defaultdict(list)
        for start, end, (form, types), iris, cost, near in self._names.book.scan(lattice):
            span, size = (start, end), end - start
            personal = not types.isdisjoint(self._names.people)
            if near and size < 2 and (form is not Form.GIVEN_NAME or span in taken):
                continue
            text = tokens[start].text
            if form is Form.FRAGMENT and size == 1 and start in inside:
                continue
            capital = text[0].isupper() and (start > 0 or text.isupper())
            common = (span in taken or (size == 1 and start in inside)) and not capital
            if common and size == 1 and form in (Form.CODE, Form.CODE_AS_TEXT, Form.VALUE) and span in light:
                continue  # "in" is not the code IN
            doubtful = form is Form.FRAGMENT or (near and (personal or size < 3))
            sense = Sense(tuple(iris), form.value + cost, types, doubtful)
            for wider, extra in self._qualified(span, types, qualifiers):
                rivalry = COMMON_WORD_COST * (common and personal)
                senses[wider].append(
                    sense._replace(cost=extra + rivalry + form.value * QUALIFIED_SHARE + cost)
                )
            if not (common and form.value >= Form.INITIALS.value) and not (near and size < 2):
                untitled = UNTITLED_COST * (form is Form.GIVEN_NAME and size == 1) / (1 + capital)
                senses[span].append(
                    sense._replace(cost=sense.cost + untitled + COMMON_WORD_COST * (common and size == 1))
                )
        return [with_senses(ENTITY, *span, found) for span, found in senses.items()]

    def _qualified(
        self, name: Span, types: Types, qualifiers: list[Annotation]
    ) -> Iterator[tuple[Span, float]]:
        """The name with each fitting class word or title that touches it, and that word's cost."""
        for word in qualifiers:
            after = word.start == name[1] and word.type == CONCEPT and not self._head_first
            if word.end == name[0] or after:
                costs = [
                    s.cost for s in word.senses if not types.isdisjoint(self._schema.subclasses(s.iris[0]))
                ]
                kind = self._kinds.get(word.features.get("kind", "")) or self._names.people
                if costs or (not word.senses and not types.isdisjoint(kind)):
                    # "Mr" fits anyone, so it counts for less than a word for the person's own class.
                    cost = word.cost + (min(costs) if costs else UNTITLED_COST)
                    yield (min(word.start, name[0]), max(word.end, name[1])), cost
