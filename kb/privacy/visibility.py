"""Decides which classes and properties are staff-only."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from pyoxigraph import Literal, NamedNode, Store

from core.ontology.vocabulary import ALT_LABELS, COMMENTS, LABELS
from kb.privacy.defaults import Defaults, confined_to
from kb.privacy.prose import Prose
from kb.privacy.schema import Schema, reach
from kb.sources import Written
from kb.sources import vocabulary as v
from kb.sources.individuals import subjects
from kb.sources.words.privacy import words

PUBLIC, STAFF = "public", "staff"


@dataclass(frozen=True)
class Hidden:
    """The IRIs of what only staff may see."""

    classes: frozenset[str] = frozenset()
    properties: frozenset[str] = frozenset()
    # Classes defined by a hidden property. Their members stay, but who they are cannot be asked.
    defined: frozenset[str] = frozenset()
    # Values of public properties that tell of a private person, each after its property.
    values: frozenset[tuple[str, str]] = frozenset()
    written: frozenset[Written] = frozenset()  # the written answers that do
    staff: frozenset[str] = frozenset()  # lists of staff: they are open, but an unknown column on them is not

    def __bool__(self) -> bool:
        return bool(self.classes or self.properties or self.values)


def staff_only(
    store: Store,
    overrides: Mapping[str, str] | None = None,
    *,
    written: Iterable[Written] = (),
    bundled: bool = False,
) -> Hidden:
    """What is hidden, by an admin's overrides (IRI to PUBLIC or STAFF), else annotations, else the defaults.

    Opening a class shows its members' names; each of its properties is opened by itself.
    `bundled` is for the fictional university, and only when no data is configured.
    """
    schema = Schema(store)
    annotations = [
        (quad.subject.value, quad.object.value.strip().lower() if isinstance(quad.object, Literal) else STAFF)
        for quad in store.quads_for_pattern(None, v.VISIBILITY, None)
        if isinstance(quad.subject, NamedNode)
    ]
    # Of two annotations the stricter holds, and a misspelt one hides.
    chosen = dict(sorted(annotations, key=lambda pair: pair[1] != PUBLIC)) | dict(overrides or {})
    opened = {iri for iri, visibility in chosen.items() if visibility == PUBLIC}
    closed = chosen.keys() - opened
    classes = schema.below(closed & schema.classes)
    properties, staff = closed & schema.properties, set[str]()
    if bundled:
        properties |= {iri for iri in schema.properties if v.local_name(iri) in words("birth_date")}
    else:
        defaults = Defaults(schema)
        classes |= defaults.classes
        properties |= defaults.properties
        staff = defaults.staff
    # An admin sees only the sheets, so the class that stands over them opens with the last of them.
    opened |= {iri for iri in schema.groupings if not (schema.below([iri]) - {iri}) & (classes - opened)}
    properties |= confined_to(schema, classes - opened)
    properties = reach(properties - opened, schema.subproperties) - opened
    defined = {kind for kind, prop in schema.defining if prop in properties}
    hidden = Hidden(frozenset(classes - opened), frozenset(properties), frozenset(defined))
    if bundled:
        return hidden
    prose = Prose(store, schema.classes - classes)
    wholly = hidden.classes - schema.above(schema.classes - hidden.classes)
    unseen = {node for iri in wholly for node in subjects(store, v.TYPE, NamedNode(iri))}
    texts = {*filter(schema.holds_text, schema.properties), *LABELS, *ALT_LABELS, *COMMENTS}
    return replace(
        hidden,
        values=frozenset(prose.in_properties(texts - properties - opened, unseen)),
        staff=frozenset(staff),
        written=frozenset(row for row in written if prose.subject_of(f"{row.question} {row.answer}")),
    )
