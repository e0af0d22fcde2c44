"""The refusal to guess."""


class UnreadableError(Exception):
    """Part of a page cannot be read without guessing. The text is the reason, for the user."""


class UnlabelledError(UnreadableError):
    """An axis has no labels at all."""
