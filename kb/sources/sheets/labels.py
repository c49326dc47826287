"""The words that people ask by, beyond a sheet's name and its headers as they stand."""

from collections.abc import Sequence

from kb.sources.labels import alternatives
from kb.sources.sheets import naming
from kb.sources.sheets.column import Column
from kb.sources.sheets.headers import words
from kb.sources.sheets.members import Members
from kb.sources.sheets.sheet import Sheet
from kb.sources.words import Phrases, entries, phrases, spelling, tokens


def nicknames(sheet: Sheet, sheets: list[Sheet]) -> list[str]:
    """Other words for a sheet's rows, where nothing else is called so."""
    if not sheet.name:
        return []
    label = naming.spelt_out(sheet.label)
    listed = entries("sheets")["class_words"]
    found = [word for name in listed if spelling(name) == spelling(label) for word in listed[name]]
    if head := _kind_of_people(sheet):
        found += [head, *naming.synonyms(head)]
    others = [other for other in sheets if other is not sheet]
    taken = Phrases(
        [
            *(name for other in others for name in (*other.labels, _kind_of_people(other))),
            *(
                naming.spelt_out(column.label)
                for each in sheets
                for column in each.columns
                if column is not each.name
                if column not in each.links or each.links[column].target is not sheet
            ),
        ]
    )
    return [word for word in found if word not in taken]


def _kind_of_people(sheet: Sheet | Members) -> str:
    """The sheet "GV hướng dẫn" lists "giảng viên"."""
    label = naming.spelt_out(sheet.label)
    spans = [span for kind in ("staff", "private_people") for span in phrases("privacy", kind).spans(label)]
    end = max((end for start, end in spans if start == 0), default=0)
    return " ".join(tokens(label)[:end]) if sheet.is_people else ""


def property_labels(sheet: Sheet, column: Column, sheets: list[Sheet]) -> list[str]:
    """The label of a column's property, then its other forms."""
    label, link = column.label, sheet.links.get(column)
    is_amount = not link and column.datatype in ("integer", "decimal")
    forms = [label, sheet.table.subheaders.get(column.index, ""), *alternatives(label, is_amount)]
    if is_amount and (meant := entries("sheets")["amount_abbreviations"].get(label.lower())):
        return [label, meant]
    dispensable = [[*sheet.labels, sheet.noun] if sheet.name else [], entries("sheets")["measured_in"]]
    if link:
        if column.is_code or link.twins or words("name").rest_of(label) or label in words("full_name"):
            # What "Mã GV" leads to is a lecturer, not a code.
            nouns = (naming.noun_of(_with_sheet_names(c.label, [link.target])) for c in (*link.twins, column))
            forms.insert(0, next(filter(None, nouns), link.target.label))
        if _holds_codes(sheet, column):
            forms.append(link.target.label)
        dispensable.append([_kind_of_people(link.target)])  # "Giảng viên hướng dẫn" is who "hướng dẫn"
    elif column.unit and column.unit not in words("units") and not words("currencies").found_in(column.unit):
        forms.append(column.header.replace("(", "").replace(")", ""))
    spelt = [naming.spelt_out(_with_sheet_names(form, sheets)) for form in forms]
    shorter = [Phrases(names).without(spelt[0]) for names in dispensable]
    # "Trưởng khoa" and "Lớp trưởng" must not become "trưởng", nor "Số phòng" "số".
    telling = [form for form in shorter if form not in words("too_vague")]
    return naming.distinct([naming.readable(forms[0]), *forms[1:], *spelt, *telling])


def _with_sheet_names(header: str, sheets: Sequence[Sheet | Members]) -> str:
    """The header "Mã KH" is "mã khóa học" beside a sheet of that name. Listed short forms come first."""
    names = [tokens(sheet.label) for sheet in sheets]
    initials = {"".join(word[0] for word in name): " ".join(name) for name in names if len(name) > 1}
    return " ".join(
        initials.get(word, word) if word.upper() in header else word
        for word in tokens(naming.spelt_out(header))
    )


def _holds_codes(sheet: Sheet, column: Column) -> bool:
    """Whether the column is this sheet's one way to another, and goes by that sheet's codes."""
    target = sheet.links[column].target
    ways = sum(link.target is target for link in sheet.links.values())
    return target is not sheet and ways == 1 and not (set(column.texts) - {""}).isdisjoint(target.codes)
