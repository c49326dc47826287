"""What a correction would do, put to the expert with the ways to go on."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.answers import present
from bot.conversation.cards import quoted
from bot.conversation.replies import Button, Reply
from bot.conversation.text import Text, bold, lines, shortened
from bot.locales import Locale
from bot.rulelog.lines import excerpt, gist_lines, place_line
from core.outcome import Outcome
from kb.store.drafts import Draft
from kb.store.messages import About
from kb.store.questions import new_id
from kb.taught.lessons import Lesson
from kb.teaching import Contradiction, Disagreement, Preview, Readings, Rejected, Verdict

MOST_CLASHES = 3
SWITCHES = ("rephrase", "answer", "text")


@dataclass
class Previewer:
    locale: Locale
    draft: Draft
    waiting: int  # how many students wait for the answer
    drafts: list[Draft] = field(default_factory=list)  # that its buttons lead to

    def message(self, verdict: Verdict, notice: Sequence[Text] = ()) -> Reply:
        lesson = self.draft.lesson
        rows: list[Text] = [*notice, bold(self._say(f"taken_as.{lesson.kind}"))]
        if lesson.question:
            rows.append([self.locale.say("review.question"), quoted(lesson.question)])
        match verdict:
            case Preview():
                body, keys = self._preview(verdict)
            case Readings():
                body, keys = self._readings(verdict)
            case Disagreement():
                body, keys = self._disagreement(verdict)
            case Contradiction():
                body, keys = self._contradiction(verdict)
            case Rejected():
                body, keys = self._rejected(verdict)
        return self._reply([*rows, "", *body], keys)

    def for_the_asker_alone(self, outcome: Outcome | None, reason: str) -> Reply:
        """`outcome` is that of the expert's rephrasing."""
        rows: list[Text] = [bold(self._say(f"taken_as.{self.draft.lesson.kind}"))]
        rows += [self._say(f"not_kept.{reason}"), ""]
        body = excerpt(present(outcome)) if outcome else [shortened(self.draft.reply)]
        return self._reply([*rows, *body], [*self._send_only(), [self._button("reword")]])

    def _reply(self, rows: list[Text], keys: list[list[Button]]) -> Reply:
        others = [kind for kind in SWITCHES if kind != self.draft.lesson.kind and self.draft.lesson.question]
        switches = [self._button("take_as", f"take_as.{kind}", kind=kind) for kind in others]
        last = [self._button("just_ask"), self._button("cancel")]
        rest = [switches, last] if self.draft.reply else [last[1:]]
        return Reply(lines(*rows), [*keys, *rest], About("draft", self.draft.id))

    def _preview(self, preview: Preview) -> tuple[list[Text], list[list[Button]]]:
        lesson = preview.lesson
        rows: list[Text] = []
        if lesson.text:
            rows += [
                shortened(lesson.text),
                self._say("written", title=lesson.title or "–", expires=lesson.expires or "–"),
            ]
        elif preview.outcome:
            rows += [self._say("new_answer"), *excerpt(present(preview.outcome))]
        rows += ["", *gist_lines(self.locale, preview.entry.learnt.gists)]
        if preview.place:
            rows.append(place_line(self.locale, preview.place))
        if preview.also:
            rows.append([self._say("also"), quoted(preview.also)])
        if lesson.fact:
            rows.append(self._say("fact"))
        if preview.narrowed:
            rows.append(self._say("narrowed", count=len(preview.narrowed)))
        if preview.displaced:
            rows.append(self._say("displaced", ids=", ".join(f"#{each.id}" for each in preview.displaced)))
        rows.append(self._say("replayed", count=preview.replayed))
        edits = ["reword"] * bool(lesson.question) + ["title", "expiry"] * bool(lesson.text)
        save = self._button("save", "save_and_send" if self.waiting else "save", digest=preview.digest)
        return rows, [[save], *(self._send_only() if lesson.text else []), [*map(self._button, edits)]]

    def _readings(self, readings: Readings) -> tuple[list[Text], list[list[Button]]]:
        numbered = list(enumerate(readings.options, 1))
        rows = [f"{number}. {present(answer).understood}" for number, (answer, _) in numbered]
        keys = [self._instead(str(number), lesson) for number, (_, lesson) in numbered]
        return [self._say("readings"), *rows], [keys[at : at + 5] for at in range(0, len(keys), 5)]

    def _disagreement(self, found: Disagreement) -> tuple[list[Text], list[list[Button]]]:
        keys = [[self._instead(self._say("buttons.reading_is_wrong"), found.reading_is_wrong)]]
        if found.data_is_wrong:
            keys.append([self._instead(self._say("buttons.data_is_wrong"), found.data_is_wrong)])
        question = self._say("disagreement" if found.data_is_wrong else "disagreement_of_many_facts")
        return [*excerpt(present(found.outcome)), "", question], keys

    def _contradiction(self, found: Contradiction) -> tuple[list[Text], list[list[Button]]]:
        rows: list[Text] = [self._say("contradiction", count=len(found.clashes))]
        for clash in found.clashes[:MOST_CLASHES]:
            origin = self._say("stored_case", id=clash.entry.id) if clash.entry else self._say("seed_case")
            rows += ["", [origin, quoted(clash.case.question)], *excerpt(present(clash.outcome))]
        if found.outcome:
            rows += ["", self._say("your_case"), *excerpt(present(found.outcome))]
        keys = [[self._button("cancel", "keep_stored")]]
        if not found.lesson.overrule:
            keys.append([self._instead(self._say("buttons.overrule"), found.overruling)])
        return rows, keys

    def _rejected(self, found: Rejected) -> tuple[list[Text], list[list[Button]]]:
        earlier = found.entry.id if found.entry else ""
        rows: list[Text] = [self._say(f"rejected.{found.why}", detail=found.detail, id=earlier)]
        if found.outcome:
            rows += excerpt(present(found.outcome))
        keys = []
        if found.case_only:
            keys.append([self._button("save", "keep_case", digest=found.case_only.digest)])
        if self.waiting and found.why in ("duplicate", "unchanged"):
            keys.append(
                [
                    Button(
                        self.locale.say("review.send_answer"),
                        "send_answer",
                        {"question": self.draft.question},
                    )
                ]
            )
        return rows, keys

    def _send_only(self) -> list[list[Button]]:
        return [[self._button("send_only")]] if self.waiting else []

    def _instead(self, label: str, lesson: Lesson) -> Button:
        self.drafts.append(replace(self.draft, lesson=lesson, id=new_id()))
        return Button(label, "preview", {"draft": self.drafts[-1].id})

    def _button(self, action: str, label: str = "", **data: object) -> Button:
        return Button(self._say(f"buttons.{label or action}"), action, {"draft": self.draft.id, **data})

    def _say(self, key: str, /, **values: object) -> str:
        return self.locale.say(f"corrections.{key}", **values)
