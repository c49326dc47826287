"""Private facts: what is staff-only, and a copy of the data without it, on which students' questions run."""

from kb.privacy.memory import Memory, layout_of
from kb.privacy.prose import Prose
from kb.privacy.public import public_store
from kb.privacy.visibility import PUBLIC, STAFF, Hidden, staff_only

__all__ = ["PUBLIC", "STAFF", "Hidden", "Memory", "Prose", "layout_of", "public_store", "staff_only"]
