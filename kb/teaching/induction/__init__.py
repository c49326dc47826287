"""Learning a domain's wording from questions with their answers alone.

Answers coincide, so no lesson is taken by itself. Each guess at a meaning is tried on every lesson that it
could touch (`evidence`), and kept only if they agree and no rival does as well (`passes`).
"""
