"""Turning a sentence round its question words: "she teaches which courses" -> the courses she teaches."""

from msgspec.structs import replace

from core.mapping.fit import asks, attach
from core.meaning import ANYTHING, All, Asked, Either, Named, Related, Set, all_of, conjuncts, turned


def focused(meaning: Set, context: Set = ANYTHING) -> list[Asked]:
    """One set for each question word, holding all that the rest of the sentence says of it."""
    match meaning:
        case Asked(part):
            return [replace(meaning, part=attach(part, context))]
        case Related(path, to):
            return focused(to, Related(turned(path), context))
        case Either(parts):
            return [asked for part in parts for asked in focused(part, context)]
        case All(parts):
            said = all_of(*(part for part in parts if not asks(part)), context)
            return [asked for part in parts if asks(part) for asked in focused(part, said)]
    return []


def with_implied_questions(meaning: Set) -> Set:
    """After a name, a property with no value asks for it, and "A or B" asks which."""
    if isinstance(meaning, Either):
        return Either(tuple(map(with_implied_questions, meaning.parts)))
    subject, *said = conjuncts(meaning)
    if not isinstance(subject, Named):
        return meaning
    return all_of(subject, *map(_as_question, said))


def _as_question(part: Set) -> Set:
    if isinstance(part, Related) and not asks(part) and (part.to is ANYTHING or isinstance(part.to, Either)):
        return Related(part.path, Asked(part.to))
    return part
