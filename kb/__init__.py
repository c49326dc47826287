"""What the bot has been given and taught: seed rules, data sources, lessons and their storage."""
