"""The types of commands' options: their bounds, and autocomplete on every name."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, Transform
from discord.ext import commands

from cogs.ui.desk import Desk
from cogs.ui.played import played_here
from db.encounters import NoFight
from db.errors import Unavailable
from rules import limits
from rules.actions.arrivals import sheets_on_offer
from rules.actions.base import own_fighter
from rules.actions.moving import COVER
from rules.actions.orders import order_taker
from rules.actions.speaking import NARRATOR
from rules.campaign import collection
from rules.core import vocabulary
from rules.core.attacks import weapons_at_hand
from rules.core.magic import spell_choice
from rules.core.movement.landmarks import landmarks
from rules.core.system import System
from rules.core.view import View, view
from rules.embeds import help as help_pages
from rules.embeds.by_post import readable
from rules.games.registry import SHEET_KINDS, SYSTEMS
from rules.insight import lookup
from rules.model.fight import FOES, PARTY
from rules.model.sheet import Sheet
from rules.parsing.names import key, suggest
from rules.parsing.squares import looks_like_square
from rules.parsing.zones import suggest_zones
from rules.refusal import Refusal
from rules.wording.spells import effect_label, gist

_CHOICES = 25
Source = Callable[[Desk, discord.Interaction, str], Awaitable[Iterable[str]]]
BY = "Which fighter, if not the obvious one. A GM may name anyone."
GAMES = [Choice(name=key, value=key) for key in SYSTEMS]


class Described(str):
    """A suggestion that is shown with more than its value."""

    label: str

    def __new__(cls, value: str, about: str) -> "Described":
        described = super().__new__(cls, value)
        described.label = f"{value} · {about}"[:100]
        return described


class Suggested(app_commands.Transformer):
    """Free text with suggestions. Discord lets users send what was never offered, so the rules check it again."""

    def __init__(self, source: Source, filtered: bool = False) -> None:
        self._source, self._filtered = source, filtered

    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        return value

    async def autocomplete(self, interaction: discord.Interaction, value: Any, /) -> list[Choice[Any]]:
        desk: Desk = vars(interaction.client)["desk"]
        try:
            names: Iterable[str] = dict.fromkeys(await self._source(desk, interaction, value))
        except (Refusal, Unavailable):
            return []
        names = names if self._filtered else suggest(value, names)
        choices = [Choice(name=getattr(name, "label", name), value=str(name)) for name in names if len(name) <= 100]
        return choices[:_CHOICES]


async def _seen(desk: Desk, interaction: discord.Interaction) -> View:
    return (await desk.look_about(interaction))[1]


async def _fighters(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    """Standing enemies of whoever would act come first."""
    seen = await _seen(desk, interaction)
    try:
        own_side = own_fighter(seen, interaction.namespace.by).side
    except Refusal:
        own_side = None
    return [f.name for f in sorted(seen.fighters, key=lambda f: (not f.standing, f.side == own_side))]


async def _groups(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    seen = await _seen(desk, interaction)
    return completed(typed, [*(fighter.name for fighter in seen.fighters), *seen.sides])


def completed(typed: str, names: list[str]) -> list[str]:
    """Completes the last name of a list."""
    if (whole := suggest(typed, names)) or "," not in typed:
        return whole
    head, _, last = typed.rpartition(",")
    listed = {key(name) for name in head.split(",")}
    return [f"{head}, {name}" for name in suggest(last, names) if key(name) not in listed]


def as_typed(typed: str) -> list[str]:
    """So that words which match no suggestion can be picked too."""
    return [typed.strip()] if typed.strip() else []


async def _own(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    mine = readable(await _seen(desk, interaction))
    return [fighter.name for fighter in sorted(mine, key=lambda fighter: fighter.turn != "up")]


async def _rollers(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    try:
        return await _own(desk, interaction, typed)
    except Refusal:
        return await _saved_sheets(desk, interaction, typed)


async def _voices(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    """A GM may speak under any name, so what they typed is on offer too."""
    try:
        seen = await _seen(desk, interaction)
    except NoFight:
        return suggest(typed, await _saved_sheets(desk, interaction, typed))
    if interaction.namespace.edit and seen.is_gm:
        return suggest(typed, [*(fighter.name for fighter in seen.fighters), NARRATOR])
    names = suggest(typed, (fighter.name for fighter in seen.played))
    return [*names[: _CHOICES - 1], typed.strip() or NARRATOR] if seen.is_gm else names


async def _zones(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    return suggest_zones(typed)


async def _places(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    """A square that was typed comes first, so that it is never swapped for a name that resembles it."""
    encounter, seen = await desk.look(interaction)
    if encounter.fight.grid is None:
        return []
    names = landmarks(encounter.fight, view(encounter), own_fighter(seen, interaction.namespace.by))
    square = [encounter.fight.grid.read(typed)] if looks_like_square(typed) else []
    return [*square, *suggest(typed, [*names, COVER])]


async def _sides(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    return [PARTY, FOES, *(await _seen(desk, interaction)).sides]


async def _weapons(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    fighter = own_fighter(await _seen(desk, interaction), interaction.namespace.by)
    if interaction.namespace.action == "retrieve":
        return [weapon.name for n, weapon in enumerate(fighter.sheet.weapons) if not fighter.kit.carries(n)]
    return list(weapons_at_hand(fighter))


async def _effects(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    seen, target = await _seen(desk, interaction), interaction.namespace.target
    return [
        effect.name for fighter in (seen.find_many(target) if target else seen.fighters) for effect in fighter.effects
    ]


async def _own_spells(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    encounter, seen = await desk.look_about(interaction)
    whose = order_taker if interaction.namespace.action else own_fighter
    system, caster = SYSTEMS[encounter.fight.system], whose(seen, interaction.namespace.by)
    known = {spell.name: spell for spell in (*spell_choice.likeliest(seen, system, caster), *caster.sheet.spells)}
    found = [Described(name, gist(system, caster, known[name])) for name in suggest(typed, known)]
    return [*found, *as_typed(typed)]


async def _used_effects(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    """What was typed comes first, so that a bare name stays possible."""
    system = SYSTEMS[(await desk.look_about(interaction))[0].fight.system]
    used = {effect.name: effect_label(effect, system) for effect in await desk.used_effects.of(interaction.user.id)}
    return [*as_typed(typed), *(used[name] for name in suggest(typed, used)), *suggest(typed, system.effect_names)]


async def _saved_sheets(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    return [sheet.name for sheet in await desk.sheets.of(interaction.user.id)]


async def _saved_or_played(desk: Desk, interaction: discord.Interaction) -> dict[str, Sheet]:
    own = await desk.sheets.by_name(interaction.user.id)
    return own | {sheet.name: sheet for sheet in (await played_here(desk, interaction, own)).values()}


async def _sheets(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    return list(await _saved_or_played(desk, interaction))


async def _editable(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    """What was typed comes first, so that a new name is never swapped for an old one that resembles it."""
    kind = interaction.command.name if interaction.command else None
    names = [
        name for name, sheet in (await _saved_or_played(desk, interaction)).items() if kind in (sheet.kind, "form")
    ]
    return [*as_typed(typed), *suggest(typed, names)]


def stock_found(system: System, own: tuple[Sheet, ...], stock: Sequence[Sheet], typed: str) -> list[str]:
    found = system.find_foes(typed, list(sheets_on_offer(own, tuple(stock), system.key).values()))[:_CHOICES]
    return [Described(sheet.name, sheet.rating) if sheet.rating else sheet.name for sheet in found]


def _on_offer(stock: Literal["ready_made", "foes"]) -> Source:
    async def source(desk: Desk, interaction: discord.Interaction, typed: str) -> Iterable[str]:
        system = SYSTEMS[(await desk.look(interaction))[0].fight.system]
        return stock_found(system, await desk.sheets.of(interaction.user.id), getattr(system, stock), typed)

    return source


def suggesting(names: Callable[[], Iterable[str]]) -> Suggested:
    async def source(desk: Desk, interaction: discord.Interaction, typed: str) -> Iterable[str]:
        return names()

    return Suggested(source)


async def _named_sheet(desk: Desk, interaction: discord.Interaction) -> Sheet:
    typed = interaction.namespace.character or interaction.namespace.name or ""
    return collection.find(await _saved_or_played(desk, interaction), typed)


def _on_sheet(names: Callable[[Sheet], list[str]]) -> Source:
    """What the sheet has, what its game lists, and then whatever was typed."""

    async def source(desk: Desk, interaction: discord.Interaction, typed: str) -> Iterable[str]:
        known: list[str] = []
        with suppress(Refusal):
            known = completed(typed, names(await _named_sheet(desk, interaction)))
        return [*known[: _CHOICES - 1], *as_typed(typed)]

    return source


_sheet_weapons = _on_sheet(lambda sheet: [*(weapon.name for weapon in sheet.weapons), *sheet.listed_weapons])
_sheet_spells = _on_sheet(lambda sheet: [*(spell.name for spell in sheet.spells), *sheet.listed_spells()])


async def _game(desk: Desk, interaction: discord.Interaction) -> System:
    """That of the sheet that is being changed, or else of this channel's fight."""
    group, _, command = (interaction.command.qualified_name if interaction.command else "").partition(" ")
    if group == "character" and command in SHEET_KINDS:
        return SYSTEMS[SHEET_KINDS[command].system]
    if group == "character" and interaction.namespace.character:
        return SYSTEMS[(await _named_sheet(desk, interaction)).system]
    return SYSTEMS[(await desk.look_about(interaction))[0].fight.system]


