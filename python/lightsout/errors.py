"""What lightsout raises, beside TypeError and IndexError."""


class Error(Exception):
    """The base of the other errors."""


class InputError(Error, ValueError):
    """An argument or a file is malformed, or does not fit the rest of the request."""


class LimitError(Error):
    """The job is valid, but too large for the memory allowed or for a stated limit."""


class TimedOut(LimitError):
    """The time limit passed before there was any result."""


class OutputError(Error, OSError):
    """An output, or a file that stores work, cannot be written or read."""


class CheckError(Error):
    """Under `check=True`, two methods gave different results."""


class IncompleteWarning(UserWarning):
    """A table lacks a row, or has a bound in place of a value."""
