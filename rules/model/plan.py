"""A GM's prepared encounter: a fight that has not begun, with no table around it."""

from rules.model.fight import Fight
from rules.model.record import Record
from rules.model.table import Encounter, Injury, Settings, Table


class Plan(Record):
    name: str  # a secret, so the fight has none
    fight: Fight
    settings: Settings = Settings()
    injuries: tuple[Injury, ...] = ()

    def staged(self, owner: int) -> Encounter:
        """As an encounter in no channel, for whatever works on one: the engine, the cards and the export."""
        next_id = max((fighter.id for fighter in self.fight.fighters), default=0) + 1
        table = Table(gms=(owner,), settings=self.settings, injuries=self.injuries, next_id=next_id)
        return Encounter(id=0, guild=0, channel=0, version=1, fight=self.fight, table=table)
