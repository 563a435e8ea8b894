"""Four people who do things at random: mostly what the newest card invites, and sometimes anything at all."""

import json
from collections import Counter, defaultdict
from random import Random
from typing import NamedTuple

import discord
from simcord.builders import ChannelHandle
from simcord.results import ResponseMessage

from cogs.ui.options import commands_of
from rules.core.flow import waiting
from rules.model.party import Place
from tests.random_play import errands, values
from tests.random_play.controls import entries_of
from tests.random_play.secrets import Secrets
from tests.random_play.watch import Watch

PEOPLE = ("gm", "ann", "bea", "cy")
FOR_A_GM = ("gm", "fight", "encounter", "map", "plan", "party", "rest", "undo", "redo", "check")
OFTEN = (
    *("attack", "cast", "cast", "move", "undo", "undo", "redo", "orders next", "orders standing", "away", "hold"),
    *("gm add", "gm effect", "gm effect", "gm set", "gm set", "gm damage", "gm heal", "gm play", "join", "check"),
    *("encounter settings", "encounter status", "character spell", "map draw", "recap", "ready", "protect"),
    *("act", "say", "character class"),
)
MOST_FIGHTERS = 14


class Download(NamedTuple):
    command: str
    file: tuple[str, bytes]


class Players:
    def __init__(self, server, seed, game, caplog, refusals):
        self.random, self.game, self.diary, self.tally = Random(f"{game} {seed}"), game, [], Counter()
        self._server, self._stage, self._refusals = server, server.stage, refusals
        self.secrets = Secrets()
        self._watch = Watch(server, self.secrets, caplog)
        staff = self._stage.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        server.people["cy"] = self._stage.guild.add_member(server.env.create_user("cy"), roles=[staff])
        self._names = {self._stage.person(name).id: name for name in PEOPLE}
        self._home = self._stage.channel
        thread = server.env.backend.create_thread(self._home.id, "a thread", self.id("gm"))
        self._rooms = [self._home, ChannelHandle(server.env, self._stage.guild, thread)]
        self._cards, self._downloads, self._forms = defaultdict(list), defaultdict(list), []
        self._encounter, self._gms = None, ()

    @property
    def commands(self):
        return commands_of(self._stage.bot)

    @property
    def fight(self):
        return self._encounter and self._encounter.fight

    def id(self, who):
        return self._stage.person(who).id

    def chance(self, share):
        return self.random.random() < share

    def gm(self):
        return self._names[self.random.choice(self._gms)] if self._gms else "gm"

    def awaited(self):
        up = waiting.awaited(self._encounter.fight, self._encounter.table) if self._encounter else []
        return self._names.get(self.random.choice(up).player if up else None) or self.gm()

    async def play(self, steps, due):
        """`due` are commands that must each be tried, among whatever else is done."""
        await self._server.env.settle()
        await errands.open_a_fight(self)
        turns = [*due, *[None] * steps]
        self.random.shuffle(turns)
        for command in turns:
            await (self.use(command) if command else self._do_something())

    async def _do_something(self):
        fight = self.fight
        if (not fight or fight.phase == "ended") and self.chance(0.15):
            return await errands.open_a_fight(self)
        if fight and fight.phase == "setup" and self.chance(0.15):
            return await self.type(self.gm(), "encounter begin")
        if fight and fight.phase == "fighting" and self.chance(0.15 if fight.decided else 0.005):
            return await self.type(self.gm(), "encounter end")
        if fight and len(fight.fighters) > MOST_FIGHTERS and self.chance(0.3):
            return await self.type(self.gm(), "encounter end")
        weights = {
            self._take_the_turn: 16,
            self.tap_something: 28,
            lambda: self.use(self.random.choice(OFTEN)): 24,
            lambda: self.use(self.random.choice(list(self.commands))): 20,
            lambda: self.random.choice(errands.ERRANDS)(self): 5,
            self.wait: 5,
            self._send_a_form: 2,
            self._write_a_post: 1.5,
            self._change_rooms: 1,
            self._restart: 0.5,
        }
        return await self.random.choices(list(weights), list(weights.values()))[0]()

    async def _step(self, who, what, step, typed=""):
        """Everything that is done goes through here. Gives its result, if it was not refused."""
        self.diary.append(f"{who}: {what} {typed}")
        self._refusals.clear()
        result = await step
        self.diary[-1] += "".join(f"\n      refused: {refusal}" for refusal in self._refusals)
        self.tally[what, bool(self._refusals)] += 1
        self._watch.check_the_log()
        await self._look_at_the_fights()
        if result:
            self._watch.check_answer(result, typed)
        for message in self._watch.fresh_messages():
            self._watch.check_message(message)
            if message.components:
                self._cards[message.channel_id].append(message)
        if result and result.modal:
            self._watch.check_shown_to(self.id(who), json.dumps(result.modal))
            self._forms.append((who, result))
            if self.chance(0.8):
                await self._send_a_form()
        return None if self._refusals else result

    async def _look_at_the_fights(self):
        store, here = self._stage.bot.desk.encounters, self._stage.channel.id
        fights = {room.id: await store.find(room.id) for room in self._rooms}
        parties = await store.parties_at(Place(here, self._home.id))
        for encounter in filter(None, [*fights.values(), *parties]):
            self.secrets.follow(encounter)
            self._watch.check_not_stuck(encounter, store.now())
        self._encounter = fights[here]
        ruling = self._encounter or next(iter(parties), None)
        self._gms = ruling.table.gms if ruling else ()

    async def use(self, command, who=None, /, **fixed):
        """With options that are plausible, or now and then not."""
        usual = self.gm() if command.split()[0] in FOR_A_GM else self.awaited()
        who = who or (usual if self.chance(0.85) else self.random.choice(PEOPLE))
        parameters, options = self.commands[command].parameters, dict(fixed)
        spare = [option for option in parameters if not option.required]
        extras = self.random.sample(
            spare, min(len(spare), self.random.choice([0, 0, 1] if fixed else [0, 0, 1, 1, 1, 2, 3]))
        )
        for option in parameters:
            likely = option.display_name in values.USUALLY_GIVEN.get(command, ()) and self.chance(0.9)
            if option.display_name not in fixed and (option.required or likely or option in extras):
                options[option.display_name] = await self._value(who, command, option, options)
        if command in ("gm add", "gm effect", "plan add") and self.chance(0.25):
            options["hidden"] = True
        await self.type(who, command, **options)

    async def _value(self, who, command, option, chosen):
        random = self.random
        if option.choices:
            choices = [choice.value for choice in option.choices]
            return self.game if self.game in choices and self.chance(0.9) else random.choice(choices)
        match option.type.name:
            case "boolean":
                return self.chance(0.7)
            case "integer":
                return values.number(random, option)
            case "user":
                return self._stage.person(random.choice(PEOPLE[1:]))
            case "attachment":
                return values.upload(random, command, self._downloads[who])
        texts = values.ODD if self.chance(0.04) else values.TEXTS.get(option.display_name, values.NAMES)
        text = random.choice(texts)[: option.max_value]
        if not option.autocomplete or texts is values.ODD:
            return text
        typed = text[: random.randint(1, 3)] if self.chance(0.1) else ""
        offered = await self._suggestions(who, command, option.display_name, typed, chosen)
        if option.display_name in ("target", "who") and len(offered) > 1 and self.chance(0.08):
            return ", ".join(random.sample(offered, 2))[: option.max_value]
        return random.choice(offered) if offered and self.chance(0.85) else text

    async def _suggestions(self, who, command, option, typed, chosen):
        filled = {name: value for name, value in chosen.items() if isinstance(value, str | int)}
        self.diary.append(f"{who}: asks what to give for /{command} {option}:{typed} {filled}")
        offered = await self._stage.person(who).autocomplete(self._stage.channel, command, option, typed, **filled)
        self._watch.check_the_log()
        self._watch.check_shown_to(self.id(who), json.dumps(offered))
        assert len(offered) <= 25 and all(1 <= len(one[part]) <= 100 for one in offered for part in ("name", "value"))
        self.diary.pop()
        return [one["value"] for one in offered]

    async def type(self, who, command, /, **options):
        self._note_secrets(who, command, options)
        shown = {name: value[0] if isinstance(value, tuple) else value for name, value in options.items()}
        typed = " ".join(f"{name}:{getattr(value, 'name', value)}" for name, value in shown.items())
        step = self._stage.person(who).slash(self._stage.channel, command, **options)
        result = await self._step(who, f"/{command}", step, typed)
        if result and (
            command in ("plan play", "encounter import", "fight") or (command == "encounter new" and "plan" in options)
        ):
            for gm in self._gms:  # they share the fight, and so whatever has come into it
                self.secrets.share_all(gm)
        for message in filter(None, [result.response, *result.followups] if result else []):
            for file in message.attachments:
                data = self._server.env.backend.cdn.get(file.url)
                self._downloads[who].append(Download(command, (file.filename, data)))
        return result

    def _note_secrets(self, who, command, options):
        """Names what is about to be hidden with a secret word, and notes any that its keeper is about to let out."""
        if options.get("hidden") and command in ("gm add", "gm effect", "plan add"):
            options["name"] = self.secrets.coin(self.id(who), *self._gms)
        elif command == "gm effect":
            self.secrets.publish(options["name"])
        elif command == "encounter gm":
            self.secrets.share_all(options["member"].id)
        elif command == "party claim":
            self.secrets.share_all(self.id(who))
        elif command == "roll" and (options.get("secret") or options.get("private")):
            options["reason"] = self.secrets.coin(self.id(who), *self._gms)
        elif command == "say":
            self.secrets.publish(options.get("as", ""))

    async def _tap(self, who, entry):
        person, id_ = self._stage.person(who), entry.control["custom_id"]
        message, what = ResponseMessage(self._server.env, entry.card), f"tap {entry.verbs[-1]}"
        if entry.value is None:
            return await self._step(who, what, person.click(message, custom_id=id_), id_)
        picked = [entry.value]
        others = [option["value"] for option in entry.control["options"] if option["value"] != entry.value]
        if self.chance(0.4):
            picked += self.random.sample(others, min(2, len(others), entry.control.get("max_values", 1) - 1))
        elif entry.control.get("min_values") == 0 and self.chance(0.1):
            picked = []
        return await self._step(who, what, person.select(message, picked, custom_id=id_), f"{id_} {picked}")

    def _recent_cards(self):
        standing = self._server.env.backend.messages.get(self._stage.channel.id, {})
        newest_first = {card.id: card for card in reversed(self._cards[self._stage.channel.id][-25:])}
        return [card for card in newest_first.values() if card.id in standing and card.components]

    async def tap_something(self):
        """Mostly on the newest card, and on what has been tapped least. A private answer is mostly followed up."""
        if not (cards := self._recent_cards()):
            return
        card = cards[0] if self.chance(0.7) else self.random.choice(cards)
        who = self.random.choice([*[self.awaited()] * 6, *[self.gm()] * 3, self.random.choice(PEOPLE)])
        if not card.visible_to(self.id(who)):
            who = next(name for name in PEOPLE if card.visible_to(self.id(name)))
        entries = entries_of(card)
        alike = Counter(entry.verbs[-1] for entry in entries)
        weights = [1 / alike[verb] / (1 + self.tally[f"tap {verb}", False]) for *_, verb in (e.verbs for e in entries)]
        result = await self._tap(who, self.random.choices(entries, weights)[0])
        if result and result.response and result.response.ephemeral and self.chance(0.8):
            await self.tap_something()

    async def follow(self, trail, interruptions=0.15):
        """Gives the steps that were not on offer when their time came."""
        await self._server.env.settle()
        missed = []
        for who, wanted, form in trail.steps(self.game):
            if self.chance(interruptions):
                await self._do_something()
            forms_sent = self._times(f"form {form}")
            if not await self._try(who, wanted) or (form and self._times(f"form {form}") == forms_sent):
                self.diary.append(f"{who}: finds no {wanted}")
                missed.append(wanted)
        return missed

    def _times(self, what):
        return self.tally[what, False] + self.tally[what, True]

    async def _try(self, who, step):
        if step.startswith("/"):
            command, options = self._stage.parse(step)
            await self.type(who, command, **options)
            return True
        for card in self._recent_cards():
            if card.visible_to(self.id(who)) and (found := [entry for entry in entries_of(card) if entry.is_a(step)]):
                await self._tap(who, self.random.choice(found))
                return True
        return False

    async def _take_the_turn(self):
        """Whoever is awaited can always get a card whose first button works, or some button if several share it."""
        if not (self._encounter and self._encounter.fight.up) or self._encounter.fight.decided:
            return await self.tap_something()
        who = self.awaited()
        status = await self.type(who, "encounter status")
        card = self._server.env.backend.get_message(self._stage.channel.id, status.response.id)
        shared = len({fighter.player for fighter in self._encounter.fight.up}) > 1
        for entry in entries_of(card)[: None if shared else 1]:
            if await self._tap(who, entry):
                return None
        raise AssertionError(f"{entry.words} was offered, and refused")

    async def _send_a_form(self):
        """It may have been left open over turns, or a restart."""
        if not self._forms:
            return
        (who, opened), answers = self._forms.pop(), {}
        for entry in (row["component"] for row in opened.modal["components"]):
            id_ = entry["custom_id"]
            if "options" in entry:
                chosen = self.random.choice(entry["options"])
                answers[id_] = [chosen["value"]]
                if "everyone will see their name" in chosen["label"]:
                    self.secrets.publish(opened.modal["title"])
            else:
                answers[id_] = self._form_answer(opened.modal["custom_id"], entry)[: entry["max_length"]]
        topic = opened.modal["custom_id"].split(":")[1]
        if topic == "say":
            self.secrets.publish(opened.modal["title"])
        await self._step(who, f"form {topic}", self._stage.person(who).submit_modal(opened, answers), repr(answers))

    def _form_answer(self, form, entry):
        if self.chance(0.05):
            return self.random.choice(values.ODD)
        if ":paste:" in form:
            return self.random.choice(values.STAT_BLOCKS).read_text("utf-8")
        suggested = entry.get("value") or entry.get("placeholder")
        if suggested and self.chance(0.9):
            return suggested
        return self.random.choice(values.TEXTS.get(entry["custom_id"], values.PROSE)) if entry["required"] else ""

    async def _write_a_post(self):
        author = self.random.choice(PEOPLE)
        post = await self._stage.person(author).send(self._stage.channel, self.random.choice(values.PROSE[::2]))
        menus = [command for command in self._stage.bot.tree.get_commands() if not hasattr(command, "description")]
        for who in self.random.sample([author, author, self.gm(), "cy"], 2):
            name = self.random.choice(menus).name
            await self._step(who, name, self._stage.person(who).context_menu(self._stage.channel, name, post))

    async def wait(self):
        due, now = self._encounter and self._encounter.deadline, self._stage.bot.desk.encounters.now()
        seconds = min(due - now + 1, 90_000) * self.random.choice([0.8, 1, 1, 2.1]) if due else 4_000
        await self._step("all", "wait", self._server.env.advance_time(seconds), f"{seconds:.0f} s")

    async def _restart(self):
        await self._step("the bot", "restarts", self._stage.restart())

    async def _change_rooms(self):
        self._stage.channel = next(room for room in self._rooms if room is not self._stage.channel)
        self.diary.append(f"all: go to {self._stage.channel.name}")
        await self._look_at_the_fights()
