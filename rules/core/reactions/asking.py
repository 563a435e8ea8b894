"""Whether something optional is used: by its player's standing choice, by itself, or by asking."""

from collections.abc import Mapping, Sequence

from rules.caching import by_identity
from rules.core.play import Play
from rules.model.events import Working
from rules.model.fight import Fighter
from rules.model.spell import Spell

DECLINE = "Decline"
LONG_DEADLINE = 3_600  # seconds. From here up, a question would cost the table a visit


def choose(
    play: Play,
    fighter: Fighter,
    text: str,
    ways: Mapping[str, str],
    working: Sequence[Working] = (),
    present: bool = False,
    sparing: bool = False,
) -> str | None:
    """The label of the way that is taken, if any is. Offer only those that would help, the best first.

    `ways` has each button's label, with the name under which its player sets it to ask, always or never.
    One who is `present` has just acted, so is asked even by post. What is `sparing` is declined unless it is chosen.
    """
    uses = {label: play.table.reaction_use(fighter, name) for label, name in ways.items()}
    if always := [label for label, use in uses.items() if use == "always"]:
        return always[0]
    labels = [label for label, use in uses.items() if use == "ask"]
    if not labels:
        return None
    answers = [DECLINE, *labels] if sparing else [*labels, DECLINE]
    settings = play.table.settings
    waits = settings.reactions == "ask" and (present or settings.deadline < LONG_DEADLINE)
    answer = play.ask(fighter, text, answers, working) if waits else answers[0]
    return None if answer == DECLINE else answer


def reactions_of(fighter: Fighter) -> tuple[Spell, ...]:
    """Every attack asks, and few fighters have any."""
    return _reactions_among(fighter.sheet.spells) if fighter.sheet.spells else ()


@by_identity
def _reactions_among(spells: tuple[Spell, ...]) -> tuple[Spell, ...]:
    return tuple(spell for spell in spells if spell.is_reaction)


def at_hand(play: Play, fighter: Fighter) -> list[Spell]:
    """The reactions among their spells that could be offered now."""
    known, system = reactions_of(fighter), play.system
    if not known or play.table.settings.reactions == "off" or play.fight.phase != "fighting":
        return []
    if not system.can_react(play.fight, fighter):
        return []
    wanted = (spell for spell in known if play.table.reaction_use(fighter, spell.name) != "never")
    return [spell for spell in wanted if system.uses_left(fighter, spell) != 0]


def answer_harm(play: Play, before: Fighter, source: Fighter) -> None:
    """Once an attack or a spell is over. `before` is its target as they were."""
    if reactions_of(before):
        victim = play.current(before)
        if (lost := play.system.endurance(before) - play.system.endurance(victim)) > 0:
            with play.own_dice():
                play.system.answer_harm(play, victim, play.current(source), lost)
