"""/stats: how questions have fared, and the shape of the rule trees."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator

from bot.conversation.dialog import Dialog
from bot.conversation.events import Message
from bot.conversation.text import Text, bold, code, lines, shortened
from bot.conversation.turn import Turn
from bot.locales import Locale
from core.outcome import Question
from core.tuples import represent
from kb.knowledge import Knowledge
from kb.store import usage
from kb.store.people import Role
from kb.store.upkeep import DAY

dialog = Dialog("stats")

MOST_FAILURES = 5


@dialog.command("stats", Role.EXPERT)
async def stats(turn: Turn, message: Message) -> None:
    db, days = turn.app.db, turn.app.settings.retention_days
    if message.text.isdecimal() and len(message.text) < 6:
        days = min(days, int(message.text))
    since = time.time() - days * DAY
    total, *parts = await usage.totals(db, since)
    rows: list[Text] = [bold(turn.say("stats.questions", count=total, days=days))]
    for name, count in zip(usage.Totals._fields[1:], parts, strict=True):
        rows.append(f"{turn.say(f'stats.{name}')}: {count} ({count / max(total, 1):.0%})")
    if failures := await usage.commonest_failures(db, since, MOST_FAILURES):
        rows += ["", bold(turn.say("stats.failures"))]
        rows += [[f"{times} × ", code(shortened(text, 200))] for text, times in failures]
    if reasons := await usage.refusals_by_reason(db, since):
        names = turn.locale.entry("stats.reasons")
        rows += ["", bold(turn.say("stats.refusals"))]
        rows += [f"{times} × {names.get(reason, names['other'])}" for reason, times in reasons]
    rows += await asyncio.to_thread(list, _rules(turn.app.knowledge, turn.locale))
    turn.reply(lines(*rows))


def _rules(knowledge: Knowledge, locale: Locale) -> Iterator[Text]:
    """The paper's Tables 3 and 5. A rule's structure is that of its cornerstone."""
    taught = knowledge.notebook.by_rule
    for language, base in knowledge.rules.items():
        layers = Counter(node.layer for node in base.nodes.values() if node.parent)
        structures: Counter[str] = Counter()
        for rule in base.rules:
            case = taught[rule.name].lesson.question if rule.name in taught else rule.case
            analysis = knowledge.staff.ask(Question(case), knowledge.rules).analysis
            found = analysis and represent(analysis)
            structures[found.structure if found else "?"] += 1
        own = sum(rule.name in taught for rule in base.rules)
        yield from ("", bold(locale.say("stats.rules", language=language, count=layers.total(), taught=own)))
        yield from (locale.say("stats.layer", layer=layer, count=n) for layer, n in sorted(layers.items()))
        yield locale.say(
            "stats.structures", counts=", ".join(f"{s} {n}" for s, n in structures.most_common())
        )
