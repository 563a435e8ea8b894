"""What can be asked of a fight in this game, beyond what every game has."""

import re

from rules.actions.base import (
    ANY_TIME,
    STALE,
    Action,
    FighterAction,
    require_standing,
    require_unhindered,
    require_whole_action,
)
from rules.actions.casting import Cast
from rules.core import attacks
from rules.core.flow import turns
from rules.core.magic import spells
from rules.core.movement import closing, ground
from rules.core.play import Play, who
from rules.core.view import in_sight
from rules.dice import total
from rules.games.fifth.combat import conditions, contests, saves, shapes, space, torch, turn, uses, wounds
from rules.games.fifth.combat.state import change_turn, is_dying, kit_of, sheet_of
from rules.games.fifth.model.events import Saved, Tactic, Tended
from rules.games.fifth.model.terms import MELEE_FEET, Ability
from rules.model.fight import Fighter
from rules.refusal import Refusal

_NAMED = re.compile(
    r"(?:i |takes? the )?(?P<what>dodge|dash|disengage|help|stand|escape)(?:s|es)?(?: up| action)?"
    r"(?: against (?P<other>.+?))?[.!]?",
    re.IGNORECASE,
)
_WRESTLING = re.compile(
    r"(?:i )?(?P<what>grapple|shove)s?(?: (?P<target>.+?))??(?: (?P<how>over|prone|back|away))?[.!]?", re.IGNORECASE
)
_HIDING = re.compile(r"(?:i |takes? the )?hides?(?: action)?[.!]?", re.IGNORECASE)
_SHAPING = re.compile(rf"(?:i )?{shapes.SHAPED}s?(?:(?::| into| as)?(?: an?)? (?P<beast>.+?))?[.!]?", re.IGNORECASE)
_FIRST_AID = re.compile(r"(?:i )?stabili[sz]es?(?: (?P<patient>.+?))?[.!]?", re.IGNORECASE)


class Manoeuvre(FighterAction):
    verb = "action"
    tactic: Tactic
    other: str | int | None = None

    def act(self, play: Play, fighter: Fighter) -> None:
        require_unhindered(fighter)
        other = None
        if self.tactic == "help":
            other = play.public.obvious_target(fighter) if self.other is None else play.other(fighter, self.other)
            if other is None or other.side == fighter.side or not other.standing:
                raise Refusal("Help is against an enemy who is standing. Name one: /act what:Help against Ogre.")
        turn.manoeuvre(play, fighter, self.tactic, other)


class Escape(FighterAction):
    verb = "escape"

    def act(self, play: Play, fighter: Fighter) -> None:
        require_unhindered(fighter)
        if fighter.committed:
            raise Refusal(f"Breaking free takes an action, and {fighter.name} has used this turn's. Try next turn.")
        if not (bond := conditions.bond_of(fighter)):
            raise Refusal(f"Nothing with an escape DC holds {fighter.name}. A GM ends any effect with /gm cure.")
        conditions.struggle(play, fighter, *bond)
        play.system.after_action(play, fighter)


class Burn(FighterAction):
    """Puts a torch to a fallen enemy who would otherwise rise."""

    verb = "attack"

    def act(self, play: Play, fighter: Fighter) -> None:
        require_unhindered(fighter)
        torch.burn(play, fighter if in_sight(fighter) else attacks.reveal(play, fighter))


class Wrestle(FighterAction):
    """A grapple or a shove, in place of one attack."""

    verb = "attack"
    hold: contests.Hold
    target: str | int | None = None

    def act(self, play: Play, fighter: Fighter) -> None:
        require_unhindered(fighter)
        target = play.public.obvious_target(fighter) if self.target is None else play.other(fighter, self.target)
        if target is None or not target.standing or target.id == fighter.id:
            raise Refusal("Name someone else who is standing, as in /act what:Grapple Goblin.")
        if not in_sight(fighter):
            fighter = attacks.reveal(play, fighter)
        contests.wrestle(play, fighter, target, self.hold)


