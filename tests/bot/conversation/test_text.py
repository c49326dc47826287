from hypothesis import given, settings
from hypothesis import strategies as st

from bot.conversation.text import PAGE_LENGTH, PAGE_LINES, bold, length, pages, split


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text("aệ😀 \n", max_size=40), max_size=5))
def test_splitting_keeps_every_character_within_the_limit(texts):
    pieces = split([bold(text) for text in texts], limit=7)
    assert "".join(part.text for piece in pieces for part in piece) == "".join(texts)
    assert all(sum(length(part.text) for part in piece) <= 7 for piece in pieces)


def test_pages_hold_every_row_however_long():
    rows = [*map(str, range(60)), "😀" * 5000]
    book = pages(rows)
    assert "".join(row for page in book for row in page) == "".join(rows)
    assert all(len(page) <= PAGE_LINES and length("".join(page)) <= PAGE_LENGTH for page in book)
