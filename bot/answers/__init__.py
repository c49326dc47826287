"""Outcomes, put into words. All of it is plain text; a chat network adds its own markup."""

from bot.answers.examples import examples
from bot.answers.explanation import explain
from bot.answers.view import View, present

__all__ = ["View", "examples", "explain", "present"]