class Hide(FighterAction):
    verb = "action"

    def act(self, play: Play, fighter: Fighter) -> None:
        require_unhindered(fighter)
        contests.hide(play, fighter)


class UseFeature(FighterAction):
    """One that needs no target."""

    verb = "action"
    name: str
    shape: str = ""

    def act(self, play: Play, fighter: Fighter) -> None:
        spell = fighter.sheet.spell(self.name)
        if spell is None:
            raise Refusal(f"{fighter.name} has no {self.name}. /character class gives a sheet its features.")
        play.system.require_casting(play, fighter, spell, {})
        spells.cast(play, fighter, spell, [fighter], {uses.SHAPE: self.shape})
        play.system.after_casting(play, play.current(fighter))


class ChangeBack(FighterAction):
    verb = "action"

    def act(self, play: Play, fighter: Fighter) -> None:
        if not sheet_of(fighter).own_body or kit_of(fighter).turn.bonus:
            raise Refusal(f"That takes a bonus action, in a beast's shape. {fighter.name} cannot now.")
        shapes.leave(play, fighter)
        turn.carry_on(play, change_turn(play, fighter, bonus=True))


class Stabilise(FighterAction):
    """An action and a Medicine check, beside the patient. With no enemy left it needs no turn, and no roll."""

    verb = "first aid"
    patient: str | int | None = None

    def needs_turn(self, play: Play) -> bool:
        return not play.fight.decided

    def whose(self, play: Play) -> Fighter:
        if self.needs_turn(play) or self.by:
            return super().whose(play)
        able = [f for f in play.view.fighters if f.standing and (play.is_gm or f.player == play.actor.user)]
        if not able:
            raise Refusal("You have no fighter here who is standing. Someone who has, or the GM, can do it.")
        return min(able, key=lambda fighter: (not in_sight(fighter), fighter.player != play.actor.user))

    def act(self, play: Play, fighter: Fighter) -> None:
        require_standing(fighter)
        patient = self._patient(play, fighter)
        tended = Tended(who=who(fighter), patient=who(patient))
        if self.needs_turn(play):
            require_whole_action(fighter)
            if not space.within(play.fight, fighter, patient, MELEE_FEET):
                raise Refusal(f"{fighter.name} must be within 5 ft of {patient.name} to stabilise them. Move first.")
            parts = saves.skill_test(fighter, "medicine").roll(play.dice)
            tended = tended.but(parts=parts, success=total(parts) >= wounds.DEATH_DC)
        play.emit(tended)
        if tended.success:
            wounds.stabilise(play, patient)
        if self.needs_turn(play):
            play.system.after_action(play, fighter)

    def _patient(self, play: Play, fighter: Fighter) -> Fighter:
        if self.patient is not None:
            patient = play.other(fighter, self.patient)
            if not is_dying(patient):
                raise Refusal(f"{patient.name} is not dying, so there is nothing to stabilise.")
            return patient
        dying = [other for other in play.public.fighters if other.side == fighter.side and is_dying(other)]
        if not dying:
            raise Refusal(f"None of {fighter.name}'s friends is dying, so there is nothing to stabilise.")
        return min(dying, key=lambda other: ground.feet(fighter, other))


def named_deed(what: str) -> FighterAction | None:
    """'Dodge', 'Grapple Orc', 'Help against Ogre' or 'Stabilise Aria', typed into /act."""
    what = " ".join(what.split())
    if found := _FIRST_AID.fullmatch(what):
        return Stabilise(patient=found["patient"])
    if found := _WRESTLING.fullmatch(what):
        back = (found["how"] or "").lower() in ("back", "away")
        hold: contests.Hold = "grapple" if found["what"].lower() == "grapple" else "push" if back else "shove"
        return Wrestle(hold=hold, target=found["target"] and found["target"].removeprefix("the "))
    if _HIDING.fullmatch(what):
        return Hide()
    if found := _SHAPING.fullmatch(what):
        return UseFeature(name=shapes.SHAPED, shape=found["beast"] or "")
    found = _NAMED.fullmatch(what)
    if found is None or (found["other"] and found["what"].lower() != "help"):
        return None
    word = found["what"].lower()
    return Escape() if word == "escape" else Manoeuvre(tactic=word, other=found["other"])  # type: ignore[arg-type]


