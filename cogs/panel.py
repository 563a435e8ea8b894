"""The More button, and a player's part of the panel that it opens."""

from functools import partial

import discord

from cogs.ui.controls import Tap
from cogs.ui.desk import Desk, DeskCog, redraw_after, responder_of
from cogs.ui.forms import Answers, Field, Form, FormTopic
from rules import limits
from rules.actions.base import STALE, Action, FighterAction, own_fighter
from rules.actions.deeds import Act
from rules.actions.history import Rewind
from rules.actions.lifecycle import End
from rules.choices.panel import MENUS
from rules.choices.picks import read_picks
from rules.choices.verbs import action_for
from rules.core.view import View
from rules.embeds.cards import Card
from rules.embeds.gm_panel import gms_panel
from rules.embeds.panel import choices_of, menu_card, players_panel
from rules.embeds.sheet_cards import sheet_card
from rules.games.registry import SYSTEMS
from rules.model.fight import Fighter
from rules.model.table import Button, Encounter
from rules.refusal import Refusal


class Panel(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.taps |= {
            "more": self._open,
            "panel": self._turn_to,
            "now": self._do_now,
            "keeping": self._do_keeping_picks,
            "menu": self._show_menu,
            "ownsheet": self._show_sheet,
            "words": self._ask_for_words,
        }
        desk.forms["act"] = FormTopic(self._words_form, self._words_sent)

    async def _open(self, interaction: discord.Interaction, _: Tap) -> None:
        """On however old a card, it is for whatever is being played now."""
        encounter, seen = await self.desk.look_about(interaction)
        await responder_of(interaction).send(_panel((), encounter, seen), encounter)

    async def _turn_to(self, interaction: discord.Interaction, tap: Tap) -> None:
        encounter, seen = await self.desk.look(interaction, tap)
        wanted = int(tap.argument) if tap.argument else tap.button.fighter
        card = _panel(() if wanted is None else (wanted,), encounter, seen)
        await responder_of(interaction).send(card, encounter, in_place=True)

    async def _do_keeping_picks(self, interaction: discord.Interaction, tap: Tap) -> None:
        picks, _, deed = tap.argument.partition(" ")
        await self._do_now(interaction, tap._replace(argument=deed), read_picks(picks))

    async def _do_now(self, interaction: discord.Interaction, tap: Tap, picked: tuple[int, ...] = ()) -> None:
        """Taps any other verb, as if its button had just been made."""
        encounter, seen = await self.desk.look(interaction, tap)
        # A GM who plays a turn here is shown the next one, with nobody picked.
        if tap.button.fighter is not None and not (seen.is_gm and any(up.id == tap.button.fighter for up in seen.up)):
            picked = (tap.button.fighter,)
        redraw_after(interaction, partial(_panel, picked))
        verb, _, argument = tap.argument.partition(" ")
        button = tap.button._replace(version=encounter.version)
        fighter = None if button.fighter is None else own_fighter(seen, button.fighter)
        if action := action_for(SYSTEMS[encounter.fight.system], verb, argument, button):
            await self.desk.act(interaction, _as_typed(action, encounter, fighter))
        elif verb in self.desk.taps:
            await self.desk.taps[verb](interaction, tap._replace(verb=verb, argument=argument, button=button))
        else:
            raise Refusal(STALE)

    async def _fighter(self, interaction: discord.Interaction, tap: Tap) -> tuple[Encounter, Fighter]:
        encounter, seen = await self.desk.look(interaction, tap)
        return encounter, own_fighter(seen, tap.button.fighter)

    async def _show_menu(self, interaction: discord.Interaction, tap: Tap) -> None:
        encounter, fighter = await self._fighter(interaction, tap)
        key, _, chosen = tap.argument.partition(" ")
        card = menu_card(choices_of(encounter, fighter), MENUS[key], chosen)
        await responder_of(interaction).send(card, encounter, in_place=True)

    async def _show_sheet(self, interaction: discord.Interaction, tap: Tap) -> None:
        _, fighter = await self._fighter(interaction, tap)
        await self.desk.show(interaction, Card(sheet_card(fighter.sheet)))

    async def _ask_for_words(self, interaction: discord.Interaction, tap: Tap) -> None:
        await self.desk.ask(interaction, "act", f"{tap.button.encounter} {tap.button.fighter}")

    async def _actor(self, interaction: discord.Interaction, argument: str) -> Fighter:
        fight, fighter = map(int, argument.split())
        encounter, seen = await self.desk.look(interaction)
        Button(fight, 0).require_fight(encounter.id)
        return own_fighter(seen, fighter)

    async def _words_form(self, interaction: discord.Interaction, argument: str) -> Form:
        note = "It takes your action, and the GM rules on it."
        what = Field("what", "What you do", example="bars the door", most=limits.SPEECH, needed=True, note=note)
        return Form(f"{(await self._actor(interaction, argument)).name}'s turn", [what])

    async def _words_sent(self, interaction: discord.Interaction, argument: str, answers: Answers) -> None:
        actor = await self._actor(interaction, argument)
        redraw_after(interaction, partial(_panel, (actor.id,)))
        await self.desk.act(interaction, Act(what=answers["what"], by=actor.name))


def _panel(ids: tuple[int, ...], encounter: Encounter, seen: View) -> Card:
    """A GM's has these fighters picked. A player's is for the first of them."""
    if seen.is_gm:
        return gms_panel(encounter, seen, [fighter for fighter in seen.fighters if fighter.id in ids])
    return players_panel(encounter, seen, next(iter(ids), None))


def _as_typed(action: Action, encounter: Encounter, fighter: Fighter | None) -> Action:
    """A button is for whoever is up, and for its own fight. These must reach as far as their commands do."""
    if isinstance(action, Rewind | End):
        return action.but(button=None)
    if isinstance(action, FighterAction) and fighter and all(fighter.id != up.id for up in encounter.fight.up):
        return action.but(button=None, by=fighter.name)
    return action
