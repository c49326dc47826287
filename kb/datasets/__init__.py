"""The data in service: the files on disk, admins' uploads laid over them, and their privacy choices."""

from kb.datasets.recipe import Layer, Recipe, Served, current_facts

__all__ = ["Layer", "Recipe", "Served", "current_facts"]
