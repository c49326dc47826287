"""The names under which the uses of rules, synonyms and written answers are counted."""

from collections.abc import Mapping
from functools import lru_cache

from core.outcome import Outcome
from core.text import key_of, tokenise
from kb.store.usage import Counts
from kb.taught.notebook import Entry, Notebook
from kb.taught.outcomes import WrittenAnswer


def counters_for(outcome: Outcome, notebook: Notebook) -> set[str]:
    if isinstance(outcome, WrittenAnswer):
        return {f"#{outcome.written.id}"}
    analysis = outcome.analysis
    if analysis is None or analysis.parse is None:
        return set()
    names = {node.rule.name for parse in analysis.parse.walk() for node in parse.node.lineage()[1:]}
    said = f" {key_of(analysis.tokens)} "
    phrases = (_phrase(each.phrase) for learnt in notebook.learnt for each in learnt.synonyms)
    return names.union(phrase for phrase in phrases if phrase in said)


def counts_of(entry: Entry, counts: Mapping[str, Counts]) -> Counts:
    """Those of the lesson's most used part."""
    names = [rule.name for rule in entry.learnt.rules] + [
        _phrase(each.phrase) for each in entry.learnt.synonyms
    ]
    return max(counts.get(name, Counts()) for name in (*names, f"#{entry.written}"))


@lru_cache(maxsize=20_000)
def _phrase(phrase: str) -> str:
    return f" {key_of(tokenise(phrase))} "  # the spaces match whole words, and no rule's name has any
