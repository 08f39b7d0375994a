"""The one exception that bad input raises."""


class InputError(ValueError):
    """Text, a file or an option cannot be used. The message says where, why, and the likely fix.

    The command line prints it without a traceback and exits with status 2.
    """
