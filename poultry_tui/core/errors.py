"""Errors that are the user's to mend, and so are shown without a traceback."""


class PoultryError(Exception):
    """A file, a value or a move was refused. The message says where and why."""


class IllegalMoveError(PoultryError):
    """The move breaks a rule, which the message gives."""
