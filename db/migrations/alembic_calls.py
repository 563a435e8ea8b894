"""All that needs Alembic itself. It takes 11 MB, so it is imported only for a schema that is not the newest."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from db.errors import CannotOpen


def upgrade(connection: Connection) -> None:
    command.upgrade(checked(connection), "head")


def checked(connection: Connection) -> Config:
    """Alembic's settings, unless the schema is a newer release's."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    present = set(MigrationContext.configure(connection).get_current_heads())
    if unknown := present - {script.revision for script in scripts.walk_revisions()}:
        raise CannotOpen(
            f"This database was written by a newer release of Quintain (schema {unknown.pop()}). "
            "Upgrade Quintain, or restore a backup from before that release. Nothing was changed."
        )
    return config
