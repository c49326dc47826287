""" "Why?": the facts behind an answer, and for staff how the question was analysed."""

from collections.abc import Iterator
from itertools import islice

from bot.answers.wording import Wording
from core.answer.evidence import evidence
from core.notation import notation
from core.outcome import Analysis, Answer, Outcome
from core.tuples import represent

MOST_FACTS = 20


def explain(outcome: Outcome, staff: bool = False) -> list[str]:
    wording = Wording(outcome.engine.ontology, outcome.language)
    lines = list(_facts(outcome, wording)) if isinstance(outcome, Answer) else []
    if staff and outcome.analysis:
        lines += _analysis(outcome.analysis, wording)
    if staff and isinstance(outcome, Answer):
        lines += ["", wording.say("why.meaning"), notation(outcome.query, short=True)]
    return lines or [wording.say("why.no_facts")]


def _facts(answer: Answer, wording: Wording) -> Iterator[str]:
    found = (
        fact for result in answer.results for fact in evidence(result, wording.ontology, answer.language)
    )
    facts = list(dict.fromkeys(islice(found, 3 * MOST_FACTS)))
    yield wording.say("why.facts" if facts else "why.no_facts")
    for subject, prop, value in facts[:MOST_FACTS]:
        relation = wording.name(prop) if prop else wording.say("why.is_a")
        yield wording.say(
            "why.fact", subject=wording.value(subject), relation=relation, value=wording.value(value)
        )
    if len(facts) > MOST_FACTS:
        yield "…"


def _analysis(analysis: Analysis, wording: Wording) -> Iterator[str]:
    if analysis.parse:
        spans = [(each.start, each.end, list(each.annotations)) for each in analysis.parse.segments]
    else:
        spans = sorted((each.start, each.end, [each.type]) for each in analysis.annotations)
    yield from ("", wording.say("why.annotations"))
    yield " ".join(f"[{'/'.join(types)}: {analysis.words(start, end)}]" for start, end, types in spans)
    if analysis.parse and (representation := represent(analysis)):
        yield from ("", wording.say("why.rules"))
        for parse in analysis.parse.walk():
            words = analysis.words(parse.segments[0].start, parse.segments[-1].end)
            yield f"• {' → '.join(node.rule.name for node in parse.node.lineage())}: {words}"
        yield from ("", wording.say("why.tuples", structure=representation.structure))
        yield from (f"({', '.join(part or '?' for part in each)})" for each in representation.tuples)
