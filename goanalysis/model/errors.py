"""The one error that users' input can cause."""


class InputError(ValueError):
    """Input that cannot be used. The message, in plain text, names the cause and the next step."""
