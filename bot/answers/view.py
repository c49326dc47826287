"""What the asker reads, for each kind of outcome."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, time
from typing import Literal, NamedTuple

from bot.answers.cards import card, distinct_labels, numbered_if_equal
from bot.answers.deadlines import asked_property, marked
from bot.answers.wording import MOST_NAMES, Wording
from core.answer.evaluate import Result, Row
from core.answer.values import Iri, Value
from core.choices import terms_of
from core.meaning import Aggregate, Amounts, Definition, Exists, Listing, Related, conjuncts
from core.outcome import LONGEST_QUESTION, Answer, Choice, Outcome, Refusal
from kb.taught.outcomes import Declined, Recalled, WrittenAnswer

LONGEST_OPENING = 90  # characters of a written answer that stand for it where it has no title

Json = str | int | float | bool


class OptionView(NamedTuple):
    label: str
    iris: tuple[str, ...]


@dataclass(frozen=True)
class View:
    status: Literal["answer", "ask", "decline"]
    language: str
    lines: list[str]
    understood: str = ""
    options: list[OptionView] = field(default_factory=list)
    values: list[Json] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)  # of the values, in step

    @property
    def text(self) -> str:
        return "\n".join([*self.lines, "", self.understood] if self.understood else self.lines)


def present(outcome: Outcome) -> View:
    wording = Wording(outcome.engine.ontology, outcome.language)
    if isinstance(outcome, Answer):
        return _answer(outcome, wording)
    if isinstance(outcome, Choice):
        return _choice(outcome, wording)
    if isinstance(outcome, WrittenAnswer):
        text = outcome.written.text
        dated = wording.locale.say("taught.written", date=wording.value(outcome.written.date))
        return View("answer", outcome.language, text.split("\n"), dated, values=[text], labels=[text])
    if isinstance(outcome, Recalled):
        return _recalled(outcome, wording)
    if isinstance(outcome, Declined):
        return View("decline", outcome.language, [wording.locale.say("taught.declined")])
    assert isinstance(outcome, Refusal)
    words = ", ".join(wording.say("quoted", words=each) for each in outcome.words)
    line = wording.say(f"refusal.{outcome.reason}", words=words, limit=wording.value(LONGEST_QUESTION))
    return View("decline", outcome.language, [line])


def _answer(answer: Answer, wording: Wording) -> View:
    # The type is in the key because Python takes True for 1.
    values = {(type(row.value), row.value): row.value for result in answer.results for row in result.rows}
    labels = {key: wording.value(value) for key, value in values.items()}
    lines: list[str] = []
    for result in answer.results:
        body = _body(result, wording, labels, answer.question.today)
        if len(answer.results) > 1 and not isinstance(result.query, Definition):
            heading = _capitalised(wording.query(result.query))
            body = [f"{heading}: {body[0]}"] if len(body) == 1 else [f"{heading}:", *body]
        lines += [*body, *_left_out(result, wording)]
    understood = wording.say("understood", reading=wording.query(answer.query))
    plain = [value.isoformat() if isinstance(value, date | time) else value for value in values.values()]
    return View("answer", answer.language, lines, understood, values=plain, labels=list(labels.values()))


def _body(result: Result, wording: Wording, labels: dict[tuple[type, Value], str], today: date) -> list[str]:
    def label(row: Row) -> str:
        if isinstance(row.value, date):
            return marked(row.value, asked_property(result.query), wording, today)
        return labels[type(row.value), row.value]

    if not result.rows:
        return [wording.say("empty.no_data" if _asks_for_an_attribute(result, wording) else "empty.none")]
    match result.query:
        case Definition():
            return [line for row in result.rows for line in card(str(row.value), wording, today)]
        case Exists():
            return [wording.say("yes" if result.rows[0].value else "no")]
        case Amounts():
            verdict = wording.say("yes" if result.rows[0].value else "no")
            return [wording.say("in_fact", verdict=verdict, amount=wording.value(result.basis[0].value))]
        case Aggregate():
            return [label(result.rows[0])]
    by_owner: dict[Iri | None, list[str]] = defaultdict(list)
    shows_owners = len({row.owner for row in result.rows}) > 1 or result.rows[0].measure is not None
    for row in result.rows:
        ranked = row.measure is not None and row.measure != row.value
        text = (
            f"{label(row)} ({wording.value(row.measure)})"
            if ranked and row.measure is not None
            else label(row)
        )
        by_owner[row.owner if shows_owners else None].append(text)
    if None in by_owner:
        items = by_owner[None]
    else:
        items = [f"{wording.name(owner)}: {', '.join(texts)}" for owner, texts in by_owner.items() if owner]
    if len(items) == 1:
        return items
    return [wording.say("found", count=wording.value(len(items))), *(f"• {item}" for item in items)]


def _left_out(result: Result, wording: Wording) -> list[str]:
    """A fee of "about 900" may well be the highest."""
    items = sorted(
        {
            f"{wording.name(row.owner)} ({row.value})" if row.owner else str(row.value)
            for row in result.left_out
        }
    )
    shown = ", ".join([*items[:MOST_NAMES], *["…"] * (len(items) > MOST_NAMES)])
    return [wording.say("left_out", items=shown)] if items else []


def _asks_for_an_attribute(result: Result, wording: Wording) -> bool:
    """ "Nothing is recorded" is not "there is none"."""
    if not isinstance(result.query, Listing):
        return True
    properties = wording.ontology.schema.properties
    steps = [part.path[0] for part in conjuncts(result.query.of) if isinstance(part, Related)]
    return any(
        not s.forward and properties[s.property].facts == properties[s.property].subjects for s in steps
    )


def _choice(choice: Choice, wording: Wording) -> View:
    readings = [option.query for option in choice.options if option.query]
    if readings:
        labels = numbered_if_equal([_capitalised(wording.query(query)) for query in readings])
        key = "guessed" if choice.words else "reading" if len(labels) > 1 else "confirm"
    else:
        labels = distinct_labels([option.iris[0] for option in choice.options], wording)
        key = (
            "own"
            if choice.about_the_asker
            else "confirm"
            if len(labels) == 1
            else "name"
            if choice.words
            else "reading"
        )
    options = [OptionView(label, option.iris) for label, option in zip(labels, choice.options, strict=True)]
    prompt = wording.say(f"choice.{key}", words=wording.say("quoted", words=choice.words))
    return View("ask", choice.language, [prompt], options=options)


def _recalled(recalled: Recalled, wording: Wording) -> View:
    """An option is never labelled with a case's question, which may be another student's."""
    labels = [
        _capitalised(wording.query(each.query))
        if isinstance(each, Answer)
        else each.written.title or _opening(each.written.text)
        for each in recalled.options
    ]
    iris = [
        tuple(sorted(terms_of(each.query))) if isinstance(each, Answer) else () for each in recalled.options
    ]
    options = list(map(OptionView, numbered_if_equal(labels), iris))
    return View("ask", recalled.language, [wording.locale.say("taught.recalled")], options=options)


def _opening(text: str) -> str:
    line = " ".join(text.lstrip("#* ").split())
    return line if len(line) <= LONGEST_OPENING else line[:LONGEST_OPENING].rsplit(" ", 1)[0] + "…"


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
