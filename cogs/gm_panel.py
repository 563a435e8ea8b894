"""A GM's part of the More panel, and the buttons that open it with fighters picked."""

from collections.abc import Sequence
from functools import partial

import discord

from cogs.ui import gm_forms
from cogs.ui.controls import Tap
from cogs.ui.desk import Desk, DeskCog, redraw_after, responder_of
from cogs.ui.forms import Answers, Form, FormTopic
from cogs.ui.used_effects import figures_of, remember
from rules.actions.deeds import Attack
from rules.actions.gm import Afflict, Cure
from rules.actions.table import Configure
from rules.choices import consequences
from rules.choices.corrections import CORRECTIONS, SWITCHES
from rules.choices.picks import NOBODY, read_picks
from rules.core.view import View
from rules.embeds import gm_panel
from rules.embeds.cards import Card
from rules.games.registry import SYSTEMS
from rules.model.events import Event
from rules.model.fight import Fighter
from rules.model.table import Button, Encounter
from rules.refusal import Refusal


class GmPanel(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.taps |= {
            "gmpanel": self._turn_to,
            "picked": self._pick,
            "correct": self._correct,
            "afflict": self._afflict,
            "cure": self._cure,
            "settings": self._show_settings,
            "setting": self._change_setting,
            "typedsettings": self._ask_for_settings,
            "failed": self._pick_those_who_failed,
            "ruleon": self._rule_on,
            "parting": self._offer_parting_blows,
            "blow": self._strike,
        }
        desk.forms |= {
            topic: FormTopic(partial(self._form, form), partial(self._form_sent, form))
            for topic, form in gm_forms.FORMS.items()
        }

    async def _show(self, interaction: discord.Interaction, card: Card, encounter: Encounter) -> None:
        await responder_of(interaction).send(card, encounter, in_place=True)

    async def _turn_to(self, interaction: discord.Interaction, tap: Tap) -> None:
        encounter, seen = await self.desk.look_as_gm(interaction, tap)
        page, picks = tap.argument.split()
        await self._show(interaction, gm_panel.gms_panel(encounter, seen, _among(seen, picks), int(page)), encounter)

    async def _pick(self, interaction: discord.Interaction, tap: Tap) -> None:
        encounter, seen = await self.desk.look_as_gm(interaction, tap)
        page, elsewhere = tap.menu.split()
        ids, values = set(read_picks(elsewhere)), tap.argument.split()
        ids.update(int(value) for value in values if value.isdigit())
        sides = {fighter.side for fighter in seen.fighters if f"{gm_panel.SIDE}{fighter.id}" in values}
        picked = [f for f in seen.fighters if f.id in ids or (f.side in sides and f.in_play)]
        await self._show(interaction, gm_panel.gms_panel(encounter, seen, picked, int(page)), encounter)

    async def _correct(self, interaction: discord.Interaction, tap: Tap) -> None:
        encounter, seen = await self.desk.look_as_gm(interaction, tap)
        (name, picks), system = tap.argument.split(), SYSTEMS[encounter.fight.system]
        picked, way = _still_here(seen, picks), CORRECTIONS.get(name)
        suited = list(filter(way.suits, picked)) if way else picked
        if way and not suited:
            raise Refusal(f"{way.label} would do nothing for any of them now. Pick again, to see what would.")
        if way and way.action:
            redraw_after(interaction, partial(_panel, picks))
            await self.desk.act(interaction, way.action(_ids(suited)))
        elif name == "effect":
            recent = await self.desk.used_effects.of(interaction.user.id)
            await self._show(interaction, gm_panel.effects_card(system, picked, recent), encounter)
        elif name == "cure":
            await self._show(interaction, gm_panel.cures_card(system, picked), encounter)
        else:
            await self.desk.ask(interaction, name, f"{encounter.id} {picks}")

    async def _afflict(self, interaction: discord.Interaction, tap: Tap) -> None:
        encounter, seen = await self.desk.look_as_gm(interaction, tap)
        (source, picks), user = tap.menu.split(), interaction.user.id
        usual = SYSTEMS[encounter.fight.system].usual_effects
        offered = usual if source == "usual" else await self.desk.used_effects.of(user)
        if not (effect := next((effect for effect in offered if effect.name == tap.argument), None)):
            raise Refusal("That effect is no longer among your recent ones. Tap Another effect.")
        figures = figures_of(effect)
        afflict = Afflict(button=tap.button, target=_ids(_still_here(seen, picks)), name=effect.name, **figures)
        redraw_after(interaction, partial(_panel, picks))
        await self.desk.act(interaction, afflict)
        if source != "usual":
            await remember(self.desk, user, afflict.effect)

    async def _cure(self, interaction: discord.Interaction, tap: Tap) -> None:
        _, seen = await self.desk.look_as_gm(interaction, tap)
        cure = Cure(button=tap.button, target=_ids(_still_here(seen, tap.menu)), name=tap.argument)
        redraw_after(interaction, partial(_panel, tap.menu))
        await self.desk.act(interaction, cure)

    async def _show_settings(self, interaction: discord.Interaction, tap: Tap) -> None:
        encounter, _ = await self.desk.look_as_gm(interaction, tap)
        await self._show(interaction, gm_panel.settings_card(encounter), encounter)

    async def _change_setting(self, interaction: discord.Interaction, tap: Tap) -> None:
        name, _, word = tap.argument.partition(" ")
        if name in SWITCHES:
            change = Configure(changes={name: next(value for value in SWITCHES[name] if str(value) == word)})
        else:
            change = Configure(changes={}, options={name: word})
        redraw_after(interaction, _settings)
        await self.desk.act(interaction, change.but(button=tap.button))

    async def _ask_for_settings(self, interaction: discord.Interaction, tap: Tap) -> None:
        await self.desk.ask(interaction, "settings", f"{tap.button.encounter} {NOBODY}")

    async def _subject(self, interaction: discord.Interaction, argument: str) -> tuple[Encounter, list[Fighter]]:
        """Of a form, whose argument is the fight and who is picked."""
        fight, picks = argument.split()
        encounter, seen = await self.desk.look_as_gm(interaction, Tap(0, "", Button(int(fight), 0), ""))
        return encounter, [] if picks == NOBODY else _still_here(seen, picks)

    async def _form(self, form: gm_forms.GmForm, interaction: discord.Interaction, argument: str) -> Form:
        return form.build(*await self._subject(interaction, argument))

    async def _form_sent(
        self, form: gm_forms.GmForm, interaction: discord.Interaction, argument: str, answers: Answers
    ) -> None:
        encounter, picked = await self._subject(interaction, argument)
        action = form.action(encounter, _ids(picked), answers)
        redraw_after(interaction, partial(_panel, argument.split()[1]) if picked else _settings)
        await self.desk.act(interaction, action.but(button=Button(encounter.id, encounter.version)))
        if isinstance(action, Afflict):
            await remember(self.desk, interaction.user.id, action.effect)

    async def _events(self, encounter: Encounter, entry: str) -> Sequence[Event]:
        if not (found := await self.desk.encounters.records.entry(encounter.id, int(entry))):
            raise Refusal("I can't read that part of the log. Tap More, and pick the fighters there.")
        return found.events

    async def _pick_those_who_failed(self, interaction: discord.Interaction, tap: Tap) -> None:
        encounter, seen = await self.desk.look_as_gm(interaction, tap)
        failed = consequences.who_failed(encounter, int(tap.argument), await self._events(encounter, tap.argument))
        if not (picked := [fighter for fighter in seen.fighters if fighter.id in failed]):
            raise Refusal("Nobody here failed that, or it has been undone. Tap More to pick anyone.")
        await responder_of(interaction).send(gm_panel.gms_panel(encounter, seen, picked), encounter)

    async def _rule_on(self, interaction: discord.Interaction, tap: Tap) -> None:
        encounter, seen = await self.desk.look_as_gm(interaction, tap)
        picked = [fighter for fighter in seen.fighters if fighter.id == int(tap.argument)]
        await responder_of(interaction).send(gm_panel.gms_panel(encounter, seen, picked), encounter)

    async def _offer_parting_blows(self, interaction: discord.Interaction, tap: Tap) -> None:
        """The only possible one is struck at once, unless play has moved on, as it has after a double tap."""
        encounter, seen = await self.desk.look_as_gm(interaction, tap)
        blows = list(consequences.parting_blows(encounter, seen, await self._events(encounter, tap.argument)))
        if not blows:
            raise Refusal("Nobody can strike at them now. /encounter status shows how things stand.")
        if len(blows) == 1 and int(tap.argument) >= encounter.table.history.changed:
            await self.desk.act(interaction, _parting_blow(*blows[0]))
        else:
            await responder_of(interaction).send(gm_panel.parting_card(blows), encounter)

    async def _strike(self, interaction: discord.Interaction, tap: Tap) -> None:
        _, seen = await self.desk.look_as_gm(interaction, tap)
        enemy, fugitive = (seen.find(int(id_)) for id_ in tap.argument.split())
        await self.desk.act(interaction, _parting_blow(enemy, fugitive))


def _panel(picks: str, encounter: Encounter, seen: View) -> Card:
    return gm_panel.gms_panel(encounter, seen, _among(seen, picks))


def _settings(encounter: Encounter, _: View) -> Card:
    return gm_panel.settings_card(encounter)


def _parting_blow(enemy: Fighter, fugitive: Fighter) -> Attack:
    return Attack(by=enemy.name, target=fugitive.id, free=True)


def _ids(fighters: Sequence[Fighter]) -> tuple[int, ...]:
    return tuple(fighter.id for fighter in fighters)


def _among(seen: View, picks: str) -> list[Fighter]:
    ids = set(read_picks(picks))
    return [fighter for fighter in seen.fighters if fighter.id in ids]


def _still_here(seen: View, picks: str) -> list[Fighter]:
    if not (picked := _among(seen, picks)):
        raise Refusal("Whoever you picked is no longer here. Pick again.")
    return picked
