"""Why a data file cannot be read, told in the language of whoever brought it."""

import tomllib
from pathlib import Path

from core.errors import InputError

PLACES = ("sheet", "cell", "line")


class FileError(InputError):
    """`fault` is a key of faults.toml. The details fill its sentence, or say where in the file it is."""

    def __init__(self, name: str | Path, fault: str, **details: object) -> None:
        self._name, self._fault, self._details = name, fault, details
        super().__init__(self.said_in("en"))

    def said_in(self, language: str) -> str:
        sentences = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))[language]
        where = self._name
        for place in filter(self._details.get, PLACES):
            where = sentences[place].format(name=where, **self._details)
        return f"{where}: {sentences[self._fault].format(**self._details)}"
