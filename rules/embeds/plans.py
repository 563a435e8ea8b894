"""A GM's plans, and how one would go. All of it is shown in private."""

from collections.abc import Sequence
from itertools import groupby

from discord import Embed

from rules import limits
from rules.campaign.plans import Trial
from rules.core.view import in_sight
from rules.embeds.insight import forecast_card
from rules.embeds.layout import paged
from rules.games.registry import SYSTEMS
from rules.insight.difficulty import difficulty
from rules.insight.forecast import Forecast
from rules.model.fight import FOES, Fighter
from rules.model.plan import Plan
from rules.model.table import Settings
from rules.refusal import counted, listing
from rules.wording.terms import effect_terms, setting, side_name
from rules.wording.text import PURPLE, bold, number, plain, sentence

_PRIVATE = "Only you can see your plans."


def list_page(plans: Sequence[tuple[str, str, int]], total: int) -> Embed:
    lines = [f"{bold(name)} · {system} · {counted(size, 'fighter')}" for name, system, size in plans]
    none = "You have no plans. Make one with `/plan add`, or keep the open fight's NPCs with `/plan save`."
    return paged("Your plans", lines or [none], PURPLE, f"{total} of {limits.PLANS} · {_PRIVATE}")[0]


def plan_pages(plan: Plan) -> list[Embed]:
    fight, system = plan.fight, SYSTEMS[plan.fight.system]
    blocks = []
    for about, alike in groupby(sorted(fight.fighters, key=lambda fighter: fighter.id), lambda f: _about(plan, f)):
        fighters = list(alike)
        names = [plain(f.name) + (f" at {f.square}" if f.square else "") for f in fighters]
        blocks.append(f"**{listing(names, most=limits.FIGHTERS)}**\n\u2003\u2003*{about}*")
    changed = {name: value for name, value in vars(plan.settings).items() if value != getattr(Settings(), name)}
    games_own = changed.pop("game", {})
    house = [f"{name.replace('_', ' ')} {setting(name, value)}" for name, value in (changed | games_own).items()]
    if fight.distance:
        house.append(f"foes start {fight.distance} ft away")
    if fight.grid:
        house.append(f"a map of {fight.grid.width} by {fight.grid.height}")
    if plan.injuries:
        house.append("an injury table")
    blocks = blocks or ["Nobody is in it. Add foes with `/plan add`."]
    if house:
        blocks.append(f"\n{sentence(' · '.join(house))}")
    return paged(f"{plain(plan.name)}, a plan for {system.title}", blocks, PURPLE, _PRIVATE)


def _about(plan: Plan, fighter: Fighter) -> str:
    system = SYSTEMS[plan.fight.system]
    life = str(fighter.life) if fighter.life == fighter.max_life else f"{number(fighter.life)}/{fighter.max_life}"
    notes = [plain(fighter.sheet.name), f"{life} {system.life_word}"]
    if fighter.side != FOES:
        notes.append(f"with {side_name(fighter.side)}")
    if not in_sight(fighter):
        notes.append("hidden")
    if fighter.initiative is not None:
        notes.append(f"initiative {number(fighter.initiative)}")
    if fighter.pack is not None:
        notes.append("together")
    if fighter.fixed:
        notes.append("fixed")
    if fighter.position != plan.fight.starting_position(fighter.side) and not plan.fight.grid:
        notes.append(f"at {number(fighter.position)} ft")
    notes += [f"{plain(effect.name)} ({effect_terms(effect, system)})" for effect in fighter.effects]
    return " · ".join(notes)


def trial_card(plan: Plan, trial: Trial, planned: Forecast, more: Forecast | None, fewer: Forecast | None) -> Embed:
    system = SYSTEMS[plan.fight.system]
    card = forecast_card(planned, system)
    party = [f"{plain(member.name)} {number(member.life)}/{member.max_life}" for member in trial.party]
    lines = [card.description or "", ""]
    for change, variant in (("more", more), ("fewer", fewer)):
        if variant:
            verdict = f"**{difficulty(variant)}**, {variant.share(variant.wins)} won"
            lines.append(f"One {plain(trial.foe)} {change}: {verdict}")
    if trial.fewer is None:
        lines.append("One fewer would leave nobody to fight")
    if rating := system.rate(trial.party, trial.foes):
        lines.append(plain(sentence(rating)))
    lines.append(f"\n*Against {listing(party, most=8)}.*")
    card.title, card.description = f"{plain(plan.name)} is {difficulty(planned)}", "\n".join(lines)
    return card
