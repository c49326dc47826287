"""The bundled ontology of a fictional university."""

from pathlib import Path

UNIVERSITY = Path(__file__).with_name("university.ttl")
