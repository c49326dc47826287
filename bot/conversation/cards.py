"""The cards of the experts' queue: showing one, and closing it. A card never says who asked."""

from collections.abc import Callable
from dataclasses import replace

from bot.conversation.answering import Response, respond
from bot.conversation.app import App
from bot.conversation.replies import Button, Reply
from bot.conversation.showing import message_for
from bot.conversation.text import Text, bold, code, lines, shortened
from bot.conversation.turn import Turn, Work
from bot.locales import Locale
from bot.rulelog.lines import excerpt
from core.errors import InputError
from kb.store import questions, reports
from kb.store.database import Reader
from kb.store.messages import About
from kb.store.people import Role
from kb.store.questions import Asked
from kb.store.reports import Kind, Report

MOST_NOTES = 3


async def card(app: App, reported: list[Report]) -> Callable[[Locale], Reply]:
    """It may go to a group, so it holds only what a student may see."""
    first = next((each for each in reported if each.kind != Kind.UNREPORTED), reported[0])
    asked = first.asked
    response = await respond(app, asked, staff=False)
    before = await questions.find(app.db, asked.follows) if asked.follows else None
    askers = len({each.asked.asker for each in reported})
    notes = [each.note for each in reported if each.note][-MOST_NOTES:]

    def compose(locale: Locale) -> Reply:
        rows: list[Text] = [bold(locale.say(f"review.kinds.{first.kind}", askers=askers))]
        if before:
            rows.append([locale.say("review.after"), quoted(before.text)])
        rows.append([locale.say("review.question"), quoted(asked.text)])
        rows += [[locale.say("review.picked"), code(label)] for label in asked.picks]
        rows += [[locale.say("review.note"), quoted(note)] for note in notes]
        rows += ["", locale.say("review.answer"), *excerpt(response.view), ""]
        rows.append(locale.say("review.personal" if asked.personal else "review.how"))
        actions = ["send_answer"] * (response.view.status == "answer" and first.awaits_answer)
        actions += ["accept_pick"] * (first.kind == Kind.SUGGESTION) + ["ask_back"] * first.awaits_answer
        keys = [
            Button(locale.say(f"review.{action}"), action, {"question": asked.id}, shared=True)
            for action in (*actions, "dismiss")
        ]
        return Reply(lines(*rows), [keys[:-2], keys[-2:]], About("card", asked.id))

    return compose


def quoted(text: str) -> Text:
    return code(shortened(text))


async def tell_experts(work: Work, compose: Callable[[Locale], Reply]) -> None:
    """In their group if they have one."""
    if group := await work.app.experts_group():
        work.send(group, compose(work.app.locale()))
    else:
        await work.tell_staff(Role.EXPERT, compose)


async def waiting_for(app: App, reported: list[Report]) -> list[Asked]:
    """One question for each person who waits and may still use the bot."""
    waiting = {(each.asked.asker, each.asked.chat): each.asked for each in reported if each.awaits_answer}
    return [asked for asked in waiting.values() if (await app.person(asked.asker)).role >= Role.STUDENT]


def tell_asker(work: Work, asked: Asked, key: str, reply: Reply | None = None) -> None:
    """About their own question, in their own words."""
    heading = lines(Locale(asked.language).say(f"review.to_student.{key}"), quoted(asked.text))
    work.send(asked.chat, replace(reply, text=lines(heading, "", reply.text)) if reply else Reply(heading))


def send_answer(work: Work, asked: Asked, response: Response) -> None:
    """The response must have been made for a student. It is stored anew, so that it can be reported too."""
    anew = replace(response.asked, id=questions.new_id(), resent=True)
    work.keep(questions.save(anew))
    tell_asker(work, asked, "answered", message_for(replace(response, asked=anew), work.app.settings.contact))


async def still_open(turn: Turn, db: Reader, asked: Asked) -> list[Report]:
    reported = await reports.open_on(db, asked.topic)
    if not reported:
        raise InputError(turn.say("review.closed"))
    return reported


async def stored_question(turn: Turn, question: int) -> Asked:
    asked = await questions.find(turn.app.db, question)
    if asked is None:
        raise InputError(turn.say("questions.gone"))
    return asked
