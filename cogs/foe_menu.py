"""Add foes and Ambush: a GM's private menus. Add foes stays open, so that each pick adds one more."""

import discord

from cogs.sheet_form import sheet_fields
from cogs.ui.controls import Tap
from cogs.ui.desk import Desk, DeskCog, is_from_private_card, responder_of
from cogs.ui.foe_lists import arriving, bestiary_of
from cogs.ui.forms import Answers, Field, Form, FormTopic
from cogs.ui.origin import place_of
from cogs.ui.slips import Request, note_request
from rules.actions.arrivals import AddFoes, Reinforce
from rules.actions.base import NOT_NOW
from rules.actions.lifecycle import Begin
from rules.campaign import sheet_forms
from rules.campaign.bestiary import Bestiary, Settled, Wanted
from rules.campaign.collection import digest
from rules.core.view import view
from rules.embeds.cards import Card
from rules.embeds.foe_menus import LONGEST_SEARCH, FoeMenuState, ambush_card, foe_card
from rules.engine import Outcome
from rules.games.registry import SYSTEMS
from rules.model.fight import FOES
from rules.model.sheet import Sheet
from rules.model.table import Button, Encounter
from rules.parsing import foe_lists
from rules.parsing.names import clean_text
from rules.refusal import Refusal, Slip

_FIGHTS_RECALLED, _FOES_RECALLED = 3, 8  # the open one, and those before it


