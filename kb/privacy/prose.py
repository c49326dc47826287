"""Finds free text that tells something of a private person, such as a note with a student's mark.

A text is judged by its own words and the public names. Looking its names up on the staff-only lists would
catch more, but whether it is shown would then tell who is on them.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import pairwise

from pyoxigraph import Literal, NamedNode, Store

from kb.sources import vocabulary as v
from kb.sources.individuals import Node, names, objects, subjects
from kb.sources.sheets.people import without_titles
from kb.sources.words import entries, phrases, spelling, unaccented
from kb.sources.words.privacy import says, words

_WORDS = entries("privacy")
_SURNAMES = "|".join(form for name in entries("sheets")["surnames"] for form in (name, name.upper()))
_SURNAME = re.compile(rf"\b(?:{_SURNAMES})(?= [^\W\d])")
_FAMILIAR = re.compile(rf"\b(?i:{'|'.join(_WORDS['familiar'])}) (?=[^\W\d])")
_CODE = re.compile(_WORDS["code_pattern"], re.IGNORECASE)
_MARK = re.compile(_WORDS["mark_pattern"], re.IGNORECASE)
_IDENTITY_NUMBER = re.compile(r"(?<![\w.,])(?:\d{12}|\d{9}|[A-Z]\d{7})(?!\w)")
_CAPITALISED_RUN = re.compile(r"[^\W\d]+(?: [^\W\d]+){0,4}")
_BEFORE, _NEAR = 30, 100  # characters
_SECRETS = ("secret_lists", "identity", "personal", "mishaps")
_CUES = {  # how each telling phrase starts
    (parts[0], parts[1]) if parts[1:] else parts[0]
    for kind in (*_SECRETS, "private_people", "familiar")
    for cue in _WORDS[kind]
    for parts in (cue.split(), unaccented(cue).split())
}


class Prose:
    def __init__(self, store: Store, public_classes: Collection[str]) -> None:
        self._store, self._public_classes = store, public_classes

    def in_properties(self, properties: Iterable[str], unseen: set[Node]) -> Iterator[tuple[str, str]]:
        """The telling values of these properties, each after its property. `unseen` things are skipped."""
        for prop in map(NamedNode, properties):
            if not self._store.query(f'ASK {{ ?s {prop} ?text FILTER(CONTAINS(?text, " ")) }}'):
                continue
            is_remark = says("remarks", names(self._store, prop))
            cells = defaultdict(list)
            for subject, _, value, _ in self._store.quads_for_pattern(None, prop, None):
                if isinstance(value, Literal) and subject not in unseen:
                    cells[subject].append(value.value)
            # A cell may have been read as several values. A label made of cells is judged by those.
            for texts in {tuple(sorted(texts)) for texts in cells.values()}:
                is_composite = prop == v.LABEL and v.LABEL_JOINER in texts[0]
                if not is_composite and self.subject_of("; ".join(texts), is_remark):
                    yield from ((prop.value, text) for text in texts)

    def subject_of(self, text: str, is_remark: bool = False) -> str | None:
        """The name, code or identity number of the private person that the text tells of, if any."""
        text = unicodedata.normalize("NFC", text)
        if not (is_remark or _has_cue(text)):
            return None
        for number in _IDENTITY_NUMBER.finditer(text):
            if says("identity", [_before(text, number.start())]):
                return number[0]
        mentions = {code.start(): code[0] for code in _CODE.finditer(text)}
        for pronoun in _FAMILIAR.finditer(text):
            if len(name := _capitalised(text, pronoun.end())) in (1, 2):
                mentions[pronoun.end()] = " ".join(name)
        for surname in _SURNAME.finditer(text):
            name, before = _capitalised(text, surname.start()), _before(text, surname.start())
            full = " ".join(name)
            if len(name) < 2 or words("not_people").rest_of(full) is not None:
                continue
            if words("private_people").ends(before) or words("familiar").ends(before):
                return full
            if len(name) > 2 and not self._is_public(full, before):
                if is_remark:
                    return full
                mentions[surname.start()] = full
        return next(
            (who for at, who in mentions.items() if _is_delicate(text[max(0, at - _NEAR) : at + _NEAR])), None
        )

    def _is_public(self, name: str, before: str) -> bool:
        """A member of staff, or a street or a prize that is named after someone."""
        leads = phrases("sheets", "titles"), words("staff"), words("named_after")
        return any(each.ends(before) for each in leads) or spelling(name) in self._public_names

    @cached_property
    def _public_names(self) -> set[str]:
        return {
            spelling(without_titles(label.value))
            for iri in self._public_classes
            for member in subjects(self._store, v.TYPE, NamedNode(iri))
            for label in objects(self._store, member, v.LABEL)
        }


def _has_cue(text: str) -> bool:
    """A quick first look, as most texts have no word that could give anything away."""
    parts = re.findall(r"[^\W\d]+", text.lower())
    worded = not _CUES.isdisjoint([*parts, *pairwise(parts)])
    return worded or bool(_MARK.search(text) or _IDENTITY_NUMBER.search(text))


def _before(text: str, place: int) -> str:
    return re.split(r"[;\n]|(?<=\w{4})\. ", text[max(0, place - _BEFORE) : place])[-1]


def _capitalised(text: str, start: int) -> list[str]:
    run = _CAPITALISED_RUN.match(text, start)
    parts = run[0].split() if run else []
    return parts[: next((at for at, part in enumerate(parts) if not part[0].isupper()), None)]


def _is_delicate(text: str) -> bool:
    return bool(_MARK.search(text) or _IDENTITY_NUMBER.search(text)) or any(says(k, [text]) for k in _SECRETS)
