"""The lessons as text: TOML with one table a lesson and one field a line, so that it diffs well."""

import json
import tomllib
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Any

from core.annotate.annotation import Constant
from core.errors import InputError
from core.text import key_of, tokenise
from kb.knowledge import Knowledge
from kb.seed import CODES
from kb.taught.lessons import Lesson
from kb.taught.notebook import Case, Entry, Gist, Learnt, Notebook, State, Synonym, Written
from kb.teaching.cases import indexed_anew
from kb.teaching.changes import plan
from kb.teaching.preview import check, preview
from kb.teaching.settling import settled
from kb.teaching.verdicts import Plan, Rejected


def full_lesson(entry: Entry, notebook: Notebook) -> Lesson:
    """With its written answer as that is now, or as it will be once the lesson is approved."""
    if entry.written is None:
        return entry.lesson
    written = notebook.written[entry.written]
    if entry.state is State.PENDING:
        written = written.amended_by(entry.lesson)
    return replace(entry.lesson, text=written.text, title=written.title, expires=written.expires)


def search(notebook: Notebook, words: str, author: int | None) -> list[Entry]:
    wanted = key_of(tokenise(words)).split()

    def has_words(entry: Entry) -> bool:
        fields = [
            *full_lesson(entry, notebook).to_json().values(),
            *(rule.name for rule in entry.learnt.rules),
        ]
        text = key_of(tokenise(" ".join(map(str, [entry.state, entry.lesson.kind, *fields]))))
        return all(word in text for word in wanted)

    entries = [entry for entry in reversed(notebook.entries.values()) if author in (None, entry.author)]
    return list(filter(has_words, entries)) if wanted else entries


def exported(notebook: Notebook) -> str:
    return "\n".join(_table(entry, notebook) for entry in notebook.entries.values())


def imported(knowledge: Knowledge, text: str) -> Plan:
    """Adds the lessons that are not here yet, with their rules as they are. One that clashes is set aside."""
    try:
        tables = tomllib.loads(text).get("lesson", [])
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"this is not an export of lessons: {error}") from None
    if not isinstance(tables, list) or (text.strip() and not tables):
        raise InputError("this is not an export of lessons: it has no [[lesson]]")
    notebook = knowledge.notebook
    known = {_identity(full_lesson(each, notebook), each.learnt) for each in notebook.entries.values()}
    written = {each.text: each for each in notebook.written.values()}
    entries: list[Entry] = []
    for number, table in enumerate(tables, 1):
        try:
            entry = _entry(knowledge, table, notebook.next_id + len(entries))
            lesson = entry.lesson
            if _identity(lesson, entry.learnt) in known:
                continue
            if lesson.kind == "text":
                day = date.fromisoformat(table.get("written_on", date.today().isoformat()))
                fresh = Written(
                    len(written) + len(notebook.written) + 1, lesson.text, day, lesson.title, lesson.expires
                )
                answer = written.setdefault(lesson.text, fresh)
                entry = replace(entry, written=answer.id, lesson=replace(lesson, text=f"#{answer.id}"))
        except (InputError, TypeError, ValueError, AttributeError) as error:
            raise InputError(f"lesson {number} of the file: {error}") from None
        entries.append(entry)
    after = knowledge.taught(notebook.updated(entries, written.values()))
    entries = [_indexed(entry, after) for entry in entries]
    return plan(knowledge, "import", settled(knowledge, entries, State.BROKEN, None), list(written.values()))


def _identity(lesson: Lesson, learnt: Learnt) -> object:
    return replace(lesson, title="", expires=None), learnt


def _table(entry: Entry, notebook: Notebook) -> str:
    learnt, case = entry.learnt, entry.case
    fields = {
        **full_lesson(entry, notebook).to_json(),
        "state": entry.state,
        "author": entry.author,
        "taught_at": datetime.fromtimestamp(entry.created_at, UTC).isoformat(timespec="seconds"),
    }
    optional = {
        "written_on": entry.written and notebook.written[entry.written].date.isoformat(),
        "tree": learnt.language,
        "rules": learnt.text.splitlines(),
        "synonyms": [(phrase, each.type, each.features, each.iris) for phrase, each in learnt.synonyms],
        "gists": learnt.gists,
        "overrides": entry.was,
        "after": case and case.after,
        "case": case
        and [case.question, case.reading, case.choose, case.today.isoformat() if case.today else ""],
    }
    fields |= {name: value for name, value in optional.items() if value}
    return "[[lesson]]\n" + "".join(
        f"{name} = {_value(value, name == 'rules')}\n" for name, value in fields.items()
    )


def _value(value: Any, in_lines: bool = False) -> str:
    if in_lines:
        return "[\n" + "".join(f"  {_value(each)},\n" for each in value) + "]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")  # JSON is TOML but for DEL


def _entry(knowledge: Knowledge, table: dict[str, Any], number: int) -> Entry:
    lesson = Lesson.from_json(table)
    check(
        lesson
        if lesson.question or "case" in table
        else replace(lesson, question="erased", rephrase=lesson.rephrase and "erased")
    )
    if (
        lesson.fact
        and isinstance(verdict := preview(knowledge, lesson), Rejected)
        and verdict.why == "invalid"
    ):
        raise InputError(verdict.detail)
    synonyms = tuple(
        Synonym(
            str(phrase),
            Constant(str(kind), tuple((str(a), str(b)) for a, b in features), tuple(map(str, iris))),
        )
        for phrase, kind, features, iris in table.get("synonyms", ())
    )
    gists = tuple(Gist(str(wording), str(meaning)) for wording, meaning in table.get("gists", ()))
    learnt = Learnt(table.get("tree", ""), "\n".join(table.get("rules", ())), synonyms, gists)
    if (learnt.rules or synonyms) and learnt.language not in CODES:
        raise InputError(f'"tree" must be one of {", ".join(CODES)}')
    case = None
    if "case" in table:
        question, reading, choose, day = table["case"]
        today, after = date.fromisoformat(day) if day else None, str(table.get("after", ""))
        case = Case(str(question), str(reading), tuple(map(str, choose)), today, after=after)
    taught_at = datetime.fromisoformat(table["taught_at"]) if "taught_at" in table else datetime.now(UTC)
    was, state = tuple(map(str, table.get("overrides", ()))), State(table.get("state", State.LIVE))
    return Entry(
        number,
        lesson,
        learnt,
        case,
        None,
        was,
        state,
        None,
        int(table.get("author", 0)),
        taught_at.timestamp(),
    )


def _indexed(entry: Entry, knowledge: Knowledge) -> Entry:
    if entry.case is None or not entry.case.reading:
        return entry
    return replace(entry, case=indexed_anew(entry.case, knowledge.staff, knowledge.rules))
