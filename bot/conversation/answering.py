"""From a stored question to its response.

No answer is stored. A question keeps its picks and the question that it follows, and is asked again whenever
it is needed, with the data, the rules and the role of that moment.
"""

import asyncio
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.answers import View, present
from bot.conversation import training
from bot.conversation.app import App
from bot.data_report import citation
from core.annotate.annotation import LIGHT, SELF, Annotation
from core.mapping.world import Context
from core.outcome import Analysis, Answer, Choice, Outcome, Question, Reason, Refusal
from core.text import tokenise
from kb.knowledge import Knowledge
from kb.store import questions
from kb.store.questions import Asked
from kb.taught.notebook import spelling
from kb.taught.outcomes import Declined

LONGEST_THREAD = 25  # follow-ups in a row
SMALL_TALK = (Reason.GREETING, Reason.THANKS, Reason.NO_QUESTION)


@dataclass(frozen=True)
class Response:
    asked: Asked  # with the picks that still hold
    outcome: Outcome
    view: View
    chosen: tuple[str, ...]  # the IRIs that the picks stand for
    source: str = ""  # the files that an answer rests on, with their dates

    @property
    def small_talk(self) -> bool:
        return self.asked.reason in SMALL_TALK


@dataclass(frozen=True)
class Answerer:
    knowledge: Knowledge
    time_zone: ZoneInfo
    staff: bool

    def respond(self, asked: Asked, earlier: Sequence[Asked] = ()) -> Response:
        """`earlier` is the thread that it may follow. It forgets that thread if it can stand alone."""
        context = None
        for each in earlier:
            context = self._follow_picks(each, context).outcome.context
        response = self._follow_picks(replace(asked, follows=None), None)
        if context:
            personal = asked.personal or earlier[-1].personal
            leaning = self._follow_picks(replace(asked, personal=personal), context)
            if leaning.view != response.view:
                return leaning
        return response

    def _follow_picks(self, asked: Asked, context: Context | None) -> Response:
        today = datetime.fromtimestamp(asked.created_at, self.time_zone).date()
        question = Question(asked.text, (), today, context, frozenset(asked.prefer))
        iris = asked.prefer
        while True:
            outcome = self.knowledge.ask(question, staff=self.staff)
            view = present(outcome)
            labels = [option.label for option in view.options]
            chosen, remaining = asked.picks[: len(question.picks)], asked.picks[len(question.picks) :]
            asked = replace(asked, personal=asked.personal or _is_personal(outcome))
            if not remaining or remaining[0] not in labels:
                break
            pick = labels.index(remaining[0])
            question = replace(question, picks=(*question.picks, pick))
            iris += view.options[pick].iris
        reason = "declined" if isinstance(outcome, Declined) else str(getattr(outcome, "reason", ""))
        asked = replace(asked, picks=chosen, language=view.language, status=view.status, reason=reason)
        source = citation(outcome, self.knowledge.facts)
        return Response(replace(asked, topic=_topic(asked, outcome.analysis)), outcome, view, iris, source)


async def respond(app: App, asked: Asked, *, staff: bool) -> Response:
    earlier = await questions.thread(app.db, asked.follows, LONGEST_THREAD) if asked.follows else []

    def respond_now() -> Response:
        return Answerer(app.knowledge, app.settings.time_zone, staff).respond(asked, earlier)

    untrained = training.is_untrained(app)
    response = await asyncio.to_thread(respond_now)
    if untrained and not (isinstance(response.outcome, Answer) or response.small_talk):
        await training.retrain(app)
        return await asyncio.to_thread(respond_now)
    return response


def _is_personal(outcome: Outcome) -> bool:
    if isinstance(outcome, Choice) and outcome.about_the_asker:
        return True
    if isinstance(outcome, Refusal) and outcome.reason == Reason.PERSONAL:
        return True
    annotations = outcome.analysis.annotations if outcome.analysis else []
    polite = _politeness(annotations)
    return any(
        "own" in each.features or each.start not in polite
        for each in annotations
        if each.type == SELF and each.cost < 1
    )


def _politeness(annotations: Sequence[Annotation]) -> set[int]:
    """The positions of "may I ask" and "thank you", and of empty words that open the question."""
    polite: set[int] = set()
    for each in sorted(annotations, key=lambda each: each.start):
        if each.type == LIGHT and each.cost < 1:
            mark, opening = each.features.get("mark"), each.start == 0 or each.start - 1 in polite
            short = each.end - each.start == 1
            if mark == "frame" or "says" in each.features or (not mark and (opening or short)):
                polite.update(range(each.start, each.end))
    return polite


def _topic(asked: Asked, analysis: Analysis | None) -> int:
    if asked.personal or asked.follows:
        return asked.id
    polite = _politeness(analysis.annotations if analysis else [])
    words = spelling(
        " ".join(token.text for at, token in enumerate(tokenise(asked.text)) if at not in polite)
    )
    digest = hashlib.sha256(repr((words, asked.picks, asked.prefer)).encode()).digest()
    return int.from_bytes(digest[:7])
