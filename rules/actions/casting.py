"""Casting a spell, saving one, and ending one that is sustained."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import field
from typing import Annotated

from rules.actions.base import ANY_TIME, STALE, Action, FighterAction, own_fighter, require_standing, require_unhindered
from rules.actions.spellbook import require_trust_for_a_late_spell
from rules.core import effects
from rules.core.magic import spell_choice, spells
from rules.core.play import Play, who
from rules.core.system import TYPED, System
from rules.core.view import condition, in_sight
from rules.model.events import LeftOut
from rules.model.fight import Fighter
from rules.model.record import AnySubclass
from rules.model.spell import CAST_COLUMNS, Spell
from rules.parsing.names import clean_name, key, resembling
from rules.parsing.values import read_values
from rules.refusal import Meaning, Refusal, Slip, listing, quote

_FREE_TO_ALL = ("chance", "damage_type", "effect", "rounds", "until", "sustained")  # in a spell that is not saved
_GUESSES = 4  # which with "as typed" fill a row of buttons


class Cast(FighterAction):
    """Whatever is given overrides the saved spell of that name."""

    verb = "spell"
    phases = ("fighting", "between")
    spell: str
    target: str | None = None
    chance: int | None = None
    damage: str | None = None
    damage_type: str | None = None
    heal: str | None = None
    effect: str | None = None
    rounds: int | None = None
    modifier: int | None = None
    rolled: str | None = None
    options: Mapping[str, object] = field(default_factory=dict)  # any further ones, as they were typed
    picked: tuple[int, ...] = ()  # the targets, from a button or a menu
    newly_saved: Annotated[Spell, AnySubclass()] | None = None  # on its owner's sheet, and not yet on the fight's copy
    deliberate: bool = False  # it looked like a slip, and was meant

    @property
    def given(self) -> dict[str, object]:
        named = {option: getattr(self, option, None) for option in CAST_COLUMNS}
        return {option: value for option, value in {**named, **self.options}.items() if value is not None}

    def is_declared(self, play: Play) -> bool:
        play.doer = self.whose(play)
        spell, others = self._spell(play, play.doer)
        return self.needs_turn(play) or (spell.is_reaction and not others.get("free"))

    def needs_turn(self, play: Play) -> bool:
        assert play.doer is not None
        spell, others = self._spell(play, play.doer)
        if others.get("free"):
            return False
        return not (_is_aftercare(play, play.doer, spell) or play.system.casts_out_of_turn(play.doer, spell, others))

    def act(self, play: Play, fighter: Fighter) -> None:
        if self.newly_saved:
            require_trust_for_a_late_spell(play)
            fighter = play.change(fighter, sheet=fighter.sheet.putting_spell(self.newly_saved))
        spell, others = self._spell(play, fighter)
        if not self.deliberate:
            _require_no_misspelling(play.system, fighter, spell)
        if others.get("free"):
            if not play.is_gm:
                raise Refusal("Only a GM may grant a free casting. Leave that option out, or ask them.")
            require_standing(fighter)
            self._cast(play, fighter, spell, others)
            return
        if _is_aftercare(play, fighter, spell):
            require_standing(fighter)
            require_unhindered(fighter)
            with _at_leisure(play):
                self._cast(play, fighter, spell, others)
            return
        if spell.is_fleeting:
            spell = _without_an_attack(play, spell)
        play.system.require_casting(play, fighter, spell, others)
        self._cast(play, fighter, spell, others)
        if not spell.is_reaction:
            play.system.after_casting(play, play.current(fighter))
        elif fighter.turn == "up":
            play.renewed.add(fighter.id)

    def _cast(self, play: Play, fighter: Fighter, spell: Spell, others: Mapping[str, object]) -> None:
        targets = self._targets(play, fighter, spell, others)
        if spell.harmful and self.picked and not any(target.standing for target in targets):
            self.require_still_a_foe(play, fighter, targets[0])
        if fighter.sheet.spell(spell.name) and spells.can_cast(play.system, fighter, spell) and not self.deliberate:
            self._require_some_effect(play, fighter, spell, targets)
        with play.dice_by_hand(fighter, self.rolled):
            spells.cast(play, fighter, spell, targets, others)

    def _require_some_effect(self, play: Play, fighter: Fighter, spell: Spell, targets: list[Fighter]) -> None:
        if not targets or not all(play.system.is_wasted(spell, target) for target in targets):
            return
        meanings = [Meaning("Cast it anyway", {"deliberate": True})]
        if better := spell_choice.best_target(play.fight, play.public, play.system, fighter, spell):
            meanings.insert(0, Meaning(f"Cast it on {better.name}", {"picked": (better.id,)}))
        whom = listing((f"{target.name} ({condition(target)})" for target in targets), "or", 5)
        raise Slip(f"{spell.name} would do nothing for {whom}, so it was not cast. Nothing is spent.", *meanings)

    def _spell(self, play: Play, fighter: Fighter) -> tuple[Spell, dict[str, object]]:
        """Also gives the options that describe this casting rather than the spell."""
        sheet, name = fighter.sheet, clean_name(self.spell)
        others = {o: value for o, value in self.given.items() if o in play.system.casting_options}
        others = dict(read_values(play.system.casting_options, others))
        given = {option: value for option, value in self.given.items() if option not in others}
        saved = sheet.spell(name) or self.newly_saved
        if saved is None and not given:
            begun = [spell for spell in sheet.spells if key(spell.name).startswith(key(name))]
            saved = begun[0] if len(begun) == 1 else None
        play.require_trust("table", **{o: value for o, value in given.items() if saved or o not in _FREE_TO_ALL})
        spell = saved or sheet.new_spell(name)
        columns = {option: column._replace(title=option) for option, column in spell.columns.items()}
        if not (self.button or self.picked):
            others[TYPED] = True
        return spell.revised(read_values(columns, given)), others

    def _targets(self, play: Play, fighter: Fighter, spell: Spell, others: Mapping[str, object]) -> list[Fighter]:
        if self.target is not None and others.get("at"):
            raise Refusal("Give target or at, not both.")
        if self.picked:
            targets = [play.view.find(id_) for id_ in dict.fromkeys(self.picked)]
        elif self.target is not None:
            targets = play.view.find_many(self.target)
        else:
            targets = _default_targets(play, fighter, spell, others)
        if any(map(in_sight, targets)) or (others.get("at") and in_sight(fighter)):
            targets = _without_the_hidden(play, fighter, targets)
        if gone := next((target for target in targets if target.has_left), None):
            raise Refusal(f"{gone.name} has {gone.status}. Choose another target.")
        return targets


def _without_an_attack(play: Play, ward: Spell) -> Spell:
    """Where no reaction is offered, one that would last for an attack lasts until its owner's next turn."""
    if play.table.settings.reactions != "off" or play.fight.phase != "fighting":
        raise Refusal(f"{ward.name} lasts for one attack, and is offered when it would help. Nothing is spent.")
    return ward.but(rounds=1, until="caster")


