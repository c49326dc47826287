"""The loaded data, as staff and as students may see it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Self

from pyoxigraph import Store

from core.engine import Engine
from kb import sources
from kb.cache import NO_CACHE, Cache
from kb.privacy import Hidden, Prose, public_store, staff_only
from kb.seed import languages
from ontologies import UNIVERSITY


class Facts:
    """The loaded data. Students' questions run on a copy that never held the staff-only facts."""

    def __init__(
        self,
        data: sources.Data,
        overrides: Mapping[str, str] | None = None,
        bundled: bool = False,
        cache: Cache = NO_CACHE,
    ) -> None:
        """`cache` must depend on the data, and is where its indexes are kept between runs."""
        self._cache = cache
        self.data = data
        self._chosen = overrides or {}
        self._bundled = bundled

    @classmethod
    def load(cls, path: Path | None) -> Self:
        return cls(sources.read(path or UNIVERSITY), bundled=path is None)

    def with_store(self, store: Store) -> "Facts":
        return Facts(replace(self.data, store=store), self.overrides, self._bundled)

    @property
    def overrides(self) -> Mapping[str, str]:
        """What is public or staff-only whatever the annotations and the defaults say."""
        return self._chosen

    @cached_property
    def hidden(self) -> Hidden:
        data = self.data
        return self._public_cache.get(
            "hidden",
            lambda: staff_only(data.store, self.overrides, written=data.written, bundled=self._bundled),
        )

    @property
    def written(self) -> list[sources.Written]:
        """The written answers that anyone may be given."""
        return [row for row in self.data.written if row not in self.hidden.written]

    def person_in(self, text: str) -> str | None:
        """The private person that a text seems to tell of, by name, code or identity number."""
        if self._bundled:
            return None
        return Prose(self.data.store, self.staff.ontology.schema.classes - self.hidden.classes).subject_of(
            text
        )

    @cached_property
    def staff(self) -> Engine:
        return self._cache.get("staff", lambda: Engine(self.data.store, languages()), self._shared)

    @cached_property
    def public(self) -> Engine:
        if not self.hidden:
            return self.staff
        terms = self.hidden.classes | self.hidden.properties | self.hidden.defined
        return self._public_cache.get(
            "public",
            lambda: Engine(public_store(self.data.store, self.hidden), languages(), terms),
            self._shared,
        )

    @property
    def _public_cache(self) -> Cache:
        return self._cache.depending_on(sorted(self.overrides.items()), self._bundled)

    @property
    def _shared(self) -> dict[str, object]:
        return {"store": self.data.store, **{language.code: language for language in languages()}}
