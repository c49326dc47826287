"""What saving a lesson would do. Nothing here writes anything."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import islice

from core.choices import terms_of
from core.errors import InputError
from core.meaning import Step
from core.notation import notation
from core.outcome import LONGEST_QUESTION, Answer, Choice, Outcome, Question
from core.rules.printer import print_rule
from core.rules.reader import TooComplexError
from core.rules.syntax import parse_rules
from kb.knowledge import Knowledge
from kb.seed import CODES
from kb.taught.lessons import Lesson
from kb.taught.notebook import Case, Entry, Learnt, State, Written, spelling
from kb.taught.outcomes import Declined, WrittenAnswer
from kb.taught.overrides import recorded, statements_of
from kb.taught.trees import extended
from kb.teaching.aliases import alias_drafts, is_filler
from kb.teaching.cases import agrees, case_of, question_of, reading_of, replay
from kb.teaching.derive import Trial, derive
from kb.teaching.describe import another_question, place_of
from kb.teaching.search import MOST_ENDINGS, endings, readings_yielding
from kb.teaching.secrets import secret_of, secrets_in
from kb.teaching.settling import settled
from kb.teaching.values import Wanted, correction, yields
from kb.teaching.verdicts import Clash, Contradiction, Disagreement, Preview, Readings, Rejected, Verdict

LONGEST_TEXT = 20_000  # characters, of a written answer or a rule
LONGEST_ALIAS = 12  # words
MOST_VALUES = 2000


def preview(knowledge: Knowledge, lesson: Lesson, *, to_show: bool = True) -> Verdict:
    """Unless it is `to_show`, no time is spent on finding another question that it catches."""
    try:
        check(lesson)
        verdict: Verdict = getattr(_Previewer(knowledge, lesson, to_show), lesson.kind)()
    except InputError as error:
        return Rejected(lesson, "invalid", str(error))
    return verdict


def check(lesson: Lesson) -> None:
    kind = lesson.kind
    needed = {"alias": ("alias", "means"), "rephrase": ("question", "rephrase"), "rule": (), "fact": ()}
    for name in needed.get(kind, ("question",)):
        if not spelling(getattr(lesson, name)[: LONGEST_QUESTION + 1]):
            raise InputError(f'"{name}" is missing or has no words')
    limits = dict.fromkeys(("question", "rephrase", "alias", "means", "title"), LONGEST_QUESTION)
    for name, limit in {**limits, "text": LONGEST_TEXT, "rule": LONGEST_TEXT}.items():
        if len(getattr(lesson, name)) > limit:
            raise InputError(f'"{name}" is over {limit:,} characters')
    if lesson.language not in ("", *CODES):
        raise InputError(f'"language" must be one of {", ".join(CODES)}')
    if kind == "text" and not lesson.text.strip():
        raise InputError("the written answer is blank")
    if len(lesson.alias.split()) > LONGEST_ALIAS:
        raise InputError(f"an alias has at most {LONGEST_ALIAS} words")
    if len(lesson.answer or ()) > MOST_VALUES:
        raise InputError(f"an answer has at most {MOST_VALUES:,} values")


class _Previewer:
    """It has a method for each kind of lesson."""

    def __init__(self, knowledge: Knowledge, lesson: Lesson, to_show: bool) -> None:
        self._to_show = to_show
        self._knowledge = knowledge
        self._notebook = knowledge.notebook
        self._engine = knowledge.staff
        self._lesson = lesson
        self._after = ""  # the question before, if a rule is for a follow-up
        text = lesson.alias or lesson.question
        self._question = Question(text, today=lesson.today or date.today(), prefer=frozenset(lesson.choose))

    def rephrase(self) -> Verdict:
        meant = self._ask(self._lesson.rephrase)
        while isinstance(meant, Choice) and self._is_any_namesake(meant):
            self._question = replace(self._question, prefer=self._question.prefer | {*meant.options[0].iris})
            meant, undecided = self._ask(self._lesson.rephrase), meant
            if reading_of(meant) == reading_of(undecided):
                break
        answers = list(islice(endings(meant, self._knowledge.rules), MOST_ENDINGS))
        if not answers:
            return Rejected(self._lesson, "not_understood", outcome=meant)
        return self._one_of(answers, sure=isinstance(meant, Answer))

    def answer(self) -> Verdict:
        lesson, before = self._lesson, self._ask(self._question.text)
        wanted = [Wanted(given, before) for given in lesson.answer or ()]
        if isinstance(before, Answer) and not lesson.misread and not yields(before, wanted):
            fact = correction(before, wanted)
            return Disagreement(
                lesson, before, fact and Lesson(lesson.question, fact=fact, choose=lesson.choose)
            )
        answers = readings_yielding(self._knowledge, before, wanted)
        if not answers:
            return Rejected(lesson, "no_reading", outcome=before)
        # Too many readings give "none", "yes" or "no" for one of these to prove anything.
        telling = any(not isinstance(each.given, bool) for each in wanted)
        return self._one_of(answers, sure=telling or agrees(before, answers[0]))

    def rule(self) -> Verdict:
        rules = parse_rules(self._lesson.rule)
        if not rules:
            raise InputError("there is no rule in the text")
        self._question = replace(self._question, text=self._question.text or rules[0].case)
        if not spelling(self._question.text) and self._knowledge.seeded:
            raise InputError("a rule needs the question that it is written for")
        if after := rules[0].after:
            self._after, self._question = after, replace(self._question, context=self._ask(after).context)
        before = self._ask(self._question.text)
        text = "\n".join(print_rule(replace(rule, case="", after="", reads="")) for rule in rules)
        learnt = Learnt(self._lesson.language or before.language, text)
        if twin := next((entry for entry in self._notebook.live if entry.learnt == learnt), None):
            return Rejected(self._lesson, "duplicate", entry=twin)
        trial = self._trial(learnt)
        reading, intended = reading_of(trial.outcome), rules[0].reads
        if not self._knowledge.seeded:  # bare trees need several rules before they read a case as intended
            shown = self._preview(trial)
            case = shown.entry.case and replace(shown.entry.case, reading=intended)
            return self._checked(replace(shown, entry=replace(shown.entry, case=case)), trial.replay.clashes)
        if reading == reading_of(before) and not secret_of(learnt, self._knowledge.facts):
            return Rejected(self._lesson, "no_effect", outcome=before)
        short = notation(trial.outcome.query, short=True) if isinstance(trial.outcome, Answer) else ""
        if intended and intended not in (reading, short):
            raise InputError(f"the case reads {short or 'as nothing'}, not {intended}")
        return self._learnt(trial)

    def alias(self) -> Verdict:
        lesson, before = self._lesson, self._ask(self._question.text)
        meant = self._ask(lesson.means)
        # It need not be a question, so no other language is a better guess.
        if not isinstance(meant, Answer) or lesson.language not in ("", meant.language):
            question, code = meant.question, lesson.language or self._engine.likely_languages(lesson.means)[0]
            with suppress(TooComplexError):
                found = self._engine.interpreter(code).interpret(question, self._knowledge.rules[code])
                meant = self._engine.conclude(question, code, found)
        if isinstance(meant, Choice) and not meant.options[0].query and not is_filler(meant):
            answers = islice(endings(meant, self._knowledge.rules), MOST_ENDINGS)
            options = [
                (each, replace(lesson, choose=tuple(sorted(terms_of(each.query))))) for each in answers
            ]
            return Readings(lesson, options)
        for learnt in alias_drafts(
            " ".join(lesson.alias.split()), meant, self._knowledge.rules[meant.language]
        ):
            if twin := next((entry for entry in self._notebook.live if entry.learnt == learnt), None):
                return Rejected(lesson, "duplicate", entry=twin)
            if isinstance(meant, Answer) and agrees(before, meant):
                return Rejected(lesson, "unchanged", outcome=before)
            trial = self._trial(learnt)
            is_phrase = not isinstance(meant, Answer) or any(rule.goal == "modifier" for rule in learnt.rules)
            if is_phrase or (isinstance(meant, Answer) and agrees(trial.outcome, meant)):
                return self._learnt(trial)
        return Rejected(lesson, "not_understood", outcome=meant)

    def text(self) -> Verdict:
        lesson, text = self._lesson, self._lesson.text.strip()
        if lesson.expires and lesson.expires < date.today():
            raise InputError(f"its last day, {lesson.expires}, has passed")
        known = (each for each in self._notebook.written.values() if each.text == text)
        written = next(known, Written(max(self._notebook.written, default=0) + 1, text, date.today()))
        written = written.amended_by(lesson)
        # The text is kept once, where it can be edited.
        entry = self._entry(case=Case(lesson.question, ""), written=written.id)
        entry = replace(entry, lesson=replace(lesson, text=f"#{written.id}"))
        outcome = WrittenAnswer(self._question, self._language(), self._engine, None, written)
        private = secrets_in(text, self._knowledge.facts)
        return self._checked(
            Preview(lesson, entry, self._notebook.revision, outcome, written, private=private)
        )

    def decline(self) -> Verdict:
        entry = self._entry(case=Case(self._lesson.question, ""))
        outcome = Declined(self._question, self._language(), self._engine, None)
        return self._checked(Preview(self._lesson, entry, self._notebook.revision, outcome))

    def fact(self) -> Verdict:
        lesson, fact, knowledge = self._lesson, self._lesson.fact, self._knowledge
        assert fact
        schema = knowledge.facts.staff.ontology.schema
        if fact.property not in schema.properties or fact.thing not in schema.types_of:
            raise InputError("the data has no such thing or property")
        try:
            if len(statements_of(fact, Step(fact.property, fact.forward))) != len(fact.values):
                raise SyntaxError("one value at a time")
        except SyntaxError as error:
            raise InputError(f"a value is not written as in N-Triples: {error}") from None
        if recorded(knowledge.corrected, fact) == tuple(sorted(fact.values)):
            return Rejected(lesson, "unchanged")
        entry = self._entry(was=recorded(knowledge.facts, fact))
        older = [
            each for each in self._notebook.live if each.lesson.fact and each.lesson.fact[:3] == fact[:3]
        ]
        displaced = tuple(replace(each, state=State.REPLACED, cause=entry.id) for each in older)
        after = knowledge.taught(self._notebook.updated([entry, *displaced]))
        outcome = after.ask(self._question, staff=True) if lesson.question else None
        return Preview(lesson, entry, self._notebook.revision, outcome, displaced=displaced)

    def _ask(self, text: str) -> Outcome:
        return self._engine.ask(replace(self._question, text=text), self._knowledge.rules)

    def _language(self) -> str:
        return self._engine.likely_languages(self._question.text)[0]

    def _is_any_namesake(self, choice: Choice) -> bool:
        """The question has the same ambiguous name, so the rule is the same whoever is meant."""
        is_name = len(choice.options) > 1 and not choice.options[0].query and choice.words
        return bool(is_name) and spelling(choice.words) in spelling(self._question.text)

    def _one_of(self, answers: list[Answer], sure: bool) -> Verdict:
        picked = [each for each in answers if notation(each.query) == self._lesson.reading]
        if not picked and (len(answers) > 1 or not sure):
            options = [(each, replace(self._lesson, reading=notation(each.query))) for each in answers]
            return Readings(self._lesson, options)
        target = (picked or answers)[0]
        things = terms_of(target.query).intersection(self._engine.ontology.schema.types_of)
        self._question = replace(self._question, prefer=self._question.prefer | things)
        before = self._ask(self._question.text)
        if agrees(before, target):
            kept = self._checked(self._preview(Trial(Learnt(), self._knowledge.rules, before)))
            if isinstance(kept, Preview) and not kept.displaced:
                return Rejected(self._lesson, "unchanged", outcome=before, case_only=kept)
            return kept
        trial = derive(self._knowledge, before, target)
        return self._learnt(trial) if trial else Rejected(self._lesson, "no_effect", outcome=before)

    def _trial(self, learnt: Learnt) -> Trial:
        trees = extended(self._knowledge.rules, learnt)
        replayed = replay(self._knowledge, trees, learnt, spelling(self._question.text))
        return Trial(learnt, trees, self._engine.ask(self._question, trees), replayed)

    def _learnt(self, trial: Trial) -> Verdict:
        if secret := secret_of(trial.learnt, self._knowledge.facts):
            return Rejected(self._lesson, "private", secret)
        return self._checked(self._preview(trial), trial.replay.clashes)

    def _preview(self, trial: Trial) -> Preview:
        has_words = trial.outcome.analysis and spelling(self._question.text)
        case = case_of(trial.outcome, self._after) if has_words else None
        return Preview(
            self._lesson,
            self._entry(learnt=trial.learnt, case=case),
            self._notebook.revision,
            trial.outcome,
            place=place_of(trial.learnt, trial.trees),
            also=another_question(self._knowledge, trial.trees, trial.outcome)
            if self._to_show and trial.learnt
            else "",
            replayed=trial.replay.cases,
            narrowed=trial.narrowed,
        )

    def _entry(
        self,
        learnt: Learnt | None = None,
        case: Case | None = None,
        written: int | None = None,
        was: tuple[str, ...] = (),
    ) -> Entry:
        return Entry(self._notebook.next_id, self._lesson, learnt or Learnt(), case, written, was)

    def _checked(self, shown: Preview, clashes: list[Clash] | None = None) -> Verdict:
        """Against the lesson that the same question already has, and the cases that it would change."""
        entry, clashes = shown.entry, clashes or []
        twin = self._notebook.by_spelling.get(entry.case.spelling) if entry.case else None
        if twin and twin.case and entry.case:
            said = [
                (each.written, each.lesson.decline, case.reading)
                for each, case in ((twin, twin.case), (entry, entry.case))
            ]
            if said[0] == said[1] and not entry.learnt:
                if shown.written == self._notebook.written.get(twin.written or 0):
                    return Rejected(self._lesson, "duplicate", entry=twin)
            elif said[0] != said[1] and (
                twin.case.choose == entry.case.choose
                or twin.case.reading == ""
                or entry.learnt
                or not entry.case.reading
            ):
                clashes = [
                    Clash(twin.case, twin, self._knowledge.ask(question_of(twin.case), staff=True)),
                    *clashes,
                ]
        if not clashes:
            return shown
        if not self._lesson.overrule:
            return Contradiction(self._lesson, clashes, shown.outcome)
        changed = settled(self._knowledge, [entry], State.REPLACED, entry.id, shown.written)
        if changed[0].state is not State.LIVE:
            raise InputError("the lesson rests on one that it would replace; disable that one first")
        return replace(shown, displaced=tuple(changed[1:]))