def _default_targets(play: Play, caster: Fighter, spell: Spell, options: Mapping[str, object]) -> list[Fighter]:
    saved = caster.sheet.spell(spell.name)
    if _is_aimless(play, caster, spell):
        likely = [*play.public.enemies(caster)[:_GUESSES], caster]
        raise Slip(
            f"{spell.effect_name} has no figures, so I can't tell whom {spell.name} is for. Name a target.",
            *(Meaning(f"On {target.name}", {"target": target.name}) for target in likely),
        )
    if (aimed := play.system.default_targets(play, caster, spell, options)) is not None:
        return list(aimed)
    if not (spell.harmful and (spell.damage or saved)):
        return [_beneficiary(play, caster, spell)] if spell.needs_target else []
    if saved and (enemy := spell_choice.best_target(play.fight, play.public, play.system, caster, spell)):
        return [enemy]
    raise Refusal("A spell that does harm needs a target. Name one.")


def _without_the_hidden(play: Play, caster: Fighter, targets: list[Fighter]) -> list[Fighter]:
    unseen = [target for target in targets if not in_sight(target) and target.id != caster.id]
    for target in unseen:
        play.emit(LeftOut(who=who(target)))
    return [target for target in targets if target not in unseen]


def _require_no_misspelling(system: System, caster: Fighter, spell: Spell) -> None:
    """A name with no figures to it does nothing, so one that is like a saved spell's was meant for that."""
    sheet = caster.sheet
    known = sheet.spell(spell.name) or system.lists_spell(spell.name)
    if known or spell.damage or spell.heal or spell.effect:
        return
    if likely := resembling(spell.name, [saved.name for saved in sheet.spells])[:_GUESSES]:
        raise Slip(
            f"{caster.name} has no spell called {quote(spell.name)}, so nothing was cast. "
            f"Did you mean {listing(likely, 'or')}?",
            *(Meaning(f"Cast {name}", {"spell": name}) for name in likely),
            Meaning("Cast it as typed", {"deliberate": True}),
        )


