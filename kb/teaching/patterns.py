"""Rules that read a span of the question as a span of the other one is read, from broad to narrow."""

import hashlib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import groupby

from core.annotate.annotation import CONCEPT, ENTITY, QUESTION_WORD, RELATION, WORD, Annotation, Constant
from core.annotate.segments import Segment
from core.expression import MODIFIER, THINGS, Expression, Term, calls_in, terms_in
from core.rules.printer import print_rule
from core.rules.reader import Parse
from core.rules.rule import (
    Apply,
    Choice,
    Conclusion,
    Condition,
    Goal,
    Labelled,
    Mark,
    Pattern,
    Repeat,
    Rule,
    Sequence,
    Test,
    Variable,
)
from core.rules.syntax import patterns_in, quoted
from core.text import key_of, tokenise
from kb.taught.notebook import Gist, Learnt
from kb.teaching.alignment import ASKING, CONTENT, HOW_MANY, NAMES, WHICH, Alignment, Piece, Role, constant_of

LABELS = "xyzuvwpqrstabcdefghijklmno"
MOST_SPANS = 3  # of the question, tried for each span of the other
LONGEST_QUOTE = 12  # tokens; the phrase index finds no very long phrase
_A_QUESTION_WORD = Choice(tuple(Test(kind) for kind in ASKING[:3]))
_A_QUESTION_PHRASE = Choice((Test(QUESTION_WORD), Sequence((Test(CONCEPT), Test(WHICH)))))


class Breadth(IntEnum):
    """What a shared part of the question generalises to."""

    PHRASES = 0  # any phrase of its goal
    TERMS = 1  # any one term of its type
    NAMES = 2  # only names and numbers vary
    NOTHING = 3


@dataclass(frozen=True)
class Draft:
    rule: Rule
    gist: Gist
    span: tuple[int, int]  # of the question
    noun: Rule | None = None  # for the same words where they stand for the things that they describe

    def learnt(self, language: str, parent: str | None = None) -> Learnt:
        nouns = [self.noun] if self.noun else []
        rules = [replace(self.rule, parent=parent), *nouns, *_as_a_class_word(self.noun or self.rule)]
        return Learnt(language, "\n".join(print_rule(named(rule)) for rule in rules), gists=(self.gist,))


def _as_a_class_word(rule: Rule) -> Iterator[Rule]:
    """A phrase for "students who ..." is also counted and asked about, as "students" is."""

    def asked(operator: str, things: Conclusion | None) -> Conclusion | None:
        match things:
            case Constant(kind) if kind == CONCEPT:
                return Apply(operator, (things,))
            case Apply("restrict", (head, modifier)) if inner := asked(operator, head):
                return Apply("restrict", (inner, modifier))
        return None

    parts = rule.pattern.parts if isinstance(rule.pattern, Sequence) else (rule.pattern,)
    if rule.goal == THINGS and isinstance(first := parts[0], Test) and first.type not in ASKING:
        phrase, which = (first, *filter(None, parts[1:])), Test(WHICH)
        either_side = Choice((Sequence((first, which, *phrase[1:])), Sequence((which, *phrase))))
        for operator, pattern in (("how_many", Sequence((Test(HOW_MANY), *phrase))), ("which", either_side)):
            if conclusion := asked(operator, rule.conclusion):
                yield replace(rule, pattern=pattern, conclusion=conclusion)


def named(rule: Rule) -> Rule:
    """Named after what it says, so that it keeps its name from a preview to a save to another database."""
    words = re.findall(r"[a-z][a-z0-9]*", key_of(tokenise(_quotes(rule))))[:4] or ["order"]
    digest = hashlib.sha256(print_rule(replace(rule, name="")).encode()).hexdigest()[:6]
    return replace(rule, name="-".join([*words, digest]))


def _quotes(rule: Rule) -> str:
    tests = [each for each in patterns_in(rule.pattern) if isinstance(each, Test)] if rule.pattern else []
    return " ".join(text for test in tests if test.type == WORD for _, text in test.features)


def conclusion_of(
    expression: Expression | None, used: set[str], label: Callable[[Expression], str | None] = lambda _: None
) -> Conclusion | None:
    """The expression spelt out, but for the parts that have a label."""
    if expression is None:
        return None
    if name := label(expression):
        return Variable(name)
    if isinstance(expression, Term):
        return constant_of(expression.annotation, used)
    return Apply(
        expression.operator, tuple(conclusion_of(each, used, label) for each in expression.arguments)
    )


def rule_drafts(alignment: Alignment, breadth: Breadth) -> Iterator[Draft]:
    """The smallest span first; but a word added to a whole question is taken to fit any question."""

    def size(parse: Parse) -> tuple[int, int, int]:
        span = parse.segments[0].start, parse.segments[-1].end
        return alignment.unexplained([span]), len(parse.segments), len(list(parse.walk()))

    parses = sorted(alignment.parse.walk(), key=size)
    whole = _Drafter(alignment, alignment.parse, breadth)
    if breadth is Breadth.PHRASES and whole.twins(alignment.parse.segments):
        parses.insert(0, alignment.parse)
    for parse in parses:
        for pieces in _spans(alignment, parse, breadth):
            yield from _Drafter(alignment, parse, breadth).drafts(pieces)


