"""The schema. Game state is JSON from `rules.files.codec`; the other columns are there to be searched.

A column's name decides how long its row is kept. `owner_id` or `user_id`: it is handed over and erased with that user.
`guild_id`: it goes once that server has removed the bot. `used_at`: it goes after a year unused.
"""

import time
from typing import Any

from sqlalchemy import BigInteger, Column, Double, Index, Table, Text, text
from sqlmodel import Field, SQLModel


def _id(**options: Any) -> Any:
    """Discord's ids need 64 bits."""
    return Field(sa_type=BigInteger, sa_column_kwargs={"autoincrement": False}, **options)


def _of_encounter(**options: Any) -> Any:
    return _id(primary_key=True, foreign_key="encounter.id", ondelete="CASCADE", **options)


def _only_where(name: str, column: str, condition: str, unique: bool = False) -> Index:
    return Index(name, column, unique=unique, sqlite_where=text(condition), postgresql_where=text(condition))


class EncounterRow(SQLModel, table=True):
    """A fight, or a party between its fights. `db.keys` gives a party's number in place of a channel."""

    __tablename__ = "encounter"
    __table_args__ = (
        _only_where("ix_encounter_due", "due_at", "due_at IS NOT NULL"),
        _only_where("ix_encounter_closed", "closed_at", "closed_at IS NOT NULL"),
        _only_where("ix_encounter_held_in", "held_in", "held_in IS NOT NULL"),
        _only_where("ix_encounter_listed_in", "listed_in", "listed_in IS NOT NULL"),
        _only_where("ix_encounter_party_key", "party_key", "party_key IS NOT NULL"),
    )

    id: int = _id(primary_key=True)  # of the interaction that opened it
    guild_id: int = _id(index=True)
    # Unique, and emptied when the next fight opens: that is what allows a channel only one.
    channel_id: int | None = _id(unique=True, index=True)
    version: int
    due_at: float | None = Field(sa_type=Double)  # when the clock must next look at it
    closed_at: float | None = Field(sa_type=Double)  # when it ended, or its channel went
    fight: str = Field(sa_type=Text)
    table_state: str = Field(sa_type=Text)
    used_at: float = Field(default_factory=time.time, sa_type=Double)
    held_in: int | None = _id(default=None)  # a fight's channel, for as long as it is kept
    listed_in: int | None = _id(default=None)  # and that channel's parent, unless it is a private thread
    party_key: int | None = _id(default=None)  # while it is open, the party whose members it may hold


class LogRow(SQLModel, table=True):
    __tablename__ = "log_entry"

    encounter_id: int = _of_encounter()
    number: int = Field(primary_key=True)
    interaction_id: int | None = _id(unique=True, index=True)
    entry: str = Field(sa_type=Text)


class SnapshotRow(SQLModel, table=True):
    """A ring: a new step overwrites the one that has fallen out of undo's reach."""

    __tablename__ = "snapshot"

    encounter_id: int = _of_encounter()
    slot: int = Field(primary_key=True)
    step: str = Field(sa_type=Text)
    fight: str = Field(sa_type=Text)


class ParticipantRow(SQLModel, table=True):
    __tablename__ = "participant"

    encounter_id: int = _of_encounter()
    user_id: int = _id(primary_key=True, index=True)


class SheetRow(SQLModel, table=True):
    __tablename__ = "sheet"

    owner_id: int = _id(primary_key=True)
    name_key: str = Field(primary_key=True, sa_type=Text)
    sheet: str = Field(sa_type=Text)


class PlanRow(SQLModel, table=True):
    __tablename__ = "plan"

    owner_id: int = _id(primary_key=True)
    name_key: str = Field(primary_key=True, sa_type=Text)
    name: str = Field(sa_type=Text)
    system: str = Field(sa_type=Text)
    fighters: int
    plan: str = Field(sa_type=Text)


class DepartureRow(SQLModel, table=True):
    """A server that has removed the bot."""

    __tablename__ = "departure"

    guild_id: int = _id(primary_key=True)
    left_at: float = Field(sa_type=Double)


class GuestRow(SQLModel, table=True):
    """A server that has authorised the commands, and not the bot as a member."""

    __tablename__ = "guest"

    guild_id: int = _id(primary_key=True)
    used_at: float = Field(sa_type=Double)


class NoteRow(SQLModel, table=True):
    __tablename__ = "note"

    name: str = Field(primary_key=True, sa_type=Text)
    value: str = Field(sa_type=Text)


class PictureRow(SQLModel, table=True):
    __tablename__ = "picture"

    key: str = Field(primary_key=True, sa_type=Text)
    owner_id: int = _id(index=True)
    used_at: float = Field(sa_type=Double, index=True)  # when something stored was last seen to name it
    data: bytes


class NoticeRow(SQLModel, table=True):
    """A user who wants a DM when their turn comes."""

    __tablename__ = "notice"

    user_id: int = _id(primary_key=True)
    channel_id: int | None = _id()


class UsedEffectRow(SQLModel, table=True):
    __tablename__ = "used_effect"

    owner_id: int = _id(primary_key=True)
    name_key: str = Field(primary_key=True, sa_type=Text)
    effect: str = Field(sa_type=Text)
    noted_at: float = Field(sa_type=Double)


def tables_with(*columns: str) -> list[Table]:
    return [table for table in SQLModel.metadata.sorted_tables if all(column in table.c for column in columns)]


def text_columns(*but: Table) -> list[Column[str]]:
    """Those of every other table."""
    columns = (column for table in tables_with() if table not in but for column in table.c)
    return [column for column in columns if isinstance(column.type, Text)]


# Statements go through Core: the ORM's bookkeeping would more than double the cost of a save.
_TABLES: dict[str, Table] = dict(SQLModel.metadata.tables)
ENCOUNTERS, LOG, SNAPSHOTS = _TABLES["encounter"], _TABLES["log_entry"], _TABLES["snapshot"]
PARTICIPANTS, SHEETS, DEPARTURES = _TABLES["participant"], _TABLES["sheet"], _TABLES["departure"]
GUESTS, NOTES = _TABLES["guest"], _TABLES["note"]
PICTURES, NOTICES = _TABLES["picture"], _TABLES["notice"]
USED_EFFECTS = _TABLES["used_effect"]
PLANS = _TABLES["plan"]
