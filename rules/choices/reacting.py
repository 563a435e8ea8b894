"""The choices of readying, protecting and setting a reaction. A `chosen` is what an earlier menu's pick left."""

from rules.choices.turn import Choices
from rules.core.magic import spells
from rules.core.play import Actor, Play
from rules.core.reactions import protecting, triggers
from rules.core.system import Offer
from rules.dice import SampleDice
from rules.model.fight import Fighter
from rules.model.readied import TRIGGERS, WHENS, Readied
from rules.refusal import Refusal
from rules.wording.reactions import USES
from rules.wording.terms import life
from rules.wording.text import sentence

ANYONE, SOMEONE = "0", "?"


def now(fighter: Fighter) -> list[Offer]:
    """For what they hold until a moment that only a person can tell."""
    if not (readied := fighter.readied) or not readied.by_hand:
        return []
    return [
        Offer(f"Now: {fighter.name}'s {readied.spell or 'attack'}", "⚡", "release", f"{fighter.id} {readied.entry}")
    ]


def _may_await_a_foe(choices: Choices) -> bool:
    return choices.has_action and not choices.encounter.fight.decided


def readying(choices: Choices, chosen: str) -> list[Offer]:
    """First when, and then with what. Waiting for one enemy in particular is a further step."""
    if not _may_await_a_foe(choices):
        return []
    if not chosen:
        return _moments(choices) if _can_hold(choices, None) or choices.spells else []
    when, _, whom = chosen.partition(" ")
    enemies = choices.public.enemies(choices.fighter)
    if whom == SOMEONE:
        return [Offer(enemy.name, "", "menu", f"ready {when} {enemy.id}") for enemy in enemies]
    aimed = next((enemy.name for enemy in enemies if str(enemy.id) == whom), "any enemy")
    argument = f"{when} {whom or ANYONE}"
    attack = Offer(f"Attack {aimed}", "", "ready", argument, about=sentence(choices.fighter.weapon_name))
    offers = [attack] if _can_hold(choices, None) else []
    for spell in spells.timely(choices.system, choices.fighter):
        if not spell.is_reaction and _can_hold(choices, spell.name):
            label = f"{spell.name} on {aimed}" if spell.harmful else spell.name
            offers.append(Offer(label, "", "ready", f"{argument} {spell.name}"))
    if not whom and len(enemies) > 1:
        offers.append(Offer("Wait for one enemy…", "", "menu", f"ready {when} {SOMEONE}"))
    return offers


def _can_hold(choices: Choices, spell: str | None) -> bool:
    """By trying it, so that no game need say the same thing twice."""
    play = Play(choices.encounter, choices.system, Actor(), SampleDice(), now=0)
    try:
        play.system.hold(play, choices.fighter, Readied(when=TRIGGERS[0], spell=spell))
    except Refusal:
        return False
    return True


def _moments(choices: Choices) -> list[Offer]:
    possible = triggers.possible(choices.system, choices.encounter.fight)
    by_itself = [
        Offer(f"When an enemy {trigger}", "", "menu", f"ready {WHENS.index(trigger)}", about="It happens by itself")
        for trigger in sorted(possible, key=lambda trigger: trigger != "comes near")
    ]
    return [*by_itself, Offer(f"When {WHENS[-1]}", "", "menu", f"ready {len(TRIGGERS)}", about="You tap Now")]


def allies_to_protect(choices: Choices, _: str) -> list[Offer]:
    fighter, system, public = choices.fighter, choices.system, choices.public
    return [
        Offer(ally.name, "", "protect", str(ally.id), about=life(public.vitals(ally), system))
        for ally in (public.fighters if _may_await_a_foe(choices) else ())
        if ally.side == fighter.side
        and ally.id != fighter.id
        and ally.in_play
        and protecting.is_beside(system, choices.encounter.fight, fighter, ally)
    ]


def reaction_uses(choices: Choices, _: str) -> list[Offer]:
    """Each reaction, with the two ways that it is not set to."""
    fighter, encounter = choices.fighter, choices.encounter
    if encounter.fight.phase not in ("setup", "fighting"):
        return []
    offers = []
    for name in choices.system.offered_reactions(encounter.fight, fighter):
        present = encounter.table.reaction_use(fighter, name)
        offers += [
            Offer(
                f"{name}: {use}",
                "",
                "reaction",
                f"{fighter.id} {use} {name}",
                about=f"It {words}. At present: {present}",
            )
            for use, words in USES.items()
            if use != present
        ]
    return offers