def _spans(alignment: Alignment, parse: Parse, breadth: Breadth) -> list[list[Piece]]:
    """The runs of pieces that hold all that the parse shares, every unknown word and nothing of the rest."""
    pieces, ranked = alignment.pieces, []
    own = {alignment.twins[each] for each in parse.segments if each in alignment.twins}
    edges = [at for at, piece in enumerate(pieces) if piece.role is not Role.LIGHT]
    if parse is alignment.parse:
        worded = [
            at for at, piece in enumerate(pieces) if alignment.question.tokens[piece.start].key[0].isalnum()
        ]
        edges = edges or worded
        return [pieces[edges[0] : edges[-1] + 1]] if edges else []
    for first in edges if breadth < Breadth.NOTHING else ():
        for last in (at for at in edges if at >= first):
            run = pieces[first : last + 1]
            start, end = run[0].start, run[-1].end
            if (
                own == {piece for piece in run if piece.role is Role.SHARED}
                and alignment.unknown.issubset(range(start, end))
                and not alignment.is_known(start, end)
            ):
                ranked.append((alignment.left_out(first, last), end - start, first, last))
    return [pieces[first : last + 1] for *_, first, last in sorted(ranked)[:MOST_SPANS]]


@dataclass(frozen=True)
class _Slot:
    label: str
    pattern: Pattern
    pieces: list[Piece]
    segments: tuple[Segment, ...]
    asks: bool


def _as_it_was(slot: _Slot) -> Condition:
    kinds = [piece.annotation.type for piece in slot.pieces if piece.annotation and piece.segment]
    if kinds in ([QUESTION_WORD], [CONCEPT, WHICH]):
        return Condition(slot.label, _A_QUESTION_PHRASE, whole=True)
    return Condition(slot.label, _A_QUESTION_WORD, wanted=slot.asks)


