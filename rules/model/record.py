"""The base of all stored data, and the bounds that an imported file is held to."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from typing import Annotated, Any, Self, Union, dataclass_transform

from pydantic import ConfigDict, Field, GetCoreSchemaHandler, ValidationInfo, WrapValidator
from pydantic_core import CoreSchema

from rules import limits
from rules.parsing.names import clean_name
from rules.refusal import Refusal

UPLOADED = {"uploaded": True}


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Record:
    """Every subclass is a keyword-only dataclass that is never changed.

    mypy and the tests hold them to that, since a dataclass that is frozen as it runs takes three times as long to make.
    """

    __pydantic_config__ = ConfigDict(extra="forbid")

    def __init_subclass__(cls) -> None:
        # There are hundreds, and writing each a docstring and a repr would slow every start.
        cls.__doc__ = cls.__doc__ or cls.__name__
        dataclass(kw_only=True, eq=False, repr=False)(cls)

    def __repr__(self) -> str:
        record: Any = self
        values = (f"{field.name}={getattr(self, field.name)!r}" for field in fields(record) if field.repr)
        return f"{type(self).__qualname__}({', '.join(values)})"

    def __eq__(self, other: object) -> bool:
        return self.__dict__ == other.__dict__ if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self.__dict__.items()))

    def but(self, **changes: object) -> Self:
        """A changed copy. A turn makes a dozen, and `dataclasses.replace` takes several times as long.

        tests/mypy_plugin.py has mypy check the changes against the fields.
        """
        copy, own = object.__new__(type(self)), self.__dict__
        copy.__dict__ = values = {**own, **changes}  # `|` would share its keys, and be slower to read from
        if len(values) != len(own):
            raise TypeError(f"{type(self).__name__} lacks one of {list(changes)}")
        return copy


class AnyKind:
    """Marks a field as holding any subclass of its type, told apart in JSON by `kind`."""

    def __get_pydantic_core_schema__(self, base: type[Record], handler: GetCoreSchemaHandler) -> CoreSchema:
        union: Any = Union[tuple(self._kinds(base))]  # noqa: UP007
        return handler.generate_schema(Annotated[union, Field(discriminator="kind")])

    def _kinds(self, base: type[Record]) -> Iterator[type]:
        for subclass in base.__subclasses__():
            if "kind" in vars(subclass):
                yield subclass
            yield from self._kinds(subclass)


class AnySubclass:
    """The same for a type with no `kind`, whose subclasses are told apart by their fields."""

    def __get_pydantic_core_schema__(self, base: type[Record], handler: GetCoreSchemaHandler) -> CoreSchema:
        union: Any = Union[(base, *base.__subclasses__())]
        return handler.generate_schema(union)


def on_upload(check: Callable[[Any], Any]) -> WrapValidator:
    """Checks a value only when it comes from a user's file, so that a bound can never lock away a saved fight."""

    def validate(value: object, parse: Callable[[object], object], info: ValidationInfo) -> object:
        if info.context is not UPLOADED:
            return parse(value)
        parsed = parse(value)
        if isinstance(value, bool) and not isinstance(parsed, bool):
            raise ValueError("it must be a number, not true or false")
        try:
            return check(parsed)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None

    return WrapValidator(validate)


def within(least: int, most: int) -> WrapValidator:
    def check(number: int) -> int:
        if not least <= number <= most:
            raise Refusal(f"it must be from {least:,} to {most:,}")
        return number

    return on_upload(check)


def at_most(most: int, least: int = 0) -> WrapValidator:
    def check(items: tuple[object, ...]) -> tuple[object, ...]:
        if not least <= len(items) <= most:
            raise Refusal(f"there must be from {least} to {most}")
        return items

    return on_upload(check)


Name = Annotated[str, on_upload(clean_name)]
Count = Annotated[int, within(0, 10**12)]
Snowflake = Annotated[int, within(1, 2**63 - 1)]
Modifier = Annotated[int, within(-limits.MODIFIER, limits.MODIFIER)]
Position = Annotated[int, within(-limits.FEET, limits.FEET)]
FullLife = Annotated[int, within(1, limits.LIFE)]