async def _damage_types(desk: Desk, interaction: discord.Interaction, typed: str) -> Iterable[str]:
    return (await _game(desk, interaction)).damage_types.values()


async def _phrases(desk: Desk, interaction: discord.Interaction, typed: str) -> Iterable[str]:
    return vocabulary.suggestions(await _game(desk, interaction), typed)


async def _topics(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    return [found.label for found in lookup.search_own(typed, await desk.playing(interaction))]


async def _help_topics(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    return help_pages.topics(commands_of(interaction.client), await desk.playing(interaction))


def commands_of(client: discord.Client) -> dict[str, app_commands.Command[Any, ..., Any]]:
    assert isinstance(client, commands.AutoShardedBot)
    return {c.qualified_name: c for c in client.tree.walk_commands() if isinstance(c, app_commands.Command)}


def person(user: discord.abc.User) -> int:
    if user.bot:
        raise Refusal("That is a bot, and could never take a turn. Choose a person.")
    return user.id


FighterName = Transform[str, Suggested(_fighters)]
Targets = Transform[str, Suggested(_groups, filtered=True)]
Place = Transform[str, Suggested(_places, filtered=True)]
By = Transform[str, Suggested(_own)]
Roller = Transform[str, Suggested(_rollers)]
Voice = Transform[str, Suggested(_voices, filtered=True)]
Zone = Transform[str, Suggested(_zones, filtered=True)]
Side = Transform[str, Suggested(_sides)]
WeaponName = Transform[str, Suggested(_weapons)]
OwnSpell = Transform[str, Suggested(_own_spells, filtered=True)]
UsedEffect = Transform[str, Suggested(_used_effects, filtered=True)]
EffectName = Transform[str, Suggested(_effects)]
SheetName = Transform[str, Suggested(_sheets)]
SavedSheetName = Transform[str, Suggested(_saved_sheets)]
NewSheetName = Transform[str, Suggested(_editable, filtered=True)]
Joinable = Transform[str, Suggested(_on_offer("ready_made"), filtered=True)]
Foe = Transform[str, Suggested(_on_offer("foes"), filtered=True)]
SheetSpell = Transform[str, Suggested(_sheet_spells, filtered=True)]
SheetWeapon = Transform[str, Suggested(_sheet_weapons, filtered=True)]
RulesTopic = Transform[str, Suggested(_topics, filtered=True)]
HelpTopic = Transform[str, Suggested(_help_topics)]
Does = Transform[str, Suggested(_phrases, filtered=True)]
DamageType = Transform[str, Suggested(_damage_types)]

Name = Range[str, 1, limits.NAME]
Square = Range[str, 1, 20]
Speech = Range[str, 1, limits.SPEECH]
Modifier = Range[int, -limits.MODIFIER, limits.MODIFIER]
Position = Range[int, -limits.FEET, limits.FEET]
Feet = Range[int, 0, limits.FEET]
Stride = Range[int, 1, limits.FEET]
Life = Range[int, 1, limits.LIFE]
