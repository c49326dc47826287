"""The Telegram adapter: updates into the inbox, and the outbox out to the Bot API. It holds no dialog.

It uses python-telegram-bot's `Bot` but not its `Application`, which confirms an update before handling it.
"""