def _is_aimless(play: Play, caster: Fighter, spell: Spell) -> bool:
    """A saved spell that only leaves a name could as well be for a friend as for a foe."""
    only_a_name = spell.idle_effect(play.system.effect_names) and not (spell.damage or spell.heal)
    return bool(only_a_name and caster.sheet.spell(spell.name) and not play.system.lists_spell(spell.name))


def _is_aftercare(play: Play, caster: Fighter, spell: Spell) -> bool:
    """With no enemy left, a spell that helps waits for no turn."""
    return spell.helpful and not spell.is_fleeting and play.fight.decided and caster.sheet.spell(spell.name) is not None


@contextmanager
def _at_leisure(play: Play) -> Iterator[None]:
    """As between fights, when nothing takes an action and there is time to walk over."""
    phase, grid = play.fight.phase, play.fight.grid
    play.fight = play.fight.but(phase="between", grid=None)
    yield
    play.fight = play.fight.but(phase=phase, grid=grid)


def _beneficiary(play: Play, caster: Fighter, spell: Spell) -> Fighter:
    """The caster, unless saved healing would be wasted on them while an ally is hurt."""
    if not (spell.heals and caster.sheet.spell(spell.name)) or spell_choice.would_work(spell, caster):
        return caster
    ally = spell_choice.best_target(play.fight, play.public, play.system, caster, spell)
    return ally if ally and ally.id not in play.table.lent else caster


class CastAgain(FighterAction):
    """The button that repeats a fighter's last spell."""

    verb = "spell"
    picked: tuple[int, ...] = ()  # those whom the button named. An area is aimed afresh
    deliberate: bool = False

    def act(self, play: Play, fighter: Fighter) -> None:
        spell, system = spell_choice.last_spell(play.system, fighter), play.system
        centres = system.centres(play.fight, play.public.fighters, fighter, spell) if spell else None
        if spell and centres and (centre := spell_choice.safe_centre(centres, fighter)):
            Cast(button=self.button, spell=spell.name, options={"at": centre.square}).act(play, fighter)
        elif centres is None and (found := spell_choice.again(play.fight, play.public, system, fighter)):
            picked = self.picked or tuple(target.id for target in found[1])
            Cast(button=self.button, spell=found[0].name, picked=picked, deliberate=self.deliberate).act(play, fighter)
        else:
            raise Refusal("That spell is spent, or has nobody left to be cast on. /encounter status has fresh buttons.")


class Tend(Action):
    """The button that heals one of the fallen, once no enemy is left."""

    verb = "spell"
    phases = ("fighting",)
    is_deed = True
    healer: int
    patient: int
    spell: str

    def perform(self, play: Play) -> None:
        healer = own_fighter(play.view, self.healer)
        if not play.fight.decided or play.view.find(self.patient).status != "down":
            raise Refusal(STALE)
        Cast(by=healer.name, spell=self.spell, picked=(self.patient,)).perform(play)


class LearnSpell(Action):
    """Puts a spell on the fight's own copy of a sheet."""

    verb = "saving of a spell"
    phases = ANY_TIME
    rouses = False
    fighter: int
    spell: Spell

    @property
    def private(self) -> bool:
        return True

    def perform(self, play: Play) -> None:
        play.doer = fighter = own_fighter(play.view, self.fighter)
        require_trust_for_a_late_spell(play)
        if fighter.sheet.spell(self.spell.name):
            raise Refusal(f"{fighter.name} already has {self.spell.name}. /character spell changes it.")
        play.change(fighter, sheet=fighter.sheet.putting_spell(self.spell), last_spell=self.spell.name)


class Dismiss(FighterAction):
    """Ends a sustained spell. It is free, at any time."""

    verb = "ending of a spell"
    phases = ("fighting", "between")

    def needs_turn(self, play: Play) -> bool:
        return False

    def act(self, play: Play, fighter: Fighter) -> None:
        if not spells.sustained_by(play.fight.fighters, fighter):
            raise Refusal(f"{fighter.name} is sustaining no spell. A GM ends any other effect with /gm cure.")
        effects.end_sustained(play, fighter)
