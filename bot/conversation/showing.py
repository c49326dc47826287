"""A response as a message: a page of the answer, and its buttons."""

from bot.conversation.answering import Response
from bot.conversation.replies import Button, Reply
from bot.conversation.text import Text, italic, lines, pages
from bot.locales import Locale
from kb.store.messages import About
from kb.store.questions import Asked

MOST_OPTIONS = 90  # a keyboard holds 100 buttons
LABEL_LENGTH = 40  # a phone cuts a longer label short, so such options are also written out


def message_for(response: Response, contact: str, page: int = 0) -> Reply:
    asked, view = response.asked, response.view
    locale = Locale(view.language)
    rows, turners = page_of(asked, "page", list(view.lines), page)
    if response.small_talk:
        return Reply(lines(*rows))
    if view.status == "decline":
        return refusal(asked, rows, contact)
    if view.status == "ask":
        listing, keys = _options(asked, [option.label for option in view.options][:MOST_OPTIONS])
        rows += listing
        keys.append([button(asked, locale.say("questions.none"), "none")])
    else:
        keys = [[button(asked, locale.say(f"questions.{action}"), action) for action in ("why", "wrong")]]
    if asked.prefer:
        keys.append([button(asked, locale.say("questions.choose_again"), "choose_again")])
    if view.understood:
        rows += ["", italic(view.understood)]
    if response.source:
        rows.append(italic(response.source))
    return Reply(lines(*rows), [turners, *keys], About("question", asked.id))


def refusal(asked: Asked, rows: list[Text], contact: str) -> Reply:
    locale = Locale(asked.language)
    office = [locale.say("questions.contact", contact=contact)] if contact else []
    person = button(asked, locale.say("questions.person"), "person")
    return Reply(lines(*rows, *office), [[person]], About("question", asked.id))


def button(asked: Asked, label: str, action: str, **data: object) -> Button:
    return Button(label, action, {"question": asked.id, "picks": asked.picks, **data})


def page_of(asked: Asked, action: str, rows: list[str], number: int) -> tuple[list[Text], list[Button]]:
    return paged(Locale(asked.language), rows, number, action, question=asked.id, picks=asked.picks)


def paged(
    locale: Locale, rows: list[str], number: int, action: str, **data: object
) -> tuple[list[Text], list[Button]]:
    """One page of the rows, and the buttons that lead to its neighbours."""
    book = pages(rows)
    number = min(number, len(book) - 1)
    footer, turners = page_turners(locale, number, len(book), action, **data)
    return [*book[number], *footer], turners


def page_turners(
    locale: Locale, number: int, count: int, action: str, **data: object
) -> tuple[list[Text], list[Button]]:
    footer: list[Text] = [italic(locale.say("questions.page", page=number + 1, pages=count))]
    return footer if count > 1 else [], [
        Button(locale.say(f"questions.{name}"), action, {**data, "page": target})
        for name, target in (("previous", number - 1), ("next", number + 1))
        if 0 <= target < count
    ]


def _options(asked: Asked, labels: list[str]) -> tuple[list[Text], list[list[Button]]]:
    shown = labels
    if long := any(len(label) > LABEL_LENGTH for label in labels):
        shown = [f"{number}. {label}" for number, label in enumerate(labels, 1)]
    keys = [
        [button(asked, caption, "pick", picks=[*asked.picks, label])]
        for caption, label in zip(shown, labels, strict=True)
    ]
    return list(shown) if long else [], keys
