"""Everything that the bot keeps, in SQLite: one module a subject.

To add a subject, add `migrations/NNN_subject.sql` and a module. Reads are coroutines that take the
database or a transaction; plain writes return a `Statement`, so that callers can commit them together.
Two column names have a meaning:

- rows with an `asker` (and a `created_at`) are personal, and go on /forget and when retention ends;
- a `chat` follows a group to its new id.
"""