class UseWeapon(FighterAction):
    """Takes up another weapon, and does with it what the first button would."""

    verb = "attack"
    weapon: int
    target: int

    def act(self, play: Play, fighter: Fighter) -> None:
        require_unhindered(fighter)
        if not 0 <= self.weapon < len(fighter.sheet.weapons):
            raise Refusal(STALE)
        target = play.view.find(self.target)
        self.require_still_a_foe(play, fighter, target)
        attacks.require_target(fighter, target)
        closing.engage(play, play.change(fighter, weapon=self.weapon), target)


class RollSave(FighterAction):
    """A GM may name several."""

    verb = "save"
    phases = ANY_TIME
    ability: Ability | None  # none for a death save
    dc: int | None = None
    rolled: str | None = None
    magical: bool = False
    advantage: bool = False
    disadvantage: bool = False

    def needs_turn(self, play: Play) -> bool:
        return False

    def whose(self, play: Play) -> Fighter:
        return play.view.find_many(self.by)[0] if play.is_gm and isinstance(self.by, str) else super().whose(play)

    def act(self, play: Play, fighter: Fighter) -> None:
        savers = play.view.find_many(self.by) if play.is_gm and isinstance(self.by, str) else [fighter]
        play.require_trust("table", advantage=self.advantage or None)
        with play.dice_by_hand(fighter, self.rolled):
            if self.ability is None:
                dying = [saver for saver in savers if is_dying(saver)] or savers[:1]
                for saver in sorted(dying, key=lambda saver: saver.place):
                    self._against_death(play, saver)
                return
            edge = tuple(("given", sign) for sign, holds in ((1, self.advantage), (-1, self.disadvantage)) if holds)
            for saver in sorted(savers, key=lambda saver: saver.place):
                if not saver.in_play:
                    raise Refusal(f"{saver.name} is out of the fight, and makes no saves. Name someone else.")
                save = saves.roll(play, saver, saves.Demand(self.ability, self.dc, self.magical, edges=edge))
                play.emit(Saved(who=who(saver), save=save, asked=True))

    def _against_death(self, play: Play, fighter: Fighter) -> None:
        if not is_dying(fighter):
            state = "stable" if fighter.status == "down" and kit_of(fighter).stable else "not dying"
            raise Refusal(f"{fighter.name} is {state}, and makes no death saves.")
        if fighter.turn != "up" and not (play.is_gm or play.fight.decided or play.fight.phase != "fighting"):
            raise Refusal(f"{fighter.name} makes a death save on their own turn. Wait for it.")
        wounds.death_save(play, fighter)
        if fighter.turn == "up" and play.current(fighter).standing:
            change_turn(play, fighter, dying=False)
            play.renewed.add(fighter.id)  # a natural 20 leaves them their turn
        elif fighter.turn == "up":
            turns.end_turn(play, fighter)


def save_command(ability: str, **given: object) -> Action:
    return RollSave(ability=None if ability == "death" else ability, **given)  # type: ignore[arg-type]


class LegendaryAction(Action):
    """The GM's button. It picks the targets as the autopilot would; /cast names others."""

    verb = "legendary action"
    is_deed = True
    gm_only = True
    phases = ("fighting",)
    fighter: int
    spell: int

    def perform(self, play: Play) -> None:
        play.doer = monster = play.view.find(self.fighter)
        spells = monster.sheet.spells
        if not 0 <= self.spell < len(spells) or self.is_overtaken(play):
            raise Refusal("The fight has moved on since that button was made. Use the newest card, or /cast.")
        Cast(spell=spells[self.spell].name).act(play, monster)
