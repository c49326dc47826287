"""`kbqas chat`: the bot's conversation in the terminal."""

import argparse

from bot.settings import load_settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "You are an admin here. Messages for other people go out when the Telegram bot runs."


def run(arguments: argparse.Namespace) -> int:
    from bot.conversation.dialogs import DIALOGS
    from bot.terminal import chat

    chat(load_settings(), DIALOGS)
    return 0
