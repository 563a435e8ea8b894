"""The game's buttons, and what its cards say of whoever is up."""

from collections.abc import Iterator, Sequence
from typing import cast

from rules.core import attacks
from rules.core.play import Play
from rules.core.system import Blow, Offer
from rules.core.system.cards import CardRules
from rules.dice import total
from rules.games.base import FromTap
from rules.games.fifth import feature_offers, resting
from rules.games.fifth.actions import (
    Burn,
    ChangeBack,
    Escape,
    Hide,
    LegendaryAction,
    Manoeuvre,
    RollSave,
    Stabilise,
    UseFeature,
    UseWeapon,
    Wrestle,
)
from rules.games.fifth.combat import active, conditions, damage, economy, matchup, saves, shapes, space, torch
from rules.games.fifth.combat.active import incapacitated_by
from rules.games.fifth.combat.contests import Hold
from rules.games.fifth.combat.state import has_begun, is_dying, kit_of, sheet_of, traits_of, turn_of
from rules.games.fifth.combat.turn import stand
from rules.games.fifth.model import terms
from rules.games.fifth.model.describing import feature_name
from rules.games.fifth.model.events import Remarked, Saved
from rules.games.fifth.model.spell import FifthSpell
from rules.model.events import Ended, Event
from rules.model.fight import Fight, Fighter
from rules.model.spell import Spell
from rules.refusal import counted

_OTHER_WEAPONS = 6

TAPS: dict[str, FromTap] = {
    "deathsave": lambda button, _: RollSave(button=button, ability=None),
    "dodge": lambda button, _: Manoeuvre(button=button, tactic="dodge"),
    "dash": lambda button, _: Manoeuvre(button=button, tactic="dash"),
    "disengage": lambda button, _: Manoeuvre(button=button, tactic="disengage"),
    "standup": lambda button, _: Manoeuvre(button=button, tactic="stand"),
    "assist": lambda button, other: Manoeuvre(button=button, tactic="help", other=int(other)),
    "stabilise": lambda button, patient: Stabilise(button=button, patient=int(patient)),
    "escape": lambda button, _: Escape(button=button),
    "use": lambda button, ids: UseWeapon(button=button, weapon=int(ids.split()[0]), target=int(ids.split()[1])),
    "legend": lambda button, ids: LegendaryAction(
        button=button, fighter=int(ids.split()[0]), spell=int(ids.split()[1])
    ),
    "feature": lambda button, names: UseFeature(
        button=button, name=names.partition("|")[0], shape=names.partition("|")[2]
    ),
    "burn": lambda button, _: Burn(button=button),
    "unshape": lambda button, _: ChangeBack(button=button),
    "wrestle": lambda button, both: Wrestle(
        button=button, hold=cast(Hold, both.split()[0]), target=int(both.split()[1])
    ),
    "hide": lambda button, _: Hide(button=button),
    "hitdie": lambda button, _: resting.SpendHitDie(button=button),
}


