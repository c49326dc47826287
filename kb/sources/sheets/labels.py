"""The words that people ask by, beyond a sheet's name and its headers as they stand."""

import re
from collections import Counter
from collections.abc import Sequence

from kb.sources.labels import alternatives
from kb.sources.sheets import naming
from kb.sources.sheets.column import Column
from kb.sources.sheets.headers import words
from kb.sources.sheets.members import Members
from kb.sources.sheets.sheet import Sheet
from kb.sources.words import Phrases, entries, phrases, spelling, tokens

_OFTEN = 0.4


def nicknames(sheet: Sheet, sheets: list[Sheet]) -> list[str]:
    """Other words for a sheet's rows, where nothing else is called so."""
    label, listed = naming.spelt_out(sheet.label), entries("sheets")["class_words"]
    found = []
    if sheet.name:
        found += [word for name in listed if spelling(name) == spelling(label) for word in listed[name]]
        found += _shared_openings(sheet)
    if head := _kind_of_people(sheet):
        found += [head, *naming.synonyms(head)]
    code = sheet.code or sheet.columns[0]
    if code.is_code and code not in sheet.links and (coded := naming.noun_of(code.label)):
        found += [coded, *listed.get(coded, ())]  # "Mã trận" is that of a "trận"
    others = [other for other in sheets if other is not sheet]
    taken = Phrases(
        [
            *(name for other in others for name in (*other.labels, _kind_of_people(other))),
            *(other.noun for other in others if other.name),
            *(
                naming.spelt_out(column.label)
                for each in sheets
                for column in each.columns
                if column is not each.name
                if column not in each.links or each.links[column].target is not sheet
            ),
        ]
    )
    heads = {spelling(other.label.partition(" ")[0]) for other in others} - {
        spelling(label.partition(" ")[0])
    }
    return [word for word in found if word not in taken and spelling(word) not in heads]


def _shared_openings(sheet: Sheet) -> list[str]:
    """Rows called "Phòng Tra cứu" and "Phòng Ngoại văn" are each a "phòng"."""
    openings = Counter(name.partition(" ")[0].lower() for name in sheet.names if " " in name)
    common = [word for word, count in openings.items() if count >= max(3, _OFTEN * sheet.size)]
    return [word for word in common if word in words("openings") and not sheet.is_people]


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
        return [label, meant, *_by_unit(column)]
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
    unsaid = [_counted(spelt[0]), *_by_unit(column), *_implied(column), *_whose(sheet, column)]
    return naming.distinct([naming.readable(forms[0]), *forms[1:], *spelt, *telling, *unsaid])


def _implied(column: Column) -> list[str]:
    """What a header leaves unsaid: that "Hotline" is a phone number, or the 2026 in it a year."""
    listed, (*first, last) = entries("sheets"), tokens(column.label) or ("",)
    if column.is_phone and column.label in words("phone") and column.label not in words("not_a_phone"):
        return [listed["phone_label"]]
    if first and re.fullmatch(r"20\d\d", last) and listed["year"] not in first:
        return [" ".join([*first, listed["year"], last])]
    return [listed["endings"][last]] if last in listed["endings"] else []


def _whose(sheet: Sheet, column: Column) -> list[str]:
    """A bare "SĐT" just after "Người quản lý" is that person's."""
    at = sheet.columns.index(column)
    person = naming.spelt_out(sheet.columns[at - 1].label) if at else ""
    is_contact = column.label in words("phone") or column.label in words("email")
    if not is_contact or sheet.is_people or not words("doers").found_in(person):
        return []
    return [f"{each} {person}" for each in (naming.spelt_out(column.label), *_implied(column))]


def _counted(label: str) -> str:
    """ "Số lượng chỗ" is also "số chỗ"."""
    things = words("quantity").rest_of(label)
    return f"{entries('sheets')['number'][0]} {things}" if things else ""


def _by_unit(column: Column) -> list[str]:
    """ "Thời hạn (ngày)" is asked for as a number of days."""
    listed, unit = entries("sheets"), column.header_unit.lower()
    said = listed["unit_names"].get(unit) or [naming.spelt_out(unit)] * (unit in listed["units"])
    return [f"{listed['number'][0]} {each}" for each in said if each]


def _with_sheet_names(header: str, sheets: Sequence[Sheet | Members]) -> str:
    """The header "Mã KH" is "mã khóa học" beside a sheet of that name. Listed short forms come first."""
    names = [tokens(name) for sheet in sheets for name in (sheet.noun, sheet.label)]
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
