"""Annotating names: alone, or together with the class word or title beside them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, takewhile

from core.annotate.annotation import CONCEPT, DEPENDENT, ENTITY, LIGHT, TITLE, Annotation, Sense, with_senses
from core.annotate.names import Form, Names, NameTag
from core.annotate.phrasebook import Hit, Lattice
from core.language import Language
from core.ontology.schema import Schema, Types
from core.text import Phrase, key_of

UNTITLED_COST = 0.6  # for a given name with no title and no capital
COMMON_WORD_COST = 1.5  # for a name that is spelt like a word with a meaning of its own
SURE_COST = 0.5
QUALIFIED_SHARE = 0.5  # a class word makes a partial name much likelier

TEXT_VALUES = (Form.VALUE, Form.CODE, Form.CODE_AS_TEXT)

Span = tuple[int, int]


class _Surroundings:
    """The question's other annotations, as a name's rivals and qualifiers."""

    def __init__(self, others: Sequence[Annotation]) -> None:
        sure = [each for each in others if each.cost < SURE_COST]
        self.taken = {(a.start, a.end) for a in sure if a.value is None and a.type not in DEPENDENT}
        self.inside = {at for start, end in self.taken if end - start > 1 for at in range(start, end)}
        self.light = {(each.start, each.end) for each in sure if each.type == LIGHT}
        self.qualifiers = [each for each in others if each.type in (CONCEPT, TITLE)]


class EntityAnnotator:
    def __init__(self, schema: Schema, names: Names, kinds: Mapping[str, Types], language: Language) -> None:
        self._schema = schema
        self._names = names
        self._kinds = kinds
        self._head_first = language.lists["head_first"]
        self._family_names = language.label_words["family_names"]
        self._everyday = language.everyday

    def annotate(self, tokens: Phrase, lattice: Lattice, others: Sequence[Annotation]) -> list[Annotation]:
        around = _Surroundings(others)
        senses: dict[Span, list[Sense]] = defaultdict(list)
        for hit in _without_scraps(self._names.book.scan(lattice), around):
            for span, sense in self._senses(hit, tokens, around):
                senses[span].append(sense)
        return [with_senses(ENTITY, *span, found) for span, found in senses.items()]

    def _senses(
        self, hit: Hit[NameTag], tokens: Phrase, around: _Surroundings
    ) -> Iterator[tuple[Span, Sense]]:
        """What the hit may be: with each class word beside it, and alone."""
        start, end, (form, types), cost, near = hit.start, hit.end, hit.tag, hit.cost, hit.near
        span, single, text = (start, end), end - start == 1, tokens[start].text
        given_name = form is Form.GIVEN_NAME
        capital = text[0].isupper() and (start > 0 or text.isupper())
        common = not capital and (
            span in around.taken
            or (single and start in around.inside)
            or (form >= Form.PARTIAL and key_of(tokens[start:end]) in self._everyday)
        )
        if (
            (near and single and (not given_name or span in around.taken))
            or (common and single and form in TEXT_VALUES and span in around.light)  # "in" is not the code IN
            or (given_name and capital and self._follows_family_name(tokens, start))
        ):
            return
        personal = not types.isdisjoint(self._names.people)
        doubtful = form >= Form.FRAGMENT or near
        for wider, extra in self._qualified(span, types, around.qualifiers):
            extra += form * QUALIFIED_SHARE + COMMON_WORD_COST * (common and personal)
            yield wider, Sense(tuple(hit.iris), cost + extra, types, doubtful)
        if form is not Form.SCRAP and not (common and form >= Form.INITIALS) and not (near and single):
            untitled = UNTITLED_COST * (given_name and single) / (1 + capital)
            cost += form + untitled + COMMON_WORD_COST * (common and single)
            yield span, Sense(tuple(hit.iris), cost, types, doubtful)

    def _follows_family_name(self, tokens: Phrase, at: int) -> bool:
        """The end of a full name that nobody here has is not someone else's given name."""
        before = takewhile(lambda token: token.text.istitle(), reversed(tokens[:at]))
        return any(token.key in self._family_names for token in before)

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


def _without_scraps(hits: list[Hit[NameTag]], around: _Surroundings) -> list[Hit[NameTag]]:
    """A bit of one name is not meant where it is part of a longer word, or of another name typed in full."""
    full, fragment = Form.FULL, Form.FRAGMENT
    names = {(hit.start, hit.end) for hit in hits if hit.tag.form is full and not hit.cost}
    covered = {(at, at + 1) for at in around.inside}
    for start, end in names:
        covered.update(span for span in combinations(range(start, end + 1), 2) if span not in names)
    return [hit for hit in hits if hit.tag.form < fragment or (hit.start, hit.end) not in covered]
