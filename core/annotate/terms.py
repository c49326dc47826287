"""The ways to say an ontology's classes and properties in one language."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from core.annotate.annotation import CONCEPT, LIGHT, RELATION, UNIT, Sense
from core.annotate.phrasebook import Phrasebook
from core.language import Language, phrases
from core.ontology.graph import Label, Ontology
from core.ontology.schema import Types
from core.text import Phrase, Token, key_of, tokenise

FOREIGN_COST = 0.2
SYNONYM_COST = 0.3
PARTIAL_COST = 0.5
DEED_COST = 0.7
AMBIENT_COST = 2.2
NEXT_MEASURE_COST = 0.3
PARTICLES, HEADS, LONE_HEADS, VERBS = "particles", "heads", "lone_heads", "verbs"
PLAIN_NOUNS, COMPOUNDS = "plain_nouns", "compounds"
LABEL_PART, UNIT_PART = "part", "unit"
CLASS, NOUN = "class", "noun"


class TermTag(NamedTuple):
    type: str
    cost: float
    verb: bool = False
    part: str = ""  # LABEL_PART, or UNIT_PART for the "pages" in "number of pages"


class Terms:
    def __init__(self, ontology: Ontology, language: Language) -> None:
        self._ontology = ontology
        self._language = language
        schema = ontology.schema
        self._labels = {
            iri: self._spelt_out(ontology.labels(iri))
            for iri in (*sorted(schema.classes), *schema.properties)
        }
        self._verb_tails = phrases(language.lists["labels"].get("verb_tails", ""))
        self._parts_of_labels = Phrasebook[str]()
        for name in (PARTICLES, HEADS, LONE_HEADS, PLAIN_NOUNS, COMPOUNDS, VERBS):
            for phrase in phrases(language.lists["labels"].get(name, "")):
                self._parts_of_labels.add(phrase, name)
        for phrase in (phrase for listed in language.nouns for phrase in phrases(listed)):
            self._parts_of_labels.add(phrase, NOUN)
        for cls in schema.classes:
            for label in self._labels[cls]:
                self._parts_of_labels.add(tokenise(label.text), cls, any_marks=label.marks_unknown)
        self._headed: dict[str, set[str]] = {}  # the classes whose labels begin with a general noun
        for cls in schema.classes:
            for label in self._labels[cls]:
                for head in self._class_heads(tokenise(label.text), label):
                    self._headed.setdefault(key_of(head), set()).add(cls)
        self.book = Phrasebook[TermTag]()
        for iri, labels in self._labels.items():
            for label in labels:
                self._add(iri, label)
        self._add_deeds()
        self.kinds = {name: self._kind(cues) for name, cues in language.lists["kinds"].items()}
        self.measures = {name: self._measure(cues) for name, cues in language.lists["measures"].items()}
        self._idioms = {name: self._idiom(cues) for name, cues in language.lists["relations"].items()}

    def senses_of(
        self, kind: str, features: Mapping[str, str], iris: Sequence[str] = ()
    ) -> tuple[Sense, ...]:
        """The senses of a term that a rule or a word list spells out, less those that the ontology lacks."""
        schema = self._ontology.schema
        known = schema.classes if kind == CONCEPT else schema.properties
        owners = schema.subclasses(features["for"]) if "for" in features else frozenset()
        given = tuple(
            Sense((iri,), 0.0, owners, reversed="reversed" in features) for iri in iris if iri in known
        )
        if "about" in features:
            return self._idioms.get(features["about"], ())
        return given or self.measures.get(features.get("measure", ""), ())

    def mentions(self, iri: str, words: str) -> bool:
        """Whether the term's labels or its comment hold these words."""
        comment = tokenise(self._ontology.comment(iri, self._language.code) or "")
        return any(f" {words} " in f" {key_of(phrase)} " for phrase in (comment, *self._phrases(iri)))

    def words_of(self, iri: str) -> set[Token]:
        """The words of the term's labels, without the particles."""
        particles = self._language.label_words[PARTICLES]
        return {
            self._language.base_form(token)
            for phrase in (self._phrases(iri) if iri in self._labels else ())
            for token in phrase
            if token.key[0].isalnum() and token.key not in particles
        }

    def _phrases(self, iri: str) -> list[Phrase]:
        return [tokenise(label.text) for label in self._labels[iri]]

    def _add(self, iri: str, label: Label) -> None:
        kind = CONCEPT if iri in self._ontology.schema.classes else RELATION
        whole = tuple(token for token in tokenise(label.text) if token.key[0].isalnum())
        if not whole:
            return
        if label.language and not label.language.startswith(self._language.code):
            self.book.add(whole, TermTag(kind, FOREIGN_COST), iri)
            return
        core = self._trimmed(whole, label) or whole
        forms = [(whole, 0.0)]
        named = [tag for tag in self._tags(core, label) if ":" in tag] if kind == RELATION else []
        if named and self._is_subject(named[0], iri):
            core = whole  # "is student of" must not make "student" a relation
        # "In province" is said as "province", but that is the class first. Classes are listed by now.
        rivals = self.book.tags(core, any_marks=label.marks_unknown) if kind == RELATION else []
        cost = min((tag.cost + SYNONYM_COST for tag in rivals if tag.type == CONCEPT), default=0.0)
        forms.append((core, cost))
        forms += [(form, cost + SYNONYM_COST) for form in self._reworded(core, label)]
        uncut = self._parts(iri, whole, label) if label.marks_unknown and kind == RELATION else []
        for part in self._parts(iri, core, label) + uncut if kind == RELATION else ():
            ways = [(way, PARTIAL_COST + SYNONYM_COST) for way in self._synonyms(part, label)]
            self._list(kind, iri, label, [(part, PARTIAL_COST), *ways], self._sort_of(part, core))
        for head in self._class_heads(core, label) if kind == CONCEPT else ():
            forms += [(head, PARTIAL_COST), *((way, PARTIAL_COST) for way in self._synonyms(head, label))]
        if len(core) > 2 and self._language.lists["word_length"] > 1:
            forms.append((tokenise("".join(token.text[0] for token in core)), PARTIAL_COST))
        self._list(
            kind, iri, label, [each for each in forms if not each[1] or self._is_free(each[0], iri, label)]
        )
        if kind == CONCEPT:  # beside "internship places", "internship length" is their length
            verbs = [core[cut:] for cut in self._cuts(core, label) if VERBS in self._roles(core[cut:], label)]
            self._list(LIGHT, iri, label, [(verb, AMBIENT_COST) for verb in verbs if len(verb) > 1])

    def _is_free(self, form: Phrase, iri: str, label: Label) -> bool:
        """A class's own name, or its head, is no other word for another class or an unrelated property."""
        schema = self._ontology.schema
        named = {tag for tag in self._tags(form, label) if ":" in tag}
        if iri in schema.classes:
            headed = self._headed.get(key_of(form), {iri})
            return not named and iri in headed
        return not named or not schema.properties[iri].datatype or _is(label, key_of(form))

    def _class_heads(self, phrase: Phrase, label: Label) -> list[Phrase]:
        """The general noun in a class's label, if no class has it alone: "lecturer" in "guest lecturer"."""
        first = self._language.lists["head_first"]
        heads = [phrase[:cut] if first else phrase[cut:] for cut in self._cuts(phrase, label)]
        wanted = {NOUN, PLAIN_NOUNS, HEADS} if len(phrase) > 2 else {NOUN, PLAIN_NOUNS}
        found = [head for head in heads if self._roles(head, label) & wanted]
        if not found and len(phrase) == 4 and self._language.lists["word_length"] == 2:
            found = [phrase[:2] if first else phrase[2:]]  # two words of two syllables
        return [head for head in found if CLASS not in self._roles(head, label)]

    def _cuts(self, phrase: Phrase, label: Label) -> range:
        """Where a label may be taken apart: not inside a first word that only looks like two."""
        return range(1 + (COMPOUNDS in self._roles(phrase[:2], label)), len(phrase))

    def _spelt_out(self, labels: Sequence[Label]) -> list[Label]:
        """With one more for each label that has abbreviations in capitals, as column headers do."""
        found = list(labels)
        for label in labels:
            words = [
                next(
                    (
                        phrase
                        for _, phrase in self._language.abbreviations.get(token.key, ())
                        if token.text.isupper()
                    ),
                    (token,),
                )
                for token in tokenise(label.text)
            ]
            text = " ".join(token.text for phrase in words for token in phrase)
            if len(text.split()) > len(words) and not any(_is(each, text) for each in found):
                found.append(label._replace(text=text, from_iri=False))
        return found

    def _add_deeds(self) -> None:
        """Give a link to a class the verbs for what its members do, unless a property has them already.

        A timetable's column says "lecturer", and students ask who "teaches".
        """
        schema = self._ontology.schema
        additions = []
        for doers, listed in self._language.lists.get("deeds", {}).items():
            verbs = [
                verb
                for verb in phrases(listed)
                if not any(tag.cost < PARTIAL_COST for tag in self.book.tags(verb))
            ]
            nouns = set(map(key_of, phrases(doers)))
            classes = {cls for cls in schema.classes if nouns & set(map(key_of, self._phrases(cls)))}
            labelled = self._labelled(phrases(doers))
            for iri, prop in schema.properties.items():
                by_name = iri in labelled and (
                    not prop.datatype or nouns & set(map(key_of, self._phrases(iri)))
                )
                if by_name or any(end in classes for _, end in prop.links):
                    additions += [(verb, iri) for verb in verbs]
        for verb, iri in additions:
            self.book.add(verb, TermTag(RELATION, DEED_COST, verb=True), iri)

    def _list(
        self, kind: str, iri: str, label: Label, forms: list[tuple[Phrase, float]], part: str = ""
    ) -> None:
        for tail in self._verb_tails:
            forms = forms + [(form + tail, cost) for form, cost in forms if self._is_verb(form, label)]
        for form, cost in forms:
            tag = TermTag(kind, cost, self._is_verb(form, label), part)
            # Synonyms come from the word lists with their diacritics, whatever the label has.
            any_marks = label.marks_unknown and not any(token.marks for token in form)
            lemmas = tuple(replace(token, key=self._language.lemma(token.key)) for token in form)
            for spelling in {form, lemmas}:
                self.book.add(spelling, tag, iri, any_marks=any_marks)

    def _sort_of(self, part: Phrase, label: Phrase) -> str:
        words = self._language.words
        counts = any(entry.type == "Count" for entry in words.tags(label[: -len(part)]))
        return UNIT_PART if counts and any(entry.type == UNIT for entry in words.tags(part)) else LABEL_PART

    def _tags(self, phrase: Phrase, label: Label) -> list[str]:
        """The lists that hold this part of a label, and the classes that it names."""
        return self._parts_of_labels.tags(phrase, any_marks=label.marks_unknown)

    def _roles(self, phrase: Phrase, label: Label) -> set[str]:
        return {CLASS if ":" in tag else tag for tag in self._tags(phrase, label)}

    def _is_subject(self, cls: str, prop: str) -> bool:
        members, links = self._ontology.schema.subclasses(cls), self._ontology.schema.properties[prop].links
        return any(subject in members for subject, _ in links) and not any(end in members for _, end in links)

    def _is_verb(self, phrase: Phrase, label: Label) -> bool:
        """Whether the phrase is listed verbs, with nothing but particles and generic nouns about them."""
        if self._roles(phrase[:1], label) & {HEADS, LONE_HEADS}:
            return False
        has_verb = {0: False}  # for each position that the phrase can be spelt up to
        for start in range(len(phrase)):
            for end in range(start + 1, len(phrase) + 1) if start in has_verb else ():
                roles = self._roles(phrase[start:end], label)
                if roles & {VERBS, PARTICLES} or (has_verb[start] and roles - {NOUN, PLAIN_NOUNS, COMPOUNDS}):
                    has_verb[end] = has_verb.get(end, False) or has_verb[start] or VERBS in roles
        return has_verb.get(len(phrase), False)

    def _trimmed(self, phrase: Phrase, label: Label) -> Phrase:
        """Without the particles at its ends: "is member of" is said as "member"."""
        while phrase and PARTICLES in self._roles(phrase[:1], label):
            phrase = phrase[1:]
        while phrase and PARTICLES in self._roles(phrase[-1:], label):
            phrase = phrase[:-1]
        return phrase

    def _synonyms(self, phrase: Phrase, label: Label) -> list[Phrase]:
        marks = [token.marks for token in phrase]
        key = " ".join(self._language.lemma(token.key) for token in phrase)
        table = self._language.synonyms
        return [
            way
            for listed, way in table.get(key_of(phrase)) or table.get(key) or ()
            if label.marks_unknown or marks == [token.marks for token in listed]
        ]

    def _reworded(self, phrase: Phrase, label: Label) -> Iterator[Phrase]:
        """With a synonym in place of any one run of its words."""
        shortest = min(len(phrase), self._language.lists["word_length"])
        for start in range(len(phrase)):
            for end in range(start + shortest, len(phrase) + 1):
                for way in self._synonyms(phrase[start:end], label):
                    yield phrase[:start] + way + phrase[end:]

    def _parts(self, iri: str, phrase: Phrase, label: Label) -> list[Phrase]:
        """What is left of a property's label without a generic word or a class, and its leading words.

        "Exam date" is asked as "when is the exam"; "head of department" as "head".
        """
        found: list[Phrase] = []
        for cut in self._cuts(phrase, label):
            left, right = self._trimmed(phrase[:cut], label), self._trimmed(phrase[cut:], label)
            head, tail = (left, right) if self._language.lists["head_first"] else (right, left)
            head_roles, tail_roles = self._roles(head, label), self._roles(tail, label)
            if head_roles & {HEADS, CLASS, NOUN}:
                # Without its diacritics a last syllable may only look like a particle.
                found += [tail, phrase[cut:]] if label.marks_unknown and head is left else [tail]
            if LONE_HEADS in head_roles and not self._ontology.schema.properties[iri].datatype:
                continue  # the link in a column of codes is to things, not to codes
            whole_word = len(head) >= self._language.lists["word_length"]
            if (
                tail_roles & {HEADS, CLASS, NOUN}
                or head_roles & {HEADS, LONE_HEADS, PLAIN_NOUNS}
                or whole_word
            ):
                found.append(head)
        return [part for part in found if part and CLASS not in self._roles(part, label)]

    def _kind(self, cues: dict[str, str]) -> Types:
        """The types that a question word such as "who" or "when" can stand for."""
        schema = self._ontology.schema
        nouns = set(map(key_of, phrases(cues.get("classes", ""))))
        classes = [cls for cls in schema.classes if not nouns.isdisjoint(self._class_nouns[cls])]
        types = frozenset().union(*map(schema.subclasses, classes))
        types |= schema.value_types(*cues["datatypes"].split()) if "datatypes" in cues else frozenset()
        families = cues.get("labelled", "").split()
        others = self._labelled(phrases(cues.get("unless", "")))
        for iri in set(self._labelled(phrases(cues.get("properties", "")))).difference(others):
            prop = schema.properties[iri]
            if (prop.datatype or "thing") in families:
                types |= {target for _, target in prop.links} or prop.range or {iri}
        return types

    @cached_property
    def _class_nouns(self) -> dict[str, list[str]]:
        """The keys of each class's labels, as they stand and in the singular."""
        lemma = self._language.lemma
        return {
            cls: [key for key in map(key_of, self._phrases(cls)) for key in (key, lemma(key))]
            for cls in self._ontology.schema.classes
        }

    def _measure(self, cues: str) -> tuple[Sense, ...]:
        """The properties that an adjective may speak of, the likeliest first."""
        schema = self._ontology.schema
        ordered = schema.value_types("number", "date", "time")
        senses: dict[str, Sense] = {}
        for cue in map(str.strip, cues.split("|")):
            rank = len({sense.cost for sense in senses.values()})
            family = schema.value_types(cue[1:]) if cue.startswith("@") else None
            found = sorted(ordered.intersection(family or self._labelled(phrases(cue))))
            # "Population" is the population before it is the population density.
            exact = [iri for iri in found if any(_is(label, cue) for label in self._labels[iri])]
            for iri in found:
                cost = (rank + (bool(exact) and iri not in exact)) * NEXT_MEASURE_COST
                senses.setdefault(iri, Sense((iri,), cost, reversed=cue.startswith("-")))
        return tuple(senses.values())

    def _idiom(self, cues: str) -> tuple[Sense, ...]:
        """A cue after "=" is a whole label: "quantity" counts the thing, "quantity of seats" does not."""
        found = [
            iri
            for cue in map(str.strip, cues.split("|"))
            for iri in self._labelled(phrases(cue.removeprefix("=")))
            if not cue.startswith("=") or any(_is(label, cue[1:]) for label in self._labels[iri])
        ]
        return tuple(Sense((iri,)) for iri in dict.fromkeys(found))

    def _labelled(self, cues: list[Phrase]) -> list[str]:
        """The properties with one of these phrases in a label."""
        return [
            iri
            for iri in self._ontology.schema.properties
            if any(_holds(label, cue) for label in self._labels[iri] for cue in cues)
        ]


def _is(label: Label, cue: str) -> bool:
    return key_of(tokenise(label.text)) == key_of(tokenise(cue))


def _holds(label: Label, cue: Phrase) -> bool:
    words, wanted = (
        [(token.key, "" if label.marks_unknown else token.marks) for token in phrase]
        for phrase in (tokenise(label.text), cue)
    )
    return any(words[start : start + len(wanted)] == wanted for start in range(len(words)))
