"""When each fight was last used; servers that use only the commands; the bot's notes to itself."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    # Nobody was told of an idle time before now, so it counts from now.
    op.add_column("encounter", sa.Column("used_at", sa.Double, nullable=False, server_default=str(int(time.time()))))
    op.create_table(
        "guest",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("used_at", sa.Double, nullable=False),
    )
    op.create_table("note", sa.Column("name", sa.Text, primary_key=True), sa.Column("value", sa.Text, nullable=False))
