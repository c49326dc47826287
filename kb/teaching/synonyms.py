"""The simplest account of a difference: one phrase stands for one term."""

from collections.abc import Iterator
from itertools import groupby, islice, permutations, product
from typing import NamedTuple

from core.annotate.annotation import ADJECTIVE, LIGHT, RELATION, WORD, Constant
from core.expression import Call, Term
from core.text import key_of
from kb.taught.notebook import Gist, Learnt, Synonym
from kb.teaching.alignment import MOST, PLAIN_COST, Alignment, Role, constant_of

SUPERLATIVE = "Superlative"
LONGEST_PHRASE = 7  # tokens
MOST_STRETCHES = 3
MOST_PHRASES = 5
MOST_COMBINATIONS = 60

Span = tuple[int, int]


class Meaning(NamedTuple):
    constant: Constant
    words: str
    span: Span = (0, 0)  # of the other question


def synonym_drafts(alignment: Alignment, language: str) -> Iterator[Learnt]:
    """The likeliest first. Each stretch with an unknown word needs a synonym of its own."""
    stretches = _stretches(alignment)
    puzzling = [spans for spans, unknown in stretches if unknown]
    meanings = list({each.constant: each for each in _meanings(alignment)}.values())
    if len(puzzling) > MOST_STRETCHES or not all(puzzling):
        return
    if len(puzzling) > 1:
        meanings = [each for each in meanings if each.constant.type != LIGHT]  # which is which is a guess
        firsts = [span for spans in puzzling for span in spans[:1]]
        choices = [tuple(zip(firsts, each, strict=True)) for each in permutations(meanings, len(firsts))]
    else:
        spans = puzzling[0] if puzzling else [span for spans, _ in stretches for span in spans[:3]]
        choices = [(each,) for each in product(spans[:MOST_PHRASES], meanings)]
    whole = (each for each in choices if not alignment.unexplained([meaning.span for _, meaning in each]))
    for choice in islice(whole, MOST_COMBINATIONS):
        said = [
            (alignment.question.words(*each).lower(), meaning)
            for span, meaning in choice
            for each in dict.fromkeys((span, alignment.trimmed(*span)))
        ]
        synonyms = tuple(Synonym(phrase, meaning.constant) for phrase, meaning in said)
        yield Learnt(language, "", synonyms, tuple(Gist(phrase, meaning.words) for phrase, meaning in said))


def _stretches(alignment: Alignment) -> list[tuple[list[Span], bool]]:
    """Each stretch that is not shared: the phrases in it, and whether it has an unknown word."""
    pieces, found = alignment.pieces, []
    for shared, run in groupby(range(len(pieces)), lambda at: pieces[at].role is Role.SHARED):
        places = list(run)
        unknown = alignment.unknown.intersection(range(pieces[places[0]].start, pieces[places[-1]].end))
        ranked = []
        for first, last in product(places, places) if not shared else ():
            start, end = pieces[first].start, pieces[last].end
            roles = [piece.role for piece in pieces[first : last + 1]]
            if (
                Role.WORD in roles
                and end - start <= LONGEST_PHRASE
                and unknown.issubset(range(start, end))
                and not alignment.is_known(start, end)
                and all(token.key[0].isalnum() for token in alignment.question.tokens[start:end])
            ):
                ranked.append(
                    (alignment.left_out(first, last), Role.ASKING in roles, end - start, start, end)
                )
        if not shared:
            found.append(([(start, end) for *_, start, end in sorted(ranked)], bool(unknown)))
    return found


def _meanings(alignment: Alignment) -> Iterator[Meaning]:
    """What the other question has and this one lacks, each with its words."""
    wording, used, target = alignment.wording, alignment.used, alignment.target
    lacking = [segment for segment in alignment.parse.segments if segment not in alignment.twins]

    def said(constant: Constant, start: int, end: int) -> Meaning:
        names = [target.engine.ontology.name(iri, target.language) for iri in constant.iris]
        own_words = wording.text == alignment.question.text
        return Meaning(
            constant, ", ".join(names) if own_words and names else wording.words(start, end), (start, end)
        )

    for parse in alignment.parse.walk():
        match parse.expression:
            case Call("most", (Term(adjective), relation, *_)):
                constant = constant_of(adjective, used)
                if isinstance(relation, Term):
                    order = (("order", adjective.features.get("order", "high")),)
                    constant = Constant(SUPERLATIVE, order, constant_of(relation.annotation, used).iris)
                own = [
                    each for each in parse.segments if all(each not in part.segments for part in parse.parts)
                ]
                said_too = [each for each in own if each not in lacking]
                if all(MOST in each.annotations for each in said_too):
                    kind = ADJECTIVE if said_too else SUPERLATIVE
                    yield said(Constant(kind, constant.features, constant.iris), own[0].start, own[-1].end)
    for segment in lacking:
        for annotation in alignment.meanings(segment):
            if annotation.type != WORD and not annotation.unknown:
                yield said(constant_of(annotation, used), annotation.start, annotation.end)
    named = {iri for term in alignment.terms for iri in constant_of(term, used).iris}
    schema = target.engine.ontology.schema
    named |= {step.property for iri, step in schema.same_as.items() if iri in named}
    named |= {iri for iri, step in schema.same_as.items() if step.property in named}
    for iri in sorted(used.intersection(schema.properties) - named):  # the other question left it unsaid
        yield Meaning(Constant(RELATION, (), (iri,)), target.engine.ontology.name(iri, target.language))
    mine = f" {key_of(alignment.question.tokens)} "
    for light in wording.annotations if not lacking else ():
        words = key_of(wording.tokens[light.start : light.end])
        outside = not any(each.start <= light.start < each.end for each in alignment.parse.segments)
        if (
            light.type == LIGHT
            and light.cost < PLAIN_COST
            and outside
            and words.isalpha()
            and f" {words} " not in mine
        ):
            yield said(constant_of(light, used), light.start, light.end)
