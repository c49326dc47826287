"""What people touch: dialogs, the Telegram adapter, the terminal and the command line."""