class FoeMenu(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.taps |= {"foes": self._opened, "foemenu": self._changed, "foe": self._picked}
        desk.taps |= {"ambush": self._offer_ambush, "spring": self._spring_ambush}
        desk.forms["foesearch"] = FormTopic(self._search_form, self._search)
        desk.forms["foelist"] = FormTopic(self._list_form, self._list_typed)
        desk.forms["madeup"] = FormTopic(self._making_form, self._made_up)

    async def _fight(self, interaction: discord.Interaction, tap: Tap | None = None) -> Encounter:
        """Only for its GM, and while it is open."""
        encounter, _ = await self.desk.look_as_gm(interaction, tap)
        if encounter.fight.phase not in ("setup", "fighting"):
            raise Refusal(NOT_NOW[encounter.fight.phase])
        return encounter

    async def _bestiary(self, interaction: discord.Interaction, encounter: Encounter) -> Bestiary:
        return await bestiary_of(self.desk, interaction.user.id, encounter.fight.system)

    async def _offered(
        self, interaction: discord.Interaction, encounter: Encounter, bestiary: Bestiary, state: FoeMenuState
    ) -> list[str]:
        """What is in this fight is not moved up, or the menu would shift under a thumb."""
        if state.search:
            return bestiary.search(state.search)
        past = await self.desk.history.page(place_of(interaction).channel, 0, _FIGHTS_RECALLED)
        earlier = [view(fight, interaction.user.id) for fight, _ in past if fight.id != encounter.id]
        met = (f.sheet.name for seen in earlier if seen.is_gm for f in seen.fighters if f.side == FOES)
        return bestiary.likeliest(list(dict.fromkeys(met))[:_FOES_RECALLED])

    async def _show(
        self, interaction: discord.Interaction, encounter: Encounter, state: FoeMenuState, in_place: bool
    ) -> None:
        bestiary = await self._bestiary(interaction, encounter)
        names = await self._offered(interaction, encounter, bestiary, state)
        card = foe_card(encounter, view(encounter, interaction.user.id), bestiary, names, state)
        await responder_of(interaction).send(card, encounter, in_place=in_place)

    async def _add(
        self,
        interaction: discord.Interaction,
        encounter: Encounter,
        bestiary: Bestiary,
        foes: Reinforce,
        state: FoeMenuState,
    ) -> None:
        names = await self._offered(interaction, encounter, bestiary, state)

        def menu(outcome: Outcome) -> Card:
            return foe_card(outcome.encounter, view(outcome.encounter, interaction.user.id), bestiary, names, state)

        foes = foes.but(button=Button(encounter.id, encounter.version))
        await self.desk.act(interaction, foes, menu, stays=True)

    async def _opened(self, interaction: discord.Interaction, tap: Tap) -> None:
        await self._show(interaction, await self._fight(interaction, tap), FoeMenuState(), in_place=False)

    async def _changed(self, interaction: discord.Interaction, tap: Tap) -> None:
        await self._show(interaction, await self._fight(interaction, tap), FoeMenuState.read(tap.argument), True)

    async def _picked(self, interaction: discord.Interaction, tap: Tap) -> None:
        encounter, (which, _, rest) = await self._fight(interaction, tap), tap.argument.partition(" ")
        bestiary, state = await self._bestiary(interaction, encounter), FoeMenuState.read(rest)
        wanted = [Wanted(name, in_secret=state.in_secret) for name in bestiary.names if digest(name) == which]
        if not wanted:
            raise Refusal("That foe is gone. Tap Add foes again.")
        foes = await arriving(self.desk, interaction.user.id, bestiary, wanted)
        await self._add(interaction, encounter, bestiary, foes, state)

    async def _search_form(self, interaction: discord.Interaction, _: str) -> Form:
        await self._fight(interaction)
        return Form("Find a foe", [Field("search", "Any part of its name", most=LONGEST_SEARCH, needed=True)])

    async def _search(self, interaction: discord.Interaction, argument: str, answers: Answers) -> None:
        state = FoeMenuState.read(argument)._replace(search=clean_text(answers.get("search", ""), LONGEST_SEARCH))
        await self._show(interaction, await self._fight(interaction), state, is_from_private_card(interaction))

    async def _list_form(self, interaction: discord.Interaction, _: str) -> Form:
        await self._fight(interaction)
        example = "3 guards and a hidden troll"
        return Form("Add foes", [Field("foes", "Who comes?", "", example, foe_lists.LONGEST, needed=True, long=True)])

    async def _list_typed(self, interaction: discord.Interaction, argument: str, answers: Answers) -> None:
        try:
            await self._add_list(interaction, answers.get("foes", ""), FoeMenuState.read(argument), {})
        except Slip as slip:  # a menu mends this better than the form would
            await self.desk.show(interaction, self.desk.slips.card(interaction, slip))

    async def _add_list(
        self,
        interaction: discord.Interaction,
        typed: str,
        state: FoeMenuState,
        settled: Settled,
        fight: Button | None = None,
    ) -> None:
        encounter = await self._fight(interaction)
        here = fight or Button(encounter.id, encounter.version)
        here.require_fight(encounter.id)
        note_request(
            interaction,
            Request({"settled": settled}, lambda again, new: self._add_list(again, typed, state, new["settled"], here)),
        )
        bestiary = await self._bestiary(interaction, encounter)
        wanted = [foe._replace(in_secret=foe.in_secret or state.in_secret) for foe in bestiary.read(typed, settled)]
        foes = await arriving(self.desk, interaction.user.id, bestiary, wanted)
        await self._add(interaction, encounter, bestiary, foes, state)

    async def _making_form(self, interaction: discord.Interaction, _: str) -> Form:
        kind = _kind_of_foe(await self._fight(interaction))
        return Form("Make up a foe", sheet_fields(kind, {}, "For several: Cultist x3. It is for this fight alone."))

    async def _made_up(self, interaction: discord.Interaction, argument: str, answers: Answers) -> None:
        encounter, state = await self._fight(interaction), FoeMenuState.read(argument)
        name, count = foe_lists.name_and_count(answers.get(sheet_forms.NAME, ""))
        named = {**answers, sheet_forms.NAME: name}
        sheet = sheet_forms.sheet_from({}, _kind_of_foe(encounter), None, named, self.desk.dice)
        foes = Reinforce(arrivals=(AddFoes(foe=sheet.name, sheet=sheet, count=count, hidden=state.in_secret),))
        await self._add(interaction, encounter, await self._bestiary(interaction, encounter), foes, state)

    async def _offer_ambush(self, interaction: discord.Interaction, tap: Tap) -> None:
        encounter = await self._fight(interaction, tap)
        if encounter.fight.phase != "setup":
            raise Refusal(NOT_NOW[encounter.fight.phase])
        await responder_of(interaction).send(ambush_card(view(encounter, interaction.user.id)), encounter)

    async def _spring_ambush(self, interaction: discord.Interaction, tap: Tap) -> None:
        await self.desk.act(interaction, Begin(button=tap.button, surprise=tap.argument.replace("\n", ", ")))


def _kind_of_foe(encounter: Encounter) -> type[Sheet]:
    game = SYSTEMS[encounter.fight.system]
    return type(game.foes[0]) if game.foes else next(iter(game.sheet_kinds.values()))
