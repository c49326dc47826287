"""Recall: which confirmed answers a loosely worded question may be asking for."""

from kb.recall.examples import Example, Kind
from kb.recall.model import Option, Recall, Suggestion

__all__ = ["Example", "Kind", "Option", "Recall", "Suggestion"]
