"""The games' declared columns, gathered into the options of the commands that they share."""

from collections.abc import Iterable, Mapping, Sequence

from rules.actions.arrivals import FOES_LIFE
from rules.games.base import Game
from rules.games.registry import SHEET_KINDS, SYSTEMS
from rules.model.sheet import Sheet
from rules.parsing.values import Column, Columns, one_of
from rules.wording.text import sentence

_OWNERS_NAMED = 2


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
    return _labelled([(game.key, _quick_options(game)) for game in SYSTEMS.values()])


def own_options(game: Game) -> dict[str, Columns]:
    """By command, those of the options above that this game declares, in its own words."""
    kinds = list(reversed(list(game.sheet_kinds.values())))  # so that the first has the last word
    spell = {option: column for kind in kinds for option, column in kind.spell_kind.columns.items()}
    return {
        "attack": game.attack_columns,
        "encounter settings": game.setting_columns,
        "character weapon": {option: column for k in kinds for option, column in k.columns_of_a_weapon().items()},
        "character spell": spell,
        "cast": {**spell, **game.casting_options},
        "join": _quick_options(game),
        **{command: {**FOES_LIFE, **_quick_options(game)} for command in ("gm add", "plan add")},
    }


def owners_label(owners: Iterable[str]) -> str:
    return sentence(", ".join(owners))


def _quick_options(game: Game) -> Columns:
    return sheet_options(game.quick_sheet) if game.quick_sheet else {}


def _merged(by_kind: Mapping[type[Sheet], Columns]) -> Columns:
    return _labelled([(kind.noun.removesuffix(" character"), columns) for kind, columns in by_kind.items()])


def _labelled(declared: Sequence[tuple[str, Columns]]) -> Columns:
    """An option that only one or two have says whose it is."""
    merged = {}
    for option in dict.fromkeys(option for _, columns in declared for option in columns):
        owners = {label: columns[option] for label, columns in declared if option in columns}
        column = next(iter(owners.values()))
        if len(owners) > 1:
            column = _shared(column, owners.values())
        if len(owners) <= _OWNERS_NAMED:
            about = column.about or f"{column.title}."
            column = column._replace(about=f"{owners_label(owners)}: {about[0].lower()}{about[1:]}")
        merged[option] = column
    return merged


def _shared(first: Column, all_: Iterable[Column]) -> Column:
    """One option that serves several kinds of sheet. It is plain text unless they agree on its type."""
    columns = list(all_)
    takes = first.takes if len({column.takes or column.read for column in columns}) == 1 else str
    about = first.about if len(set(columns)) == 1 else first.about.partition(". ")[0].removesuffix(".") + "."
    return first._replace(about=about if first.about else "", takes=takes, suggest=None)
