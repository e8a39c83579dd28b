"""The error for anything that the user can put right."""


class InputError(Exception):
    """Wrong usage or input. The message is one line that names the cause."""
