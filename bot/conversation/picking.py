"""Picks that are typed instead of tapped, and picks that the asker has already made."""

import time
from dataclasses import replace

from bot.conversation.answering import Response, respond
from bot.conversation.turn import Turn
from bot.locales import Locale
from core.choices import terms_of
from core.meaning import Definition
from core.outcome import Answer, Choice, Reason
from core.text import Token, tokenise
from kb.store import picks
from kb.store.picks import Pick
from kb.store.questions import Asked
from kb.taught.notebook import spelling

REMEMBERED_FOR = 3600  # seconds


def typed_pick(text: str, choice: Response) -> str | None:
    """The label of the one option that the text names: by its place, or by words that only it has."""
    labels = [option.label for option in choice.view.options]
    locale = Locale(choice.view.language)
    idle, ordinals = tokenise(locale.say("questions.fillers")), locale.entry("questions.ordinals")
    typed = [token for token in tokenise(text) if token.key[0].isalnum()]
    said = [token for token in typed if not _is_among(token, idle)]
    if len(said) == 1:
        for place, label in enumerate(labels, 1):
            if _is_among(said[0], tokenise(f"{place} {' '.join(ordinals[place - 1 : place])}")):
                return label
    named = [label for label in labels if all(_is_among(token, tokenise(label)) for token in said)]
    whole = [label for label in named if spelling(label) == spelling(text)]
    return (whole or named)[0] if typed and len(whole or named) == 1 else None


def _is_among(typed: Token, words: tuple[Token, ...]) -> bool:
    return any(typed.key == word.key and typed.marks in ("", word.marks) for word in words)


async def with_remembered_picks(turn: Turn, response: Response) -> Response:
    """Settle what the asker has settled before, without asking again."""
    if not isinstance(response.outcome, Choice) and response.asked.reason != Reason.PERSONAL:
        return response
    remembered = await picks.remembered(turn.app.db, turn.person.id, time.time() - REMEMBERED_FOR)
    while remembered:
        for pick in remembered:
            if settled := await preferring(turn, response, pick):
                response = settled
                remembered.remove(pick)
                break
        else:
            break
    return response


async def preferring(turn: Turn, response: Response, pick: Pick) -> Response | None:
    """The response once that pick is taken for granted, if it settles anything."""
    outcome, asked = response.outcome, response.asked
    iris = set(pick.iris)
    if isinstance(outcome, Choice):
        option = next((each for each in outcome.options if each.iris == pick.iris), None)
        if option is None or pick.own != outcome.about_the_asker or len(outcome.options) == 1:
            return None
        iris |= terms_of(option.query) if option.query else set()
    elif not (pick.own and asked.reason == Reason.PERSONAL):  # too many classes to list
        return None
    asked = replace(asked, prefer=tuple(sorted(iris.union(asked.prefer))))
    settled = await respond(turn.app, asked, staff=turn.confidential)
    return settled if settled.view != response.view else None


async def named_as_own(turn: Turn, response: Response, text: str) -> Response | None:
    """The response to "my class" once the asker has typed its name, in any form that the bot knows."""
    named = await respond(turn.app, Asked(turn.person.id, turn.event.chat, text), staff=False)
    if isinstance(named.outcome, Answer) and isinstance(named.outcome.query, Definition):
        pick = Pick(tuple(named.outcome.context.things), own=True)
        if settled := await preferring(turn, response, pick):
            turn.keep(picks.remember(turn.person.id, "", pick))
            return settled
    return None
