"""A fingerprint of all that a case's reading depends on, besides the lessons."""

import hashlib
import zlib
from functools import lru_cache
from pathlib import Path

import core
from kb import seed
from kb.facts import Facts


@lru_cache(maxsize=1)
def surroundings(facts: Facts) -> str:
    digest = hashlib.sha256(str(sum(zlib.crc32(str(quad).encode()) for quad in facts.data.store)).encode())
    for folder in (Path(core.__file__).parent, seed.FOLDER):
        for path in sorted(folder.rglob("*")):
            if path.suffix in (".py", ".rules", ".toml"):
                digest.update(path.read_bytes())
    return digest.hexdigest()
