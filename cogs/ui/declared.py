"""A command's options, made from declared columns."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, Literal, TypeVar, cast

from discord import app_commands

from cogs.ui import options as opt
from rules.parsing.values import Column, Columns, OneOf, Whole, name_or_none, yes_or_no

Callback = TypeVar("Callback", bound=Callable[..., Any])


def declared(
    columns: Columns, before: str | None = None, needed: Columns | None = None
) -> Callable[[Callback], Callback]:
    """Gives a command one optional option a column, ahead of its own option `before`, or else last.

    It goes just under `@app_commands.command()`. The callback takes them as `**typed`, which holds only those that
    were given, not yet read. An option that the callback spells out itself is left as it is. Those
    that are `needed` come first, and must be given.
    """

    def decorate(callback: Callback) -> Callback:
        own = [p for p in inspect.signature(callback).parameters.values() if p.kind is not p.VAR_KEYWORD]
        names = [parameter.name for parameter in own]
        added = {option: column for option, column in columns.items() if option not in names}

        @functools.wraps(callback)
        async def command(*arguments: Any, **options: Any) -> None:
            await callback(*arguments, **{o: v for o, v in options.items() if v is not None or o not in added})

        at = names.index(before) if before else len(own)
        own[at:at] = [
            inspect.Parameter(
                option, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=_type(option, c)
            )
            for option, c in added.items()
        ]
        first = names.index("interaction") + 1
        own[first:first] = [
            inspect.Parameter(option, inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=_type(option, column))
            for option, column in (needed or {}).items()
        ]
        # `wraps` shares the descriptions, and one callback can serve several commands.
        vars(command).update({name: value.copy() for name, value in vars(callback).items() if isinstance(value, dict)})
        vars(command)["__signature__"] = inspect.Signature(own)
        describe = app_commands.describe(
            **{option: c.about or f"{c.title}." for option, c in {**(needed or {}), **added}.items()}
        )
        return cast(Callback, describe(command))

    return decorate


def _type(option: str, column: Column) -> Any:
    reader = column.takes or column.read
    generic: dict[str, Any] = {"range": app_commands.Range, "choice": Literal}  # subscripted at run time
    if column.suggest:
        return opt.suggesting(column.suggest)
    if option == "damage_type":
        return opt.DamageType
    if option == "does":
        return opt.Does
    if reader is yes_or_no:
        return bool
    if isinstance(reader, Whole):
        return generic["range"][int, reader.least, reader.most]
    if isinstance(reader, OneOf):
        return generic["choice"][reader.shown]
    return opt.Name if reader is name_or_none else str
