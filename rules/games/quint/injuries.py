"""Grievous Injuries: flagged for the GM, or rolled on the GM's own table."""

from collections import Counter
from typing import Literal

from rules import limits
from rules.actions.base import Action
from rules.actions.gm import GmAction
from rules.core import effects
from rules.core.fighters import roster
from rules.core.play import Play, who
from rules.core.system import Offer, System
from rules.model.events import Event, FighterEvent
from rules.model.fight import Effect, Fight, Fighter
from rules.model.question import Question
from rules.model.table import Injury
from rules.refusal import Refusal, counted
from rules.wording import Line, word
from rules.wording.text import BLUE, RED, plain


class InjuryThreatened(FighterEvent):
    kind: Literal["injury_chance"] = "injury_chance"


class Injured(FighterEvent):
    kind: Literal["injury"] = "injury"
    result: str | None  # none when the roll is outside the table
    roll: int | None = None
    recorded: bool = True


class InjuriesLoaded(Event):
    kind: Literal["injuries"] = "injuries"
    rows: int


def threaten(play: Play, victim: Fighter, damage_type: str) -> None:
    if not (play.table.injuries or play.watched):
        return  # it would be left to a GM
    victim = play.current(victim)
    play.emit(InjuryThreatened(who=who(victim)))
    if not play.table.injuries:
        play.change(victim, injury_chances=(*victim.injury_chances, play.version)[-5:])
        return
    roll = play.dice.roll(100)
    for row in play.table.injuries:
        if row.low <= roll <= row.high and row.damage_type in (None, damage_type):
            record(play, victim, row.result, roll)
            return
    play.emit(Injured(who=who(victim), result=None, roll=roll))


def record(play: Play, victim: Fighter, result: str, roll: int | None = None) -> None:
    """A lasting effect. A fighter with no room for one still takes the blow that caused it."""
    victim = play.current(victim)
    short = result if len(result) <= limits.NAME else result[: limits.NAME - 1].rstrip() + "…"
    [name] = roster.free_names(short, 1, (effect.name for effect in victim.effects))
    room = len(victim.effects) < limits.EFFECTS
    if room:
        effects.add_effect(play, victim, Effect(name=name))
    play.emit(Injured(who=who(victim), result=name if short == result else result, roll=roll, recorded=room))


class RecordInjury(GmAction):
    """The button on a card that flags the chance of one.

    An entry may flag several hits. The button says how many of them it leaves open, so a second tap records no more.
    """

    verb = "injury"
    victim: int
    entry: int
    leaving: int | None = None  # an older button does not say, and records one for them all

    def perform(self, play: Play) -> None:
        victim = play.view.find(self.victim)
        flagged, leaving = victim.injury_chances.count(self.entry), self.leaving or 0
        if flagged <= leaving:
            raise Refusal("That injury has been recorded, or its blow undone. /gm effect adds any effect by hand.")
        others = [n for n in victim.injury_chances if n != self.entry]
        victim = play.change(victim, injury_chances=tuple(sorted(others + [self.entry] * leaving)))
        for _ in range(1 if self.leaving is None else flagged - leaving):
            record(play, victim, "Grievous Injury")


class LoadInjuries(Action):
    gm_only = True
    rouses = False
    rows: tuple[Injury, ...]

    @property
    def private(self) -> bool:
        return True

    def perform(self, play: Play) -> None:
        play.change_table(injuries=self.rows)
        play.emit(InjuriesLoaded(rows=len(self.rows), secret=True))


def chances(fight: Fight) -> list[Question]:
    flagged = [(entry, f, hits) for f in fight.fighters for entry, hits in Counter(f.injury_chances).items()]
    victims, questions = Counter(entry for entry, _, _ in flagged), []
    for entry, victim, hits in flagged:
        if victim.status != "dead":
            answers = tuple(_offer(victim, entry, count, hits, victims[entry] == 1) for count in range(1, hits + 1))
            questions.append(Question(entry=entry, fighter=victim.id, answers=answers, for_gm=True))
    return questions


def _offer(victim: Fighter, entry: int, count: int, hits: int, alone: bool) -> Offer:
    label = "Record injury" if count == 1 else f"Record {count} injuries"
    argument = f"{victim.id} {entry} {hits - count}"
    return Offer(
        label if alone else f"{label}: {victim.name}", "🩸", "injury", argument, shared_label="Record injuries"
    )


@word.register
def _threatened(event: InjuryThreatened, system: System) -> Line:
    return Line(f"⚠️ Chance of a Grievous Injury for {plain(event.who.name)}", aside="⚠️ Grievous Injury chance")


@word.register
def _loaded(event: InjuriesLoaded, system: System) -> Line:
    loaded = f"Your injury table is loaded, with {counted(event.rows, 'row')}"
    return Line(loaded if event.rows else "The injury table is cleared", colour=BLUE)


@word.register
def _injured(event: Injured, system: System) -> Line:
    who, roll = plain(event.who.name), f" (d100: {event.roll})" if event.roll else ""
    if event.result is None:
        return Line(f"{who} escapes injury{roll}")
    full = () if event.recorded else ("It could not be recorded: they have no room for another effect",)
    return Line(f"🩸 {who} suffers: {plain(event.result)}{roll}", colour=RED, after=full)
