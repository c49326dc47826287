"""The loaded data, as staff and as students may see it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Self

from pyoxigraph import Store

from core.engine import Engine
from kb import sources
from kb.privacy import Hidden, public_store, staff_only
from kb.seed import languages
from ontologies import UNIVERSITY


class Facts:
    """The loaded data. Students' questions run on a copy that never held the staff-only facts."""

    def __init__(
        self, data: sources.Data, overrides: Mapping[str, str] | None = None, bundled: bool = False
    ) -> None:
        self.data = data
        self._overrides = overrides or {}
        self._bundled = bundled

    @classmethod
    def load(cls, path: Path | None) -> Self:
        return cls(sources.read(path or UNIVERSITY), bundled=path is None)

    def with_store(self, store: Store) -> Self:
        return type(self)(replace(self.data, store=store), self._overrides, self._bundled)

    @cached_property
    def hidden(self) -> Hidden:
        return staff_only(self.data.store, self._overrides, bundled=self._bundled)

    @cached_property
    def staff(self) -> Engine:
        return Engine(self.data.store, languages())

    @cached_property
    def public(self) -> Engine:
        hidden = frozenset(self.hidden.classes | self.hidden.properties)
        return (
            Engine(public_store(self.data.store, self.hidden), languages(), hidden) if hidden else self.staff
        )
