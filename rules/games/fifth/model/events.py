"""The game's own events."""

from typing import Literal

from rules.dice import Parts
from rules.games.fifth.model.terms import Ability
from rules.model.events import FighterEvent, Versus, Who, Working

Remark = Literal[
    "immune", "unaffected", "proof", "absorbed", "temporary", "drained", "raised", "scorched", "fortitude", "massive",
    "will rise",
    "failed by damage", "stable", "recharged", "not recharged", "attacks rolled", "left to the gm", "partly",
    "exhausted", "eased", "pool", "second spell", "rolled life", "hit dice", "damage rolled", "no one area",
    "pushed", "spared", "endured", "borne by the shape", "slot regained", "slot given up", "regained", "temporary gone",
    "shape healed",
]  # fmt: skip
Tactic = Literal["dodge", "dash", "disengage", "help", "stand"]


class Save(Working):
    """With no parts, it failed without a roll."""

    kind: Literal["5e_save"] = "5e_save"
    ability: Ability
    dc: int | None
    parts: Parts
    success: bool | None  # none with no DC
    notes: tuple[str, ...] = ()
    resisted: bool = False  # it failed, and a legendary resistance made it good


class Saved(FighterEvent):
    kind: Literal["5e_saved"] = "5e_saved"
    save: Save
    against: str | None = None
    asked: bool = False  # by /save, so it heads its card


class DeathSaved(FighterEvent):
    kind: Literal["5e_death_save"] = "5e_death_save"
    parts: Parts
    natural: int
    successes: int
    failures: int


class Manoeuvred(FighterEvent):
    kind: Literal["5e_tactic"] = "5e_tactic"
    tactic: Tactic
    other: Who | None = None
    bonus: bool = False


class Struggled(FighterEvent):
    kind: Literal["5e_escape"] = "5e_escape"
    effect: str
    parts: Parts
    dc: int
    success: bool


class Contested(FighterEvent):
    """With no contest, the other could not resist."""

    kind: Literal["5e_contest"] = "5e_contest"
    what: Literal["grapple", "shove", "push", "hide"]
    other: Who | None = None
    contest: Versus | None = None
    bonus: bool = False


class Tended(FighterEvent):
    """First aid for the dying. With no parts, there was time enough and no roll."""

    kind: Literal["5e_first_aid"] = "5e_first_aid"
    patient: Who
    parts: Parts = ()
    success: bool = True


class Countered(FighterEvent):
    """With no check, the slot was high enough."""

    kind: Literal["5e_countered"] = "5e_countered"
    spell: str
    check: Versus | None = None


class Remarked(FighterEvent):
    """Something small that a rule did."""

    kind: Literal["5e_remark"] = "5e_remark"
    what: Remark
    name: str = ""
    number: int = 0
    parts: Parts = ()
