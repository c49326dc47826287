import tomllib
from pathlib import Path
from string import Formatter

import pytest

from core.errors import InputError
from kb import sources
from kb.sources import faults


def test_every_fault_has_the_same_details_in_each_language():
    def details(sentences):
        return {
            key: {part[1] for part in Formatter().parse(text)} - {None} for key, text in sentences.items()
        }

    said = tomllib.loads(Path(faults.__file__).with_suffix(".toml").read_text("utf-8"))
    assert details(said["vi"]) == details(said["en"])


@pytest.mark.parametrize(
    ("name", "content", "start"),
    [
        (
            "a.csv",
            "Tên,Phí\nCà phê,5".encode("cp1258", "replace"),
            "a.csv, dòng 1: tệp không dùng bảng mã UTF-8",
        ),
        ("a.xlsx", b"\xd0\xcf\x11\xe0", "a.xlsx: không mở được tệp .xlsx này"),
        ("a.ttl", b"\n<a:a> {x}", "a.ttl, dòng 2: không đọc được"),
    ],
)
def test_a_fault_is_told_in_vietnamese(tmp_path, name, content, start):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError) as caught:
        sources.read(tmp_path / name)
    assert caught.value.said_in("vi").startswith(start)
