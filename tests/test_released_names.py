"""A program written for a release keeps working: each public name, from its old path, with its old arguments."""

import inspect
import re
import sqlite3
from contextlib import closing
from functools import reduce
from importlib import import_module
from pathlib import Path

from rules.moves import MOVES

SAMPLES = Path(__file__).parent / "samples"
# module:Name.member(positional optional? * keyword), as the release had it.
RELEASED = re.compile(r"([\w.]+):([\w.]+)(?:\((.*)\))?")


def released_columns(table):
    """The lists give no arguments for a table's row. It took its columns, which the first release to have it shows."""
    for path in sorted(SAMPLES.glob("format-*/quintain.db")):
        with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as connection:
            if columns := connection.execute("SELECT name FROM pragma_table_info(?)", [table]).fetchall():
                return [name for (name,) in columns]
    raise LookupError(table)


def faults(module, path, arguments):
    try:
        found = reduce(getattr, path.split("."), import_module(module))
    except (ImportError, AttributeError):
        yield "is gone"
        return
    if arguments is None and hasattr(found, "__table__"):
        arguments = "* " + " ".join(released_columns(found.__tablename__))
    if arguments is None:
        return
    positional, _, keywords = (part.split() for part in arguments.partition("*"))
    signature = inspect.signature(found)
    if [name.rstrip("?") for name in positional] != list(signature.parameters)[: len(positional)]:
        yield "has other positional arguments"
    for given in (positional + keywords, [name for name in positional + keywords if not name.endswith("?")]):
        by_name = {name.rstrip("?"): None for name in given if name in keywords}
        try:
            signature.bind(*(name for name in given if name in positional), **by_name)
        except TypeError as error:
            yield str(error)


def test_every_released_name_takes_its_released_arguments():
    lines = [line for sample in SAMPLES.glob("names-*.txt") for line in sample.read_text().splitlines()]
    assert lines
    assert not [f"{line}: {fault}" for line in lines for fault in faults(*RELEASED.fullmatch(line).groups())]


def test_an_old_path_gives_the_very_object_that_its_new_path_does():
    def at(path, name=""):
        module, _, own = path.partition(":")
        return getattr(import_module(module), own or name) if own or name else import_module(module)

    assert all(at(old) is at(new, old.partition(":")[2]) for old, new in MOVES.items())
