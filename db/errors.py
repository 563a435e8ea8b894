"""How the store fails."""


class CannotOpen(Exception):
    """The database cannot be used at all. The message is for whoever runs the bot."""


class Unavailable(Exception):
    """A passing fault: a full disk, a lock, a lost connection. Nothing was saved."""


class Conflict(Unavailable):
    """Another process saved this first."""


class AlreadyDone(Exception):
    """This interaction has been saved before."""
