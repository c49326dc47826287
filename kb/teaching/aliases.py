"""A phrase and its meaning: a synonym if that is one term, otherwise a rule for the phrase."""

from collections.abc import Iterator
from itertools import islice

from core.annotate.annotation import ENTITY, LIGHT, WORD, Constant
from core.annotate.segments import Segmenter
from core.choices import terms_of
from core.expression import MODIFIER, QUESTION, THINGS, VALUE
from core.mapping.mapper import Mapper
from core.outcome import Answer, Outcome
from core.rules.reader import Reader
from core.rules.rule import Rule
from core.rules.syntax import quoted
from core.rules.tree import RuleBase
from kb.taught.notebook import Gist, Learnt, Synonym
from kb.teaching.alignment import constant_of, unknown_tokens
from kb.teaching.patterns import Draft, conclusion_of

MOST_SEGMENTATIONS = 6


def alias_drafts(phrase: str, meaning: Outcome, rules: RuleBase) -> Iterator[Learnt]:
    """`meaning` is what came of asking the meaning as a question, which it need not be."""
    analysis, language = meaning.analysis, meaning.language
    if analysis is None or not analysis.tokens or unknown_tokens(analysis):
        return
    gist = Gist(phrase, analysis.text)
    if is_filler(meaning):
        yield Learnt(language, "", (Synonym(phrase, Constant(LIGHT)),), (gist,))
        return
    used = terms_of(meaning.query) if isinstance(meaning, Answer) else set(meaning.question.prefer)
    interpreter = meaning.engine.interpreter(language)
    reader = Reader(rules, Mapper(interpreter.world).judge, interpreter.annotator.constant)
    cuts = [
        each.segments
        for each in islice(Segmenter(len(analysis.tokens), analysis.annotations), MOST_SEGMENTATIONS)
    ]
    if isinstance(meaning, Answer) and analysis.parse:
        cuts.insert(0, analysis.parse.segments)
    for segments in filter(None, cuts):
        terms = [each for listed in segments[0].annotations.values() for each in listed if each.type != WORD]
        if len(segments) == 1 and terms:
            constants = [constant_of(each, used) for each in terms if each.type != ENTITY or each is terms[0]]
            yield Learnt(language, "", tuple(Synonym(phrase, each) for each in constants), (gist,))
        # "Has a mark above 3" is a modifier, though it can be read as "the marks above 3" too.
        goals = (MODIFIER, THINGS) if "have" in segments[0].marks else (VALUE, THINGS, MODIFIER, QUESTION)
        for goal in goals:
            for parse in reader.read(goal, segments)[:1]:
                rule = Rule("", goal, None, quoted(phrase), (), conclusion_of(parse.expression, used))
                yield Draft(rule, gist, (0, 0)).learnt(language)


def is_filler(meaning: Outcome) -> bool:
    analysis = meaning.analysis
    best = next(iter(Segmenter(len(analysis.tokens), analysis.annotations)), None) if analysis else None
    return best is not None and not best.segments
