"""The library's messages, as Python's users should see them. The extension module calls these."""

import logging
import re

from . import errors

# Quoted text is the user's own, and stays as it is.
_OPTION = re.compile(r"(?<!\w)'[^']*'|(?<![\w/.-])--([a-z][a-z-]*)")


def reworded(message: bytes) -> str:
    """With keywords, such as `time_limit`, in place of the command's options."""
    return _OPTION.sub(lambda found: f"`{found[1].replace('-', '_')}`" if found[1] else found[0],
                       message.decode(errors="backslashreplace"))


def exception(kind: str, message: bytes) -> errors.Error:
    error: errors.Error = getattr(errors, kind)(reworded(message))
    return error


def log(message: bytes) -> None:
    logging.getLogger("lightsout").warning("%s", reworded(message))
