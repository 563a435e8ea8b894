"""What this process knows of deliveries, ahead of the database.

A public log entry is saved as undelivered. If the process dies before the delivery is saved too, the entry is
posted again, so a card may be shown twice but is never lost.
"""

from rules import engine
from rules.model.events import Entry
from rules.model.party import Key as EncounterKey
from rules.model.table import Encounter

Key = tuple[int, int]  # an encounter, and an entry's number


class Outbox:
    def __init__(self) -> None:
        self._sending: dict[EncounterKey, set[Key]] = {}  # by channel
        self._delivered: dict[EncounterKey, dict[Key, float]] = {}

    def claim(self, encounter: Encounter, entry: int) -> bool:
        """Whether the caller should send this entry. If so, nobody else will until they report."""
        key, channel = (encounter.id, entry), encounter.key
        if key in self._sending.get(channel, ()) or key in self._delivered.get(channel, ()):
            return False
        self._sending.setdefault(channel, set()).add(key)
        return True

    def report(self, encounter: Encounter, entry: int, delivered_at: float | None) -> None:
        key, channel = (encounter.id, entry), encounter.key
        sending = self._sending.get(channel, set())
        sending.discard(key)
        if not sending:
            self._sending.pop(channel, None)
        if delivered_at is not None:
            self._delivered.setdefault(channel, {})[key] = delivered_at

    def applied_to(self, encounter: Encounter) -> Encounter:
        known = self._delivered.get(encounter.key, {})
        receipts = {entry: at for (owner, entry), at in known.items() if owner == encounter.id}
        return engine.delivered(encounter, receipts) if receipts else encounter

    def saved(self, encounter: Encounter, entry: Entry | None) -> None:
        """Forgets what the database now knows, and claims a new public entry for whoever caused it."""
        known = self._delivered.pop(encounter.key, {})
        unsaved = {key: at for key, at in known.items() if key[0] == encounter.id and key[1] in encounter.table.outbox}
        if unsaved:
            self._delivered[encounter.key] = unsaved
        if entry and entry.public:
            self.claim(encounter, entry.number)

    @property
    def channels_sending(self) -> int:
        return len(self._sending)

    def forget(self, channel: EncounterKey) -> None:
        self._delivered.pop(channel, None)

    def settled(self, channel: EncounterKey) -> bool:
        """It has deliveries to save, and no more are about to be reported."""
        return channel in self._delivered and channel not in self._sending

    def settled_channels(self) -> list[EncounterKey]:
        return [channel for channel in self._delivered if channel not in self._sending]
