"""The games' declared columns, gathered into the options of the commands that they share."""

from collections.abc import Iterable, Mapping, Sequence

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
    saved_only = {option for kind in SHEET_KINDS.values() for option in kind.spell_kind.saved_only}
    options = {option: column for option, column in spell_options().items() if option not in saved_only}
    return options | {option: column for game in SYSTEMS.values() for option, column in game.casting_options.items()}


def attack_options() -> Columns:
    return _labelled([(game.key, game.attack_columns) for game in SYSTEMS.values()])


def setting_options() -> Columns:
    return _labelled([(game.key, game.setting_columns) for game in SYSTEMS.values()])


def fighter_options() -> Columns:
    """What /join and /gm add take in place of a sheet."""
    return _labelled([(game.key, sheet_options(game.quick_sheet)) for game in SYSTEMS.values() if game.quick_sheet])


def _merged(by_kind: Mapping[type[Sheet], Columns]) -> Columns:
    return _labelled([(kind.noun.removesuffix(" character"), columns) for kind, columns in by_kind.items()])


def _labelled(declared: Sequence[tuple[str, Columns]]) -> Columns:
    """An option that only one has says whose it is."""
    merged = {}
    for option in dict.fromkeys(option for _, columns in declared for option in columns):
        owners = [(label, columns[option]) for label, columns in declared if option in columns]
        label, column = owners[0]
        if len(owners) > 1:
            merged[option] = _shared(column, (column for _, column in owners))
        else:
            about = column.about or f"{column.title}."
            merged[option] = column._replace(about=f"{label[0].upper()}{label[1:]}: {about[0].lower()}{about[1:]}")
    return merged


def _shared(first: Column, all_: Iterable[Column]) -> Column:
    """One option that serves several kinds of sheet. It is plain text unless they agree on its type."""
    columns = list(all_)
    takes = first.takes if len({column.takes or column.read for column in columns}) == 1 else str
    about = first.about if len(set(columns)) == 1 else first.about.partition(". ")[0].removesuffix(".") + "."
    return first._replace(about=about if first.about else "", takes=takes, suggest=None)