class FifthCards(CardRules[Play]):
    def engage(self, play: Play, fighter: Fighter, target: Fighter) -> None:
        stand(play, fighter)
        attacks.strike(play, fighter, target, Blow())

    def engagement(self, fighter: Fighter, target: Fighter) -> Offer | None:
        if incapacitated_by(fighter) or fighter.weapon not in economy.weapons_allowed(fighter):
            return None
        if conditions.charmer_of(fighter) == target.id:
            return None
        if torch.would_finish(fighter, target):
            return None  # Burn leads instead
        return Offer("Attack", "⚔️" if sheet_of(fighter).arm(fighter.weapon).reach else "🏹", "engage")

    def staple(self, fighter: Fighter) -> Spell | None:
        sheet = sheet_of(fighter)
        cantrips = [s for s in sheet.spells if s.power.level == 0 and s.power.automated != "no" and not s.power.area]

        def worth(spell: FifthSpell) -> float:
            power = spell.power.at(sheet.level)
            return damage.average(power.damage) * (power.shots or 1)

        best = max(cantrips, key=worth, default=None)
        if best and worth(best) > sheet.attacks * damage.average(sheet.damage_of(sheet.arm(fighter.weapon))):
            return best
        return None

    def offers(self, fight: Fight, fighter: Fighter, target: Fighter | None) -> list[Offer]:
        if incapacitated_by(fighter):
            return [Offer("Death save", "💀", "deathsave", likely=True)] if is_dying(fighter) else []
        fallen = torch.to_burn(fight, fighter)
        found = [Offer(f"Burn {fallen.name}", "🔥", "burn", likely=True)] if fallen else []
        found += _weapons(fight, fighter, target) if target else []
        found += [*feature_offers.features(fighter), *feature_offers.hiding(fight, fighter)]
        if target and conditions.charmer_of(fighter) != target.id:
            found += feature_offers.wrestling(fight, fighter, target)
        free = not fighter.committed
        if space.can_stand(fighter):
            found.append(Offer("Stand up", "🧍", "standup"))
        if free and (bond := conditions.bond_of(fighter)):
            found.append(Offer(f"Escape (DC {bond[1]})", "⛓️", "escape", shared_label="Escape"))
        if free:
            found.append(Offer("Dodge", "🛡️", "dodge"))
        if fight.grid and space.speed(fighter):
            found += _moves(fight, fighter)
        return [*found, *_for_friends(fight, fighter, target)] if free else found

    def passing(self, fighter: Fighter) -> Offer | None:
        return Offer("End turn" if has_begun(fighter) else "Pass", "⏭️", "pass") if fighter.standing else None

    def follow_ups(self, fighters: Sequence[Fighter], entry: int, events: Sequence[Event]) -> list[Offer]:
        if any(isinstance(event, Remarked) and event.what == "hit dice" for event in events):
            return [Offer("Spend a hit die", "🎲", "hitdie")] if any(map(resting.may_spend, fighters)) else []
        found = [offer for f in fighters if traits_of(f).legendary_actions for offer in _legendary_actions(f)]
        if not found or all(f.turn != "up" for f in fighters) or any(isinstance(event, Ended) for event in events):
            return []
        return found if len({f.side for f in fighters if f.standing}) > 1 else []

    def failed_saves(self, events: Sequence[Event]) -> list[int]:
        asked = (event for event in events if isinstance(event, Saved) and event.asked)
        return [event.who.id for event in asked if event.save.success is False]

    def situation(self, fight: Fight, fighter: Fighter, target: Fighter | None) -> list[str]:
        if not fighter.standing:
            return []
        notes, turn = [], turn_of(fighter)
        if turn.acted:
            notes.append("action used")
        if len(sheet_of(fighter).weapons) > 1 and (not turn.acted or economy.bonus_weapons(fighter)):
            notes.append(f"attacks with {fighter.weapon_name}")
        if turn.acted and not turn.bonus and economy.bonus_left(fighter):
            notes.append("bonus action left")
        if fight.grid:
            notes.append(f"{space.stride(fighter)} ft to move")
            if target and (feet := space.feet(fight, fighter, target) or 0) > terms.MELEE_FEET:
                notes.append(f"{target.name} is {feet} ft away")
        return notes

    def tags(self, fight: Fight, fighter: Fighter) -> list[str]:
        kit, traits = kit_of(fighter), traits_of(fighter)
        found = []
        if kit.rising:
            found.append("will rise")
        elif fighter.status == "down":
            found.append(
                "stable" if not is_dying(fighter) else f"death saves: {kit.successes} made, {kit.failures} failed"
            )
        if kit.temporary and fighter.status != "dead":
            found.append(
                "temporary HP" if sheet_of(fighter).monster and not fighter.player else f"{kit.temporary} temporary HP"
            )
        if kit.borrowed:
            found.append(f"{shapes.beast_of(fighter)} {kit.borrowed} HP")
        if active.is_dodging(fighter):
            found.append("dodging")
        if fighter.standing and traits.legendary_actions:
            found.append(f"legendary actions {economy.legendary_left(fighter)}/{traits.legendary_actions}")
        return found

    def private_notes(self, fighter: Fighter) -> list[str]:
        """For their own player and the GM: what they have left, and what the bot does not do for them."""
        sheet, kit, traits = sheet_of(fighter), kit_of(fighter), traits_of(fighter)
        if fighter.status == "dead":
            return []
        notes = [f"AC {total(matchup.armour_class(fighter))}"]
        if kit.temporary and sheet.monster:
            notes.append(f"{kit.temporary} temporary HP")
        if sheet.slots:
            notes.append(
                "slots "
                + " ".join(f"{left}/{had}" for left, had in zip(economy.slots_left(fighter), sheet.slots, strict=True))
            )
        notes += feature_offers.pools_left(fighter)
        if kit.hit_dice:
            notes.append(f"hit dice {resting.hit_dice_left(fighter)}/{sheet.level}")
        if traits.legendary_resistances:
            notes.append(f"{counted(saves.resistances_left(fighter), 'legendary resistance')} left")
        notes += [f"{name} recharging" for name in kit.recharging]
        if left := [feature_name(feature) for feature in traits.features if feature.automated != "wholly"]:
            notes.append(f"left to the GM: {', '.join(left)}")
        return notes

    def first_aid(self, fighter: Fighter) -> Offer | None:
        return _first_aid(fighter) if is_dying(fighter) else None


