"""Meaning -> SPARQL -> values."""
