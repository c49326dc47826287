"""Getting what a lesson taught to the students who waited for it, once each, whatever stops the bot."""

from dataclasses import replace

from bot.conversation.answering import Response, respond
from bot.conversation.app import App
from bot.conversation.cards import send_answer
from bot.conversation.turn import Work
from kb.store import reports
from kb.store.people import Role
from kb.store.questions import Asked
from kb.teaching import Lesson, State, Teacher


async def settle(app: App) -> None:
    """Answer those whose lesson is now live, and put back in the queue those whose lesson is not to be."""
    owed = await reports.owed(app.db)
    if not owed:
        return
    entries = (await Teacher(app).refresh()).notebook.entries
    for asked, lesson in owed:
        entry, work = entries[lesson], Work(app)
        if entry.state is State.LIVE:
            response = await _corrected(app, asked, entry.lesson)
            async with work.transaction() as transaction:
                if (
                    await reports.pay(transaction, asked.id)
                    and (await app.person(asked.asker)).role >= Role.STUDENT
                ):
                    send_answer(work, asked, response)
        elif entry.state is not State.PENDING:
            await app.db.write(reports.reopen(lesson))


async def _corrected(app: App, asked: Asked, lesson: Lesson) -> Response:
    """The answer to their own words where the lesson reaches them, otherwise to the lesson's."""
    own = await respond(app, asked, staff=False)
    if not lesson.question:
        return own
    taught = await answer_instead(app, asked, lesson.question, lesson.choose)
    general = not (lesson.text or lesson.decline or asked.personal or asked.follows)
    return own if own.view == taught.view or (general and own.view.status == "answer") else taught


async def answer_instead(app: App, asked: Asked, text: str, chosen: tuple[str, ...]) -> Response:
    """What that student would get for another wording."""
    return await respond(app, replace(asked, text=text, picks=(), prefer=chosen, follows=None), staff=False)
