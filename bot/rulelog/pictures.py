"""Which part of which tree to draw, and its captions."""

from bot.rulelog.lines import RuleLog
from core.errors import InputError
from kb.teaching.picture import Box, Legend, draw, pages_of


def tree_pages(log: RuleLog, subject: str) -> list[list[Box]]:
    """`subject` is a lesson's number, a rule's name, a language, or nothing for the office's language."""
    trees = log.knowledge.rules
    taught = {name: entry.lesson.question for name, entry in log.knowledge.notebook.by_rule.items()}
    if not subject or subject in trees:
        return pages_of(trees[subject or log.settings.language], taught)
    entry = log.find(subject)
    if entry and not (entry.learnt.rules and entry.learnt.rules[-1].name in taught):
        raise InputError(log.say("not_in_tree", id=entry.id))
    name = entry.learnt.rules[-1].name if entry else subject
    for language in (log.settings.language, *trees):
        if name in trees[language].nodes:
            return pages_of(trees[language], taught, name)
    raise InputError(log.say("unknown", name=subject[:50]))


def tree_picture(log: RuleLog, pages: list[list[Box]], number: int) -> bytes:
    title = log.say("picture.title", goal=pages[number][0].node.rule.goal, page=number + 1, pages=len(pages))
    return draw(pages[number], Legend(title, *(log.say(f"picture.{key}") for key in Legend._fields[1:])))
