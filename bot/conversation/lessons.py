"""What an expert's reply teaches. It needs no syntax; the preview lets them say that we took it wrongly."""

import re
from dataclasses import replace

from bot.conversation.answering import Response
from bot.locales import LANGUAGES, Locale
from core.annotate.annotation import (
    ASKING,
    CONCEPT,
    DATE,
    ENTITY,
    LIGHT,
    NUMBER,
    PRONOUN,
    SELF,
    TIME,
    TITLE,
    Annotation,
)
from core.notation import notation
from core.outcome import Analysis, Answer, Choice, Outcome, Question
from core.text import key_of, tokenise
from kb.knowledge import Knowledge
from kb.taught.lessons import Given, Kind, Lesson

RULE = re.compile(r"rule\s+\S+\s.*\bthen\b", re.DOTALL)
SEPARATOR = r"[;\n•]|,(?!\d)|(?<!\d),"  # a comma between digits is a decimal point
MOST_VALUES = 100
LONGEST_NAME = 100
LONGEST_VALUE = 4  # tokens of a number with its unit, a room or a telephone number


def lesson_in(reply: str, about: Lesson, knowledge: Knowledge) -> Lesson:
    """`about` holds the question."""
    if RULE.match(reply):
        return replace(about, rule=reply)
    if _is_one_of(reply, "decline"):
        return replace(about, decline=True)
    defined = re.fullmatch(rf"(.+?)(?:=|\s(?:{_any_of('means')})\s)(.+)", reply, re.IGNORECASE)
    if defined and f" {key_of(tokenise(defined[1]))} " in f" {key_of(tokenise(about.question))} ":
        alias, means = (part.strip(" \"'“”.") for part in defined.groups())
        return Lesson(alias=alias, means=means)
    if values := _values(reply, knowledge):
        return replace(about, answer=values)
    kind: Kind = "rephrase" if reply.endswith("?") or _is_a_question(reply, knowledge) else "text"
    return taken_as(kind, reply, about, knowledge)


def lesson_from_pick(choice: Response, picked: Response) -> Lesson:
    """That the question, or its ambiguous name, is to be read as students pick it."""
    asking, answer = choice.outcome, picked.outcome
    text = picked.asked.text
    if isinstance(asking, Choice) and not asking.options[0].query:
        name = answer.engine.ontology.name(picked.chosen[-1], answer.language)
        return Lesson(alias=asking.words, means=name)
    reading = notation(answer.query) if isinstance(answer, Answer) else ""
    return Lesson(text, rephrase=text, choose=picked.chosen, reading=reading)


def taken_as(kind: Kind, reply: str, about: Lesson, knowledge: Knowledge) -> Lesson:
    """The reply as a rephrasing, as values or as a written answer."""
    about = Lesson(about.question, choose=about.choose, today=about.today)
    if kind == "answer":
        return replace(about, answer=_values(reply, knowledge) or tuple(_split(reply, SEPARATOR)))
    return replace(about, rephrase=reply) if kind == "rephrase" else replace(about, text=reply)


def _values(reply: str, knowledge: Knowledge) -> tuple[Given, ...] | None:
    """A name may hold a comma or "and", so the reply is cut only as far as is needed."""
    for separator in (r"\n", SEPARATOR, rf"{SEPARATOR}|\s(?:{_any_of('and')})\s"):
        pieces = _split(reply, separator)
        if len(pieces) <= MOST_VALUES and all(len(piece) <= LONGEST_NAME for piece in pieces):
            values = [value for piece in pieces if (value := _value(piece, knowledge)) is not None]
            if len(values) == len(pieces):
                return tuple(values)
    return None


def _value(text: str, knowledge: Knowledge) -> Given | None:
    if _is_one_of(text, "yes") or _is_one_of(text, "no"):
        return _is_one_of(text, "yes")
    outcome = _ask(text, knowledge)
    if "?" in text or outcome.analysis is None:
        return None
    annotations, size = outcome.analysis.annotations, len(outcome.analysis.tokens)
    sure = [each for each in annotations if each.cost < 0.5]
    opening = [each for each in sure if each.start == 0]
    after_title = {0, *(each.end for each in opening if each.type in (TITLE, CONCEPT))}
    for each in sorted(sure, key=lambda each: each.start):
        if each.type in (ENTITY, DATE, TIME) and each.start in after_title and each.end == size:
            return _name(each, outcome.analysis) if each.type == ENTITY else text
    asks = any(each.type in ASKING and each.end == size for each in sure)
    if size > LONGEST_VALUE or asks or not re.search(r"[\d@]", text):
        return None
    number = max((each for each in opening if each.type == NUMBER), key=lambda each: each.end, default=None)
    if (
        number
        and len(re.findall(r"[\d.,]*\d", text)) == 1
        and isinstance(number.value, int | float)
        and not re.match(r"0\d", text)
    ):
        return number.value
    is_code = re.fullmatch(r"([^\W\d]+ )?[^\s,;]+|[\d\s.()+-]+", text)  # a room, an address or a telephone
    return text if is_code and not _is_understood(outcome) else None


def _name(entity: Annotation, analysis: Analysis) -> str:
    """The IRI, unless several things bear the name."""
    iris = [iri for sense in entity.senses if not sense.cost for iri in sense.iris]
    known = len(iris) == 1 and not iris[0].startswith('"')
    return iris[0] if known else analysis.words(entity.start, entity.end)


def _is_a_question(reply: str, knowledge: Knowledge) -> bool:
    """The rules can read some statements too, so bare keywords count only if they address nobody."""
    outcome = _ask(reply, knowledge)
    if outcome.analysis is None or not _is_understood(outcome):
        return False
    sure = [each for each in outcome.analysis.annotations if each.cost < 0.5]
    if any(each.type in ASKING or (each.features.get("mark") == "list" and not each.start) for each in sure):
        return not re.search(r"[.!]\s+\w.*[.!]$", reply, re.DOTALL)  # several sentences
    edges = [each for each in sure if each.start == 0 or each.end >= len(outcome.analysis.tokens) - 1]
    chatty = any(each.type in (SELF, PRONOUN) or (each.type == LIGHT and not each.features) for each in edges)
    return not chatty and not reply.endswith((".", "!"))


def _ask(text: str, knowledge: Knowledge) -> Outcome:
    return knowledge.staff.ask(Question(text), knowledge.rules)


def _is_understood(outcome: Outcome) -> bool:
    if isinstance(outcome, Choice):
        return not (outcome.words and outcome.options[0].query)  # such a reading guesses at those words
    return isinstance(outcome, Answer)


def _split(text: str, separator: str) -> list[str]:
    pieces = (re.sub(r"^-\s+|\.$", "", piece.strip()) for piece in re.split(separator, text))
    return [piece for piece in pieces if piece]


def _any_of(name: str) -> str:
    return "|".join(Locale(language).say(f"corrections.words.{name}") for language in LANGUAGES)


def _is_one_of(text: str, name: str) -> bool:
    return key_of(tokenise(text.rstrip(".!"))) in [
        key_of(tokenise(each)) for each in _any_of(name).split("|")
    ]
