"""Readying an action, releasing it, protecting an ally, and choosing how a reaction is used."""

from rules.actions.base import Action, FighterAction, own_fighter, require_whole_action
from rules.core import attacks
from rules.core.magic import spell_choice, spells
from rules.core.movement import closing, ground
from rules.core.play import Play, who
from rules.core.reactions import protecting, triggers
from rules.model.fight import Fighter
from rules.model.reaction_events import ReactionSet
from rules.model.readied import TRIGGER_TEXT, TRIGGERS, Readied
from rules.model.spell import Spell
from rules.model.table import ReactionUse
from rules.parsing.names import clean_text, key, pick, resembling
from rules.refusal import Meaning, Refusal, Slip, quote


class Ready(FighterAction):
    verb = "readying"
    when: str
    spell: str | None = None
    target: str | int | None = None
    weapon: str | None = None
    deliberate: bool = False  # its words are like a trigger's, and are the player's own

    def act(self, play: Play, fighter: Fighter) -> None:
        require_whole_action(fighter)
        when = self._trigger(play)
        spell = None if self.spell is None else spell_to_ready(play, fighter, self.spell, self.weapon)
        target = None if self.target is None else play.other(fighter, self.target)
        if target and not (spell and spell.helpful and when not in TRIGGERS):
            attacks.require_target(fighter, target)
        if self.weapon is not None:
            fighter = play.change(fighter, weapon=attacks.find_weapon(fighter, self.weapon))
        triggers.make_ready(play, fighter, when, spell.name if spell else None, target)

    def _trigger(self, play: Play) -> str:
        words = clean_text(" ".join(self.when.split()), TRIGGER_TEXT)
        possible = triggers.possible(play.system, play.fight)
        if trigger := next((trigger for trigger in possible if key(trigger) == key(words)), None):
            return trigger
        if key(words) == key("comes near"):
            raise Slip(
                "This fight has no distances, so I can't tell when someone comes near. Nothing was readied.",
                Meaning("I will tap Now", {"when": "someone comes near"}),
                Meaning("When they attack", {"when": "attacks"}),
            )
        likely = [trigger for trigger in resembling(words, possible) if len(words) <= len(trigger) + 1]
        if likely and not self.deliberate:
            raise Slip(
                f"Did you mean {quote(likely[0])}, which happens by itself? Nothing was readied.",
                Meaning(f"When someone {likely[0]}", {"when": likely[0]}),
                Meaning("I will tap Now", {"deliberate": True}),
            )
        return words


def spell_to_ready(play: Play, fighter: Fighter, typed: str, weapon: str | None) -> Spell:
    if weapon is not None:
        raise Refusal("Give spell or weapon, not both.")
    known = {spell.name: spell for spell in fighter.sheet.spells}
    if not known:
        raise Refusal(
            f"{fighter.name} has no saved spell. Leave out spell to ready an attack, or see /character spell."
        )
    spell = pick(typed, known, f"saved spell of {fighter.name}'s")
    if spell.is_reaction:
        raise Refusal(f"{spell.name} is a reaction, so it needs no readying. Ready something else.")
    spells.require_uses(play.system, fighter, spell)
    return spell


class Release(FighterAction):
    """The button Now."""

    verb = "readied action"
    fighter: int
    entry: int  # which readied it
    target: int | None = None

    def needs_turn(self, play: Play) -> bool:
        return False

    def whose(self, play: Play) -> Fighter:
        return own_fighter(play.view, self.fighter)

    def act(self, play: Play, fighter: Fighter) -> None:
        if not (readied := fighter.readied) or readied.entry != self.entry:
            raise Refusal(f"{fighter.name} no longer holds that. It has been used, or has lapsed.")
        if not play.system.can_release(play.fight, fighter):
            raise Refusal(f"{fighter.name} cannot act on another's turn just now, or has used their reaction.")
        play.system.release(play, fighter, self._target(play, fighter, readied), None)

    def _target(self, play: Play, fighter: Fighter, readied: Readied) -> Fighter:
        spell = fighter.sheet.spell(readied.spell) if readied.spell else None
        if spell and not spell.needs_target:
            return fighter
        if self.target is not None:
            return play.view.find(self.target)
        if spell:
            likely = spell_choice.best_target(play.fight, play.public, play.system, fighter, spell)
        else:
            likely = closing.obvious_target(play.system, play.fight, play.public, fighter)
        named = next((other for other in (fighter, *play.public.fighters) if other.id == readied.target), None)
        if named and (named.standing or (named.status == "down" and spell and spell.helpful)):
            return named
        if likely is None:
            raise Refusal(f"{fighter.name} sees nobody to use it on. It is still held.")
        if readied.target is None:
            return likely
        instead = Meaning(f"{likely.name} instead", {"target": likely.id})
        raise Slip(f"The one whom {fighter.name} was waiting for is down, or gone. It is still held.", instead)


class Protect(FighterAction):
    verb = "protection"
    ally: str | int
    deliberate: bool = False  # they are on another side

    def act(self, play: Play, fighter: Fighter) -> None:
        require_whole_action(fighter)
        ally = play.other(fighter, self.ally)
        if ally.id == fighter.id:
            raise Refusal(f"{fighter.name} cannot stand in front of themselves. Name an ally.")
        attacks.require_target(fighter, ally)
        if not play.system.is_alert(play.fight, fighter):
            raise Refusal(f"{fighter.name} is in no state to protect anyone. Do something else, or /pass.")
        if not protecting.is_beside(play.system, play.fight, fighter, ally):
            feet = ground.feet(fighter, ally)
            raise Refusal(f"{ally.name} is {feet} ft away, and a protector must stand beside them. Use /move first.")
        if ally.side != fighter.side and not self.deliberate:
            anyway = Meaning(f"Protect {ally.name} anyway", {"deliberate": True})
            raise Slip(f"{ally.name} is not on {fighter.name}'s side, so nothing was played.", anyway)
        protecting.take_up(play, fighter, ally)


class SetReaction(Action):
    """It is the table's affair, so no undo takes it back."""

    verb = "automatic play"
    fighter: int
    reaction: str
    use: ReactionUse

    @property
    def private(self) -> bool:
        return True

    def perform(self, play: Play) -> None:
        fighter = own_fighter(play.view, self.fighter)
        names = {name: name for name in play.system.offered_reactions(play.fight, fighter)}
        name = pick(self.reaction, names, f"reaction of {fighter.name}'s")
        uses = play.table.reaction_uses
        play.change_table(reaction_uses=uses | {fighter.id: uses.get(fighter.id, {}) | {key(name): self.use}})
        told = ReactionSet(who=who(fighter), reaction=name, use=self.use, secret=True, confidant=fighter.player)
        play.emit(told)
