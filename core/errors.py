"""The one kind of error that is shown to people as it is."""


class InputError(Exception):
    """A file, setting or rule is at fault, not the program. The message is one line that names the cause."""

    def said_in(self, language: str) -> str:
        """The message, translated if this kind of error can be."""
        return str(self)
