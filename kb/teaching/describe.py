"""A lesson's rule, for the people who review it."""

from dataclasses import replace
from itertools import islice

from core.annotate.annotation import ENTITY
from core.expression import terms_in
from core.outcome import Answer, Outcome
from core.rules.printer import print_conclusion, print_rule
from core.rules.syntax import quoted
from kb.knowledge import Knowledge
from kb.taught.notebook import Entry, Learnt
from kb.taught.trees import Trees
from kb.teaching.cases import reading_of
from kb.teaching.verdicts import Place

MOST_OTHER_NAMES = 8


def rule_text(entry: Entry) -> str:
    """Its rules with their cornerstone, and its synonyms. Empty if it has neither."""
    case, after = (entry.case.question, entry.case.after) if entry.case else ("", "")
    rules = [print_rule(replace(rule, case=case, after=after)) for rule in entry.learnt.rules]
    synonyms = [
        f'"{quoted(phrase).features[0][1]}" = {print_conclusion(meaning)}'
        for phrase, meaning in entry.learnt.synonyms
    ]
    return "\n".join([*rules, *synonyms])


def place_of(learnt: Learnt, trees: Trees) -> Place | None:
    """None if there is no rule, or it is not in the trees."""
    node = trees[learnt.language].nodes.get(learnt.rules[0].name) if learnt.rules else None
    if node is None or node.parent is None or node.edge is None:
        return None
    return Place(node.rule.goal, node.parent.rule.name, node.edge[0], node.edge[1].rule.name, node.layer)


def another_question(knowledge: Knowledge, trial: Trees, outcome: Outcome) -> str:
    """The question about something else, checked to be answered now and not before."""
    analysis, ontology = outcome.analysis, outcome.engine.ontology
    if analysis is None or analysis.parse is None:
        return ""
    terms = [term.annotation for term in terms_in(analysis.parse.expression)]
    for name in [each for each in terms if each.type == ENTITY and each.end and each.senses][:1]:
        sense = name.senses[0]
        others = (
            iri
            for iri, types in ontology.schema.types_of.items()
            if types == sense.types and iri not in sense.iris
        )
        before, after = (
            analysis.text[: analysis.tokens[name.start].start],
            analysis.text[analysis.tokens[name.end - 1].end :],
        )
        for iri in islice(others, MOST_OTHER_NAMES):
            question = replace(outcome.question, text=before + ontology.name(iri, outcome.language) + after)
            new = outcome.engine.ask(question, trial)
            if isinstance(new, Answer) and reading_of(new) != reading_of(
                outcome.engine.ask(question, knowledge.rules)
            ):
                return question.text
    return ""