def _moves(fight: Fight, fighter: Fighter) -> Iterator[Offer]:
    free, quick = not fighter.committed, economy.quick_ways(fighter)
    beset = any(other.side != fighter.side for other in space.beside(fight, fighter))
    if beset and (free or "disengage" in quick) and not turn_of(fighter).disengaged:
        yield Offer("Disengage", "↩️", "disengage", menu="walk", about="Then move, and draw no attacks")
    if free or "dash" in quick:
        yield Offer("Dash", "💨", "dash", menu="walk", about=f"Then move {space.speed(fighter)} ft further")


def _for_friends(fight: Fight, fighter: Fighter, target: Fighter | None) -> Iterator[Offer]:
    friends = [other for other in space.seen(fight) if other.side == fighter.side and other.id != fighter.id]
    if target and any(friend.standing for friend in friends) and space.within(fight, fighter, target, terms.MELEE_FEET):
        about = "The next ally to attack them has advantage"
        yield Offer(f"Help against {target.name}", "🤝", "assist", str(target.id), menu="more", about=about)
    for friend in friends:
        if is_dying(friend) and space.within(fight, fighter, friend, terms.MELEE_FEET):
            yield _first_aid(friend)._replace(menu="more", about="A Medicine check, against DC 10")


def _first_aid(patient: Fighter) -> Offer:
    return Offer(f"Stabilise {patient.name}", "🩹", "stabilise", str(patient.id))


def _other_weapons(fight: Fight, fighter: Fighter, target: Fighter) -> list[tuple[int, Fighter]]:
    """Those that could make the next attack, each with whom it would attack. Those that reach the target come first."""
    sheet, charmer = sheet_of(fighter), conditions.charmer_of(fighter)
    others = [n for n in economy.weapons_allowed(fighter) if n is not None and n != fighter.weapon]
    others = [n for n in others if not matchup.stands_in(fighter, sheet.weapons[n])]
    if not others or charmer == target.id:
        return []

    def reaches(weapon: int, enemy: Fighter) -> bool:
        return space.within(fight, fighter, enemy, sheet.weapons[weapon].furthest)

    aims = []
    for weapon in sorted(others, key=lambda weapon: not reaches(weapon, target)):
        if reaches(weapon, target) or space.stride(fighter) >= terms.MELEE_FEET:
            aims.append((weapon, target))
        else:
            enemies = [f for f in space.seen(fight) if f.standing and f.side != fighter.side and f.id != charmer]
            aims += [(weapon, enemy) for enemy in enemies if reaches(weapon, enemy)][:1]
    return aims


def _weapons(fight: Fight, fighter: Fighter, target: Fighter) -> list[Offer]:
    """The first leads the card if the weapon in hand cannot attack. If that falls short, the longest has a button."""
    found: list[Offer] = []
    sheet, aims = sheet_of(fighter), _other_weapons(fight, fighter, target)[:_OTHER_WEAPONS]
    in_range = [n for n, enemy in aims if space.within(fight, fighter, enemy, sheet.weapons[n].furthest)]
    falls_short = in_range and not space.within(fight, fighter, target, sheet.arm(fighter.weapon).furthest)
    longest = max(in_range, key=lambda weapon: sheet.weapons[weapon].furthest) if falls_short else None
    for weapon, enemy in aims:
        arm = sheet.weapons[weapon]
        label = f"Use {arm.name}" if enemy is target else f"Use {arm.name} on {enemy.name}"
        offer = Offer(label, "🗡️" if arm.reach else "🏹", "use", f"{weapon} {enemy.id}", about=f"Against {enemy.name}")
        found.append(offer._replace(menu=None if weapon == longest else "more", likely=not found))
    return found


def _legendary_actions(monster: Fighter) -> Iterator[Offer]:
    for spell in economy.legendary_actions(monster):
        if monster.turn != "up" and not incapacitated_by(monster):
            ids = f"{monster.id} {monster.sheet.spells.index(spell)}"
            yield Offer(f"{monster.name}: {spell.name}", "👑", "legend", ids, "Legendary action (GM)")
