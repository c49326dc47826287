import re
from dataclasses import replace
from io import StringIO
from pathlib import Path

import pytest
from dotenv import dotenv_values

from bot.settings import VARIABLES, Settings, load_settings, shareable
from core.errors import InputError


def test_the_environment_overrides_dotenv(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("KBQAS_ADMINS=1, 2\nKBQAS_SEND_RATE=5\n", "utf-8-sig")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("KBQAS_ADMINS", raising=False)
    monkeypatch.setenv("KBQAS_SEND_RATE", "0")
    assert (load_settings().admins, load_settings().send_rate) == ({1, 2}, 0)


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("TELEGRAM_BOT_TOKEN", "pasted secret"),
        ("KBQAS_ADMINS", "@someone"),
        ("KBQAS_ACCESS", "public"),
        ("KBQAS_SEND_RATE", "-1"),
        ("KBQAS_TIME_ZONE", "Hanoi"),
        ("KBQAS_PROXY", "socks5://host:port"),
    ],
)
def test_a_bad_value_is_named_but_not_repeated(variable, value):
    with pytest.raises(InputError, match=variable) as error:
        load_settings({variable: value})
    assert value not in str(error.value)


def test_the_example_lists_every_setting_and_changes_none():
    example = (Path(__file__).parents[2] / ".env.example").read_text("utf-8")
    assert set(re.findall(r"^#? ?([A-Z_]+)=", example, re.MULTILINE)) == set(VARIABLES)
    assert load_settings(dotenv_values(stream=StringIO(example))) == Settings()


def test_shared_settings_come_back_without_their_secrets():
    settings = Settings(token="1:a", proxy="http://u:p@h", admins=frozenset({3, 4}), contact='Phòng "A" #1')
    restored = load_settings(dotenv_values(stream=StringIO(shareable(settings))))
    assert restored == replace(settings, token="", proxy=None)