class _Drafter:
    def __init__(self, alignment: Alignment, parse: Parse, breadth: Breadth) -> None:
        self._alignment = alignment
        self._parse = parse
        self._breadth = breadth
        self._slots: dict[Expression, _Slot] = {}
        self._phrases = {each.expression: each for each in reversed(list(parse.walk()))}

    def twins(self, segments: tuple[Segment, ...]) -> list[Piece] | None:
        """The question's pieces for these segments, if it has them all, together and in the same order."""
        twins = [piece for each in segments if (piece := self._alignment.twins.get(each))]
        if not twins or len(twins) < len(segments):
            return None
        between = [piece for piece in self._alignment.pieces if twins[0].start <= piece.start < twins[-1].end]
        return between if [piece for piece in between if piece.role is not Role.LIGHT] == twins else None

    def drafts(self, pieces: list[Piece]) -> Iterator[Draft]:
        conclusion = conclusion_of(self._parse.expression, self._alignment.used, self._label)
        if any(slot.pieces == pieces for slot in self._slots.values()):
            return  # it would say nothing new
        draft = self._draft(pieces, conclusion)
        if draft.rule.goal != MODIFIER:
            yield draft
            return
        subject = self._subject() if _quotes(draft.rule) else None
        if subject and self._alignment.is_noun(*draft.span):
            noun = replace(draft.rule, goal=THINGS, conclusion=Apply("restrict", (subject, conclusion)))
            draft = replace(draft, noun=noun)
            yield draft
        yield replace(draft, noun=None)
        if subject:  # "who" was rephrased as "which student", so the wording says that too
            of_that_class = Apply("both", (Apply("is", (subject,)), conclusion))
            yield replace(draft, rule=replace(draft.rule, conclusion=of_that_class))

    def _subject(self) -> Conclusion | None:
        """The class of what the other question says this modifier of."""
        for call in calls_in(self._alignment.parse.expression):
            if call.operator in ("restrict", "holds") and call.arguments[1] is self._parse.expression:
                head = next(iter(terms_in(call.arguments[0])), None)
                if head and head.type == CONCEPT:
                    return conclusion_of(head, self._alignment.used)
                return Constant(CONCEPT) if head and head.type == QUESTION_WORD else None
        return None

    def _draft(self, pieces: list[Piece], conclusion: Conclusion | None) -> Draft:
        parts = list(self._parts(pieces))
        conditions = []
        if not any(isinstance(part, Test) and part.type == WORD for part, _ in parts):
            # Nothing but their order tells these phrases apart, so each must stay what it was.
            goals = [slot for slot in self._slots.values() if slot.pattern == Goal(THINGS)]
            conditions = [_as_it_was(slot) for slot in goals]
        pattern = Sequence(tuple(part for part, _ in parts)) if len(parts) > 1 else parts[0][0]
        rule = Rule("", self._parse.node.rule.goal, None, pattern, tuple(conditions), conclusion)
        gist = Gist(" ".join(words for _, words in parts), self._meaning())
        return Draft(rule, gist, (pieces[0].start, pieces[-1].end))

    def _label(self, expression: Expression) -> str | None:
        if expression not in self._slots and len(self._slots) < len(LABELS):
            for pattern, segments in self._ways_to_vary(expression):
                if pieces := self.twins(segments):
                    label = LABELS[len(self._slots)]
                    self._slots[expression] = _Slot(label, pattern, pieces, segments, expression.asks)
                    break
        return self._slots[expression].label if expression in self._slots else None

    def _ways_to_vary(self, expression: Expression) -> Iterator[tuple[Pattern, tuple[Segment, ...]]]:
        if self._breadth is Breadth.PHRASES and (phrase := self._phrases.get(expression)):
            goal = phrase.node.rule.goal
            wraps_another = any(part.segments == phrase.segments for part in phrase.parts)
            # Almost any words are a modifier, so only a quoted word can tell such a rule where it applies.
            anchored = any(piece.role is Role.WORD for piece in self._alignment.pieces)
            if goal != MODIFIER or (anchored and not wraps_another):
                yield Goal(goal), phrase.segments
        if isinstance(expression, Term) and self._breadth <= (
            Breadth.NAMES if expression.type in NAMES else Breadth.TERMS
        ):
            term, test = expression.annotation, Test(expression.type)
            segments = tuple(each for each in self._parse.segments if term.start <= each.start < term.end)
            yield Repeat(test, "+") if term.type == RELATION or len(segments) > 1 else test, segments

    def _parts(self, pieces: list[Piece]) -> Iterator[tuple[Pattern, str]]:
        """The pattern's parts, each with the words that stand for it in the gist."""
        question = self._alignment.question
        slots = {piece: slot.label for slot in self._slots.values() for piece in slot.pieces}
        patterns = {slot.label: slot.pattern for slot in self._slots.values()}
        goals = {piece for piece, label in slots.items() if isinstance(patterns[label], Goal)}
        for place, group in groupby(pieces, lambda piece: slots.get(piece) or self._tested(piece)):
            run = list(group)
            if isinstance(place, str):
                if isinstance(patterns[place], Goal) and (light := self._divider(pieces, run[0], goals)):
                    yield Mark(light.features["mark"]), question.words(light.start, light.end).lower()
                yield Labelled(patterns[place], place), place.upper()
            elif place and place.annotation:
                test = Test(place.annotation.type, tuple(place.annotation.features.items()))
                yield test, question.words(place.start, place.end).lower()
            else:
                kept = [
                    piece
                    for piece in run
                    if question.tokens[piece.start].key[0].isalnum()
                    and (piece.role is not Role.LIGHT or self._breadth >= Breadth.NAMES)
                ]
                for start in range(kept[0].start, kept[-1].end, LONGEST_QUOTE) if kept else ():
                    words = question.words(start, min(start + LONGEST_QUOTE, kept[-1].end))
                    yield quoted(words), words.lower()

    def _divider(self, pieces: list[Piece], first: Piece, goals: set[Piece]) -> Annotation | None:
        """The light word that alone shows where the phrase before ends, and the one from `first` begins."""
        before, light = [None, None, *pieces[: pieces.index(first)]][-2:]
        if before in goals and light and light.role is Role.LIGHT and self._breadth is Breadth.PHRASES:
            return light.annotation if light.annotation and "mark" in light.annotation.features else None
        return None

    def _tested(self, piece: Piece) -> Piece | None:
        """The piece, if any word of its type will do. A word that nothing explains is quoted."""
        by_type = piece.role is Role.ASKING or (
            piece.role is Role.SHARED and piece.annotation and piece.annotation.type not in CONTENT
        )
        return piece if by_type and self._breadth <= Breadth.TERMS else None

    def _meaning(self) -> str:
        wording, segments, target = self._alignment.wording, self._parse.segments, self._alignment.target
        if wording.text == self._alignment.question.text:  # its words would explain nothing
            named = {
                i
                for term in self._alignment.terms
                if term.type != ENTITY
                for i in constant_of(term, self._alignment.used).iris
            }
            names = [target.engine.ontology.name(iri, target.language) for iri in sorted(named)]
            return ", ".join([*names, *(slot.label.upper() for slot in self._slots.values())])
        words, at = [], segments[0].start
        for slot in sorted(self._slots.values(), key=lambda each: each.segments[0].start):
            words += [wording.words(at, slot.segments[0].start), slot.label.upper()]
            at = slot.segments[-1].end
        return " ".join(filter(None, [*words, wording.words(at, segments[-1].end)]))
