"""The games' declared columns, gathered into the options of the commands that they share."""

from collections.abc import Iterable, Mapping

from rules.games.registry import SHEET_KINDS, SYSTEMS
from rules.model.sheet import Sheet
from rules.parsing.values import Column, Columns, one_of


def sheet_options(kind: type[Sheet]) -> Columns:
    return {option: kind.columns[option] for option in kind.option_names or kind.columns}


def kind_option() -> Columns:
    kinds = one_of({kind: kind for kind in SHEET_KINDS}, list(SHEET_KINDS))
    return {"kind": Column("Kind", kinds, about="The kind of a new sheet. That of this channel's game if left out.")}


def weapon_options() -> Columns:
    """Every game's, but for the weapon's name."""
    options = _merged({kind: kind.columns_of_a_weapon() for kind in SHEET_KINDS.values()})
    return {option: column for option, column in options.items() if option != "weapon"}


def spell_options() -> Columns:
    return _merged({kind: kind.spell_kind.columns for kind in SHEET_KINDS.values()})


def cast_options() -> Columns:
    options = {option: column for option, column in spell_options().items() if option != "uses"}
    return options | {option: column for game in SYSTEMS.values() for option, column in game.casting_options.items()}


def _merged(by_kind: Mapping[type[Sheet], Columns]) -> Columns:
    merged = {}
    for option in dict.fromkeys(option for columns in by_kind.values() for option in columns):
        owners = {kind: columns[option] for kind, columns in by_kind.items() if option in columns}
        kind, column = next(iter(owners.items()))
        if len(owners) > 1:
            merged[option] = _shared(column, owners.values())
        else:
            label, about = kind.noun.removesuffix(" character"), column.about or f"{column.title}."
            merged[option] = column._replace(about=f"{label[0].upper()}{label[1:]}: {about[0].lower()}{about[1:]}")
    return merged


def _shared(first: Column, all_: Iterable[Column]) -> Column:
    """One option that serves several kinds of sheet. It is plain text unless they agree on its type."""
    columns = list(all_)
    takes = first.takes if len({column.takes or column.read for column in columns}) == 1 else str
    about = first.about if len(set(columns)) == 1 else first.about.partition(". ")[0].removesuffix(".") + "."
    return first._replace(about=about if first.about else "", takes=takes, suggest=None)
