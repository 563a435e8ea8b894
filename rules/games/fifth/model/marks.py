"""What an effect of this game knows beyond its name and rounds."""

from typing import Annotated, Literal

from rules.games.fifth.model.effects import CONDITIONS, POSTURES, STATES
from rules.games.fifth.model.entries import write_damage
from rules.games.fifth.model.powers import Damages, Difficulty, Infliction, Level
from rules.games.fifth.model.terms import Ability
from rules.model.fight import GameEffect
from rules.model.record import Name, on_upload, within
from rules.parsing.names import clean_text

DEADLY_EXHAUSTION = 6


class Mark(GameEffect):
    kind: Literal["5e"] = "5e"
    terms: Infliction
    gist: Annotated[str, on_upload(lambda text: text and clean_text(text, 100))] = ""  # what a spell's effect does
    cause: Name | None = None  # the spell or the attack
    slot: Level | None = None
    swayed: bool = False  # it does what `effects.SPELLS` has under its name
    save: Ability | None = None
    dc: Difficulty | None = None
    magical: bool = False
    once: bool = False  # shaking it off is proof against its cause
    adds: Damages = ()  # to later hits
    degree: Annotated[int, within(1, DEADLY_EXHAUSTION)] | None = None
    anchor: bool = False  # it is on a caster, whose spell can be used again while it lasts
    due: bool = False  # it ends with its source's present turn

    def spell(self) -> str | None:
        return self.cause

    def words(self) -> list[str]:
        terms = self.terms
        said = [
            self.degree and f"level {self.degree}",
            self.cause and self.cause not in terms.name and f"from {self.cause}",
            " ".join(filter(None, [(self.adds and f"+{write_damage(self.adds)}") or "", self.gist])),
            terms.damage and f"{write_damage(terms.damage)} a turn",
            terms.festers and "no healing",
            terms.repeat and self.save and f"DC {self.dc} {self.save.title()} save each turn",
            terms.escape and f"escape DC {terms.escape}",
            terms.fragile and "damage ends it",
        ]
        return [words for words in said if isinstance(words, str) and words]

    @property
    def fleeting(self) -> bool:
        terms = self.terms
        hangs_on_the_fight = terms.escape or terms.tied or terms.repeat or terms.until != "bearer" or self.anchor
        return (
            bool(hangs_on_the_fight)
            or (terms.name in CONDITIONS and CONDITIONS[terms.name].fleeting)
            or terms.name in STATES
        )

    def lasts(self) -> str | None:
        if self.terms.tied:
            return f"while {self.terms.tied}"
        if self.terms.until == "caster's end":
            return "until the end of its source's next turn"
        return "until they stand" if self.terms.name in POSTURES else None
