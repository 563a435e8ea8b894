"""Where each fight was held, and whose party it draws on; users' plans.

The parties of release 1.0 are not made here, since only Discord knows which channels are threads. Each is made from
its channel's last fight when it is first asked for.
"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for name in ("held_in", "listed_in", "party_key"):
        op.add_column("encounter", sa.Column(name, sa.BigInteger))
        present = sa.text(f"{name} IS NOT NULL")
        op.create_index(f"ix_encounter_{name}", "encounter", [name], sqlite_where=present, postgresql_where=present)
    op.execute("UPDATE encounter SET held_in = channel_id")
    op.create_table(
        "plan",
        sa.Column("owner_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("name_key", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("system", sa.Text, nullable=False),
        sa.Column("fighters", sa.Integer, nullable=False),
        sa.Column("plan", sa.Text, nullable=False),
    )
