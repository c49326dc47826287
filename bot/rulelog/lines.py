"""Lessons, rules and changes to them, as lines of text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from bot.answers import View, present
from bot.answers.wording import Wording
from bot.conversation.text import Part, Text, bold, code, italic, shortened
from bot.locales import Locale
from bot.rulelog import times
from bot.rulelog.counters import counts_of
from bot.settings import Settings
from core.errors import InputError
from core.rules.printer import print_rule
from kb.knowledge import Knowledge
from kb.store import people, usage
from kb.store.database import Reader
from kb.store.outbox import TERMINAL
from kb.store.usage import Counts
from kb.teaching import Entry, Gist, LogLine, Place, Plan, place_of, rule_text

MOST_LINES = 8
MOST_CHANGES = 15


@dataclass(frozen=True)
class RuleLog:
    knowledge: Knowledge
    settings: Settings
    locale: Locale
    names: Mapping[int, str]  # of the staff
    counts: Mapping[str, Counts]

    @classmethod
    async def read(cls, db: Reader, knowledge: Knowledge, settings: Settings, locale: Locale) -> Self:
        return cls(knowledge, settings, locale, await people.names(db), await usage.by_rule(db))

    def find(self, name: str) -> Entry | None:
        """A lesson, by its number or by the name of its rule."""
        entries = self.knowledge.notebook.entries.values()
        named = (
            e for e in entries if name.lstrip("#") in (str(e.id), *(rule.name for rule in e.learnt.rules))
        )
        return next(named, None)

    def summary(self, entry: Entry) -> list[Text]:
        rows: list[Text] = [bold(self.heading(entry))]
        rows.append([f"{times.written(entry.created_at, self.settings)} · ", code(self.who(entry.author))])
        for sign, text in (("", self.cornerstone(entry)), ("→ ", self.given(entry))):
            if text:
                rows.append([sign, code(shortened(text, 200))])
        if place := self.place(entry):
            rows.append(place_line(self.locale, place))
        return [*rows, self.say("counts", **counts_of(entry, self.counts)._asdict())]

    def in_full(self, entry: Entry, history: Sequence[LogLine]) -> list[Text]:
        rows = self.summary(entry) + gist_lines(self.locale, entry.learnt.gists)
        if written := self.knowledge.notebook.written.get(entry.written or 0):
            details = {"title": written.title or "–", "expires": written.expires or "–"}
            rows += ["", written.text, self.locale.say("corrections.written", **details)]
        if entry.learnt:
            rows.append(Part(rule_text(entry), "block"))
        rows += ["", self.say("history")]
        for line in history:
            action = self.say(f"actions.{line.action}")
            rows.append(
                [f"{times.written(line.at, self.settings)} · {action} · ", code(self.who(line.author))]
            )
        return rows

    def seed_rule(self, name: str) -> list[Text]:
        rows: list[Text] = []
        for language, base in self.knowledge.rules.items():
            if (node := base.nodes.get(name)) and node.parent:
                rows += [bold(self.say("seed_rule", language=language)), Part(print_rule(node.rule), "block")]
        if not rows:
            raise InputError(self.say("unknown", name=shortened(name, 50)))
        return [*rows, self.say("counts", **self.counts.get(name, Counts())._asdict())]

    def changes(self, plan: Plan) -> list[Text]:
        if not plan:
            return [self.say("no_change")]
        rows: list[Text] = [bold(self.say("changes", action=self.say(f"actions.{plan.action}")))]
        for entry in plan.entries[:MOST_CHANGES]:
            rows.append([f"{self.heading(entry)} ", code(shortened(self.cornerstone(entry), 100))])
        if len(plan.entries) > MOST_CHANGES:
            rows.append(self.say("more", count=len(plan.entries) - MOST_CHANGES))
        for written in plan.written[:MOST_CHANGES]:
            details = {"title": written.title or "–", "expires": written.expires or "–"}
            rows += [shortened(written.text, 300), self.locale.say("corrections.written", **details)]
        for question, before, after in plan.effects:
            rows += ["", code(shortened(question, 200))]
            rows += [
                self.say(key, answer=_in_brief(present(each)))
                for key, each in (("now", before), ("then", after))
            ]
        return rows

    def heading(self, entry: Entry) -> str:
        return f"#{entry.id} · {self.kind(entry)} · {self.say(f'states.{entry.state}')}"

    def kind(self, entry: Entry) -> str:
        return self.say(f"kinds.{entry.lesson.kind}")

    def who(self, author: int) -> str:
        return (
            self.say("operator") if author == TERMINAL else f"{self.names.get(author, '')} ({author})".strip()
        )

    def place(self, entry: Entry) -> Place | None:
        return place_of(entry.learnt, self.knowledge.rules)

    def cornerstone(self, entry: Entry) -> str:
        return entry.lesson.question or entry.lesson.alias

    def given(self, entry: Entry) -> str:
        """What the expert said was right."""
        lesson = entry.lesson
        if lesson.text:  # it is not in the notebook until it has been saved
            written = self.knowledge.notebook.written.get(entry.written or 0)
            return written.text if written else lesson.text
        wording = Wording(self.knowledge.staff.ontology, self.locale.language)
        values = (
            [value.split("^^")[0].strip('<>"') for value in lesson.fact.values]
            if lesson.fact
            else lesson.answer
        )
        labels = (wording.name(v) if v in wording.ontology.schema.types_of else str(v) for v in values or ())
        return lesson.rephrase or lesson.means or lesson.rule or ", ".join(labels)

    def say(self, key: str, /, **values: object) -> str:
        return self.locale.say(f"rules.{key}", **values)


def excerpt(view: View) -> list[Text]:
    """The start of an answer, and how its question was understood."""
    shown = [*view.lines, *(f"• {option.label}" for option in view.options)]
    rows: list[Text] = [shortened(line) for line in shown[:MOST_LINES]]
    rows += ["…"] * (len(shown) > MOST_LINES)
    return [*rows, italic(view.understood)] if view.understood else rows


def gist_lines(locale: Locale, gists: Iterable[Gist]) -> list[Text]:
    return [locale.say("rules.gist", **gist._asdict()) for gist in gists]


def place_line(locale: Locale, place: Place) -> str:
    return locale.say(f"rules.place.{place.edge}", **place._asdict())


def _in_brief(view: View) -> str:
    return shortened(f"{' '.join(view.lines[:3])} {view.understood}".strip(), 300)
