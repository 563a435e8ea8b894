"""Encounters, their logs, snapshots and participants; sheets; departed servers."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _of_encounter() -> sa.Column[int]:
    return sa.Column("encounter_id", sa.BigInteger, sa.ForeignKey("encounter.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "encounter",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("channel_id", sa.BigInteger, unique=True, index=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("due_at", sa.Double),
        sa.Column("closed_at", sa.Double),
        sa.Column("fight", sa.Text, nullable=False),
        sa.Column("table_state", sa.Text, nullable=False),
    )
    for name in ("due", "closed"):
        present = sa.text(f"{name}_at IS NOT NULL")
        op.create_index(
            f"ix_encounter_{name}", "encounter", [f"{name}_at"], sqlite_where=present, postgresql_where=present
        )
    op.create_table(
        "log_entry",
        _of_encounter(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("interaction_id", sa.BigInteger, unique=True, index=True),
        sa.Column("entry", sa.Text, nullable=False),
    )
    op.create_table(
        "snapshot",
        _of_encounter(),
        sa.Column("slot", sa.Integer, primary_key=True),
        sa.Column("step", sa.Text, nullable=False),
        sa.Column("fight", sa.Text, nullable=False),
    )
    op.create_table("participant", _of_encounter(), sa.Column("user_id", sa.BigInteger, primary_key=True, index=True))
    op.create_table(
        "sheet",
        sa.Column("owner_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("name_key", sa.Text, primary_key=True),
        sa.Column("sheet", sa.Text, nullable=False),
    )
    op.create_table(
        "departure",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("left_at", sa.Double, nullable=False),
    )
