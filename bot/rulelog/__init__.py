"""The rule log for people to read, the same in chat and at the command line."""
