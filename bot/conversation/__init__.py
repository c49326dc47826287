"""The dialogs, as messages in and replies out. Nothing here knows which chat network carries them.

An adapter turns what arrives into `events`, gives each to `router.handle`, and delivers the outbox.
A feature is a module in `dialogs/`; see `dialog.Dialog` and `turn.Turn`.
"""
