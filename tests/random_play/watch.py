"""What must hold after every step, whatever it was."""

import json
import logging

from cogs.ui.responder import APOLOGY
from rules.core.flow import declared
from rules.games.registry import SYSTEMS
from tests.support.limits import message_faults
from tests.support.waiting import assert_someone_will_move_it_on

NOBODY = 0  # stands for anyone who may walk into the channel


class Watch:
    def __init__(self, server, secrets, caplog):
        self._server, self._secrets, self._caplog = server, secrets, caplog
        self._read = {}

    def fresh_messages(self):
        """Those that were sent or edited since the last call."""
        fresh = []
        for channel in self._server.env.backend.messages.values():
            for message in channel.values():
                state = message.content, message.embeds, message.components, message.attachments
                if self._read.get(message.id) != state and message.author_id == self._server.stage.bot.user.id:
                    self._read[message.id] = state
                    fresh.append(message)
        return fresh

    def check_the_log(self):
        """A warning counts too: it is how the bot says that Discord refused a message."""
        records = [record for record in self._caplog.records if record.levelno >= logging.WARNING]
        assert not records, logging.Formatter().format(records[0])

    def check_message(self, message):
        body = {"content": message.content, "embeds": message.embeds, "components": message.components}
        assert not list(message_faults(body)), body
        assert APOLOGY[:20] not in message.content
        assert not (message.mention_everyone or message.ping_role_ids), body
        files = [self._server.env.backend.cdn.get(file["url"]) for file in message.attachments]
        texts = [file.decode() for file in files if not file.startswith((b"\x89PNG", b"RIFF", b"PK", b"\xff\xd8"))]
        text = json.dumps([body, message.attachments, texts], ensure_ascii=False)
        recipients = self._server.env.backend.get_channel(message.channel_id).recipient_ids
        people = [person.id for person in self._server.people.values()]
        for reader in [user for user in people if user in recipients] or [*people, NOBODY]:
            if message.visible_to(reader):
                self.check_shown_to(reader, text)

    def check_shown_to(self, reader, text):
        leaked = self._secrets.kept_from(reader, text)
        assert not leaked, f"{leaked} leaked: {text[:3000]}"

    def check_answer(self, result, typed):
        assert result.acknowledged, "it was never answered"
        answer = result.response
        if answer and result.deferred:
            assert answer.content or answer.embeds or answer.attachments, "it was left thinking"
        if answer and not answer.ephemeral:  # anyone can open the options beside it
            self.check_shown_to(NOBODY, typed)

    def check_not_stuck(self, encounter, now):
        fight, table = encounter.fight, encounter.table
        assert not table.outbox, f"a card was never posted: {fight.phase} {table.outbox} {encounter.version}"
        if fight.phase != "fighting":
            return
        if table.question:
            asked = fight.get(table.question.fighter)
            assert asked.player and not asked.hidden and not table.seat(asked.player).away, "nobody is there to answer"
            assert table.paused or not table.settings.deadline or encounter.deadline > now - 1, "its clock has stopped"
            return
        assert not table.unfinished, "automatic play was never carried on"
        if fight.decided:
            return
        if not declared.is_open(fight, table):
            assert fight.up and all(map(SYSTEMS[fight.system].can_act, fight.up)), "nobody who can act is up"
        assert_someone_will_move_it_on(encounter)
        if table.settings.deadline and not table.paused:
            assert encounter.deadline is not None, "the clock is not running"
            assert encounter.deadline > now - 1, "a deadline went by"
        if table.settings.autopilot and not (table.paused or table.rewound):
            assert all(fighter.player for fighter in fight.up), "the autopilot left an NPC up"
