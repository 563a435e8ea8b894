"""The one list of what a fighter may do with their turn. Cards and forms are layouts of it."""

from functools import cached_property

from rules.actions import rehearsal
from rules.choices import moves
from rules.choices import spells as castings
from rules.core.flow import declared, turns
from rules.core.magic import spell_choice, spells
from rules.core.movement import closing, ground
from rules.core.system import Offer
from rules.core.view import View, view
from rules.games.registry import SYSTEMS
from rules.model.fight import Fighter
from rules.model.spell import Spell
from rules.model.table import Encounter
from rules.wording.terms import life

_SPELLS_AIMED = 8


class Choices:
    """Each group is worked out only if it is asked for, as a block's card needs few of each fighter's.

    They name only those whom the whole channel can see. `verbs.action_for` gives the action of any.
    In a declared round they are what could be declared next, and `fighter` and `encounter` are as that would find them.
    """

    def __init__(self, encounter: Encounter, fighter: Fighter) -> None:
        fight = encounter.fight
        if fighter.turn != "up" and declared.is_open(fight, encounter.table) and declared.has_turn_to_come(fighter):
            encounter = rehearsal.next_to_declare(encounter, SYSTEMS[fight.system], fighter)
            fighter = encounter.fight.get(fighter.id) or fighter
        self.fighter, self.encounter = fighter, encounter
        self._fight, self._settings = encounter.fight, encounter.table.settings
        self.system, self.public = SYSTEMS[encounter.fight.system], View(encounter.fight, encounter.table)
        self.able = not (fighter.standing and turns.hindrance(fighter))  # else they can only pass

    @cached_property
    def _shown(self) -> View:
        return view(self.encounter)

    @property
    def has_turn(self) -> bool:
        """They are up, and play waits on no question."""
        return self._fight.phase == "fighting" and self.fighter.turn == "up" and not self.encounter.table.question

    @property
    def has_action(self) -> bool:
        return self.has_turn and self.fighter.standing and turns.has_whole_action(self.fighter)

    @cached_property
    def target(self) -> Fighter | None:
        """Whom the first button is for, or else whom other weapons are."""
        first = closing.first_target(self.system, self._fight, self._settings, self.public, self.fighter)
        return first or closing.obvious_target(self.system, self._fight, self.public, self.fighter)

    @cached_property
    def first(self) -> Offer | None:
        """Attack that target, or else get closer."""
        if not (self.able and (target := self.target)):
            return None
        way = closing.sure_engagement(self.system, self._fight, self._settings, self.fighter, target)
        return way and way._replace(label=f"{way.label} {target.name}", argument=str(target.id))

    def deeds(self, aimed: bool = True) -> list[Offer]:
        """The game's own. Without `aimed`, only those that need no target, and so no search of the map."""
        return self.system.offers(self._fight, self.fighter, self.target if aimed else None) if self.able else []

    def targets(self, seen: View, for_a_block: bool = False) -> list[Offer]:
        """Each enemy, the nearest first. A block's list has those out of this fighter's reach too."""
        fighter, system, found = self.fighter, self.system, []
        for enemy in sorted(self.public.enemies(fighter), key=lambda enemy: ground.feet(fighter, enemy)):
            way = None if for_a_block else closing.engagement(system, self._fight, self._settings, fighter, enemy)
            about = [life(seen.vitals(enemy), system)]
            if way and system.measures(self._fight):
                about += [f"{ground.feet(fighter, enemy)} ft away", way.label.removesuffix(" at").lower()]
            elif system.measures(self._fight):
                about.append(f"at {enemy.square}" if enemy.square else f"at {enemy.position} ft")
            about += [effect.name for effect in seen.find(enemy.id).effects] if enemy.effects else []
            if way or for_a_block:
                found.append(Offer(enemy.name, "", "engage", str(enemy.id), about=" · ".join(about)))
        return found if self.able else []

    @cached_property
    def spells(self) -> list[Spell]:
        """Those that there is time for, the likeliest first."""
        may_cast = self.able and self.fighter.sheet.spells and self.system.may_cast(self.fighter)
        return spell_choice.likeliest(self.public, self.system, self.fighter) if may_cast else []

    @cached_property
    def repeat(self) -> Offer | None:
        return castings.repeat(self._fight, self._shown, self.system, self.fighter) if self.spells else None

    @cached_property
    def opening(self) -> Offer | None:
        """A wizard's first button is a cantrip, and not their dagger, until they have chosen for themselves."""
        fighter = self.fighter
        undecided = fighter.player and fighter.last_target is None and self.spells and not self.repeat
        spell = self.system.staple(fighter) if undecided else None
        if spell is None or spell not in self.spells:
            return None
        return castings.likeliest_casting(self._fight, self._shown, self.system, fighter, spell)

    @property
    def dismissal(self) -> Offer | None:
        sustained = spells.sustained_by(self._shown.fighters, self.fighter) if self.able else None
        return Offer(f"End {sustained}", "💨", "dismiss", menu="more") if sustained else None

    @property
    def ending(self) -> Offer | None:
        return self.system.passing(self.fighter)

    def moves(self) -> list[Offer]:
        return moves.places(self.encounter, self.system, [self.fighter]) if self.able else []

    def ranked(self) -> tuple[Offer | None, list[Offer]]:
        """All that take one tap and no further pick, with the one that leads, if any does, also given apart.

        That is more of what they did last, spell or attack, and once that is spent the end of the turn.
        """
        deeds = self.deeds()
        attack = self.first or next((deed for deed in deeds if deed.likely), None)
        if self.repeat and (self.fighter.cast_last or not attack):
            lead: Offer | None = self.repeat
        else:
            lead = self.opening or attack or (self.ending if self.fighter.kit.action_spent else None)
        own = [*filter(None, [self.first]), *deeds]
        offers = [lead, *own[:1], self.repeat, self.dismissal, *own[1:], self.ending]
        return lead, list(dict.fromkeys(filter(None, offers)))

    def rare(self) -> list[Offer]:
        """Those of `ranked` that a card leaves to the More panel, or that a block's may have no room for."""
        return [offer for offer in self.ranked()[1] if is_rare(offer) or offer.personal]

    def all(self) -> list[Offer]:
        """With each pick spelt out, and each spell on its likeliest target."""
        aimed = (
            castings.likeliest_casting(self._fight, self._shown, self.system, self.fighter, spell)
            for spell in self.spells[:_SPELLS_AIMED]
        )
        offers = [
            *sorted(self.ranked()[1], key=lambda offer: offer.menu is not None),
            *filter(None, aimed),
            *(target._replace(label=f"Attack: {target.label}") for target in self.targets(self._shown)),
            *(move._replace(label=f"Move: {move.label}") for move in self.moves()),
        ]
        by_deed = {(offer.verb, offer.argument): offer for offer in reversed(offers)}
        by_label = {offer.label: offer for offer in reversed(offers)}
        return [o for o in offers if by_deed[o.verb, o.argument] is o and by_label[o.label] is o]


def is_rare(offer: Offer) -> bool:
    return offer.menu in ("more", "engage")


def aftercare(encounter: Encounter) -> list[Offer]:
    """For the fallen of the side that is left, once the fighting has stopped."""
    system, seen = SYSTEMS[encounter.fight.system], view(encounter)
    fallen = [fighter for fighter in seen.fighters if fighter.status == "down" and fighter.side == seen.victor]
    ways = ((castings.healing_for(seen, system, patient), system.first_aid(patient)) for patient in fallen)
    return [offer for pair in ways for offer in pair if offer]
