"""What befalls a target: the clauses after 'or', 'On a failed save' or 'Failure:'.

A clause counts only if a pattern here matches all of it. Any other is the GM's, with whatever it may govern.
"""

import re
from typing import Literal

from rules import limits
from rules.games.fifth.model import terms
from rules.games.fifth.model.powers import Damage, Infliction
from rules.games.fifth.model.terms import CreatureType, Size
from rules.games.fifth.stat_blocks.sentences.scanner import AMOUNT, DAMAGE, ENDS, Scanner, amount_in, damage_in

ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_OWN = r"(?:its|the target's|the creature's|their)"
_EACH_TURN = rf"at the start of each of {_OWN} turns"
SIZE = rf"({'|'.join(terms.SIZES)}) or smaller"
CONDITION = rf"(?:{'|'.join(map(str.lower, terms.CONDITIONS))})"
TARGET = r"(?:(?:the|an?|that|each) (?:\w+ed )?(?:target|creature)|it)"
DURATION = r"for (\d{1,4}|one|an?) (round|minute|hour|day)s?|until the (start|end) of ([\w' -]{1,50}?) next turn"
REPEAT = (
    r"(?:can repeat|repeats) the sav(?:ing throw|e) (?:at the end of|on) (?:each of )?(?:its|their) turns?"
    r"(?:, ending the [\w ]+ (?:on|with) a success)?"
)
WAKES = r"(?:it|the target) takes (?:any )?damage(?:,? or [\w ]+ (?:awake|wake it))?"

_CONDITIONS = (
    r"(?:(?:is|are|be|becomes?|becoming|being|falls?|has|have) )?(?:(?:also|magically|knocked) )*(?:the )?"
    rf"(?P<names>{CONDITION}(?:(?:,|,? and) (?:knocked )?{CONDITION})*)(?: conditions?)?"
)
_AILMENT = r"(?:(?:is|be|becomes?) (?:magically )?(?P<ailment>cursed|diseased)(?: with [\w ]+)?|contracts? a disease)"
_DRAIN = rf"(?:have )?{_OWN} hit point maximum (?:is reduced|reduced|decreases) by an amount equal to the damage taken"
_JOIN = r"(?:[,;]? (?:and|plus) |[,;] )"
_GOVERNS = r"\b(?:if|unless|when|whenever|until|while|instead|either|or|provided|for every|at which|which|that|to)\b"
_TIMED = r"\b(?:until|while|if|for (?:\d|one|an?\b|as long))"
_HAVE_THEIR_OWN_END = ("Prone", "Grappled", "Exhaustion")
_UNTIMED = Infliction(name="")


def size_in(text: str) -> Size | None:
    found = re.search(SIZE, text)
    return next((size for size in terms.SIZES if found and size == found[1]), None)


def types_in(text: str) -> tuple[CreatureType, ...]:
    return tuple(kind for kind in terms.CREATURE_TYPES if re.search(rf"\b{kind}s?\b", text))


def timed(lasting: Infliction, duration: str) -> Infliction:
    """For as long as the words say, which `DURATION` matches."""
    found = re.search(DURATION, duration)
    assert found is not None
    count, unit, edge, whose = found.groups()
    if unit:
        rounds = (int(count) if count.isdigit() else 1) * ROUNDS_IN[unit]
        return lasting.but(rounds=rounds if 1 <= rounds <= limits.ROUNDS else None)
    if re.fullmatch(_OWN, whose):
        return lasting.but(rounds=1)
    return lasting.but(rounds=1, until="caster" if edge == "start" else "caster's end")


class Outcome:
    def __init__(self, text: str) -> None:
        self.damage: list[Damage] = []
        self.inflicts: list[Infliction] = []
        self.lasting = _UNTIMED  # what it does each turn, and for how long, where no condition carries that
        self.also: Literal["drain", "drop", "kill"] | None = None
        self.understood = True
        self._rest = Scanner(text.strip(" ,"))
        self._of_the_target = True  # a clause with no subject of its own is said of the one before it
        self._rest.take(r"in addition, ")
        if opening := self._rest.take(rf"(?:{DURATION}), "):
            self.lasting = timed(_UNTIMED, opening[0])
        while self._rest.text:
            before = self._rest.text
            if not self._clause():
                self._rest.text = before
                self._pass_over()
            self._rest.take(_JOIN)

    def _clause(self) -> bool:
        rest = self._rest
        subject = rest.take(rf"(?:then )?({TARGET}) ")
        if subject and subject[1] != "it":
            self._of_the_target = True
        if not self._of_the_target:
            return False
        rest.take(r"(?:also|then) ")
        if found := rest.take(rf"(?:(?:takes?|taking) )?(?:an (?:extra|additional) )?{DAMAGE}{ENDS}"):
            self.damage += damage_in(found), *rest.take_added_damage()
        elif found := rest.take(_CONDITIONS):
            return self._inflict([name.title() for name in re.findall(CONDITION, found["names"])])
        elif found := rest.take(_AILMENT):
            self.understood = False  # it is only a name, on the target's card
            return self._inflict([(found["ailment"] or "diseased").title()])
        elif rest.take(r"gains? (?:1|one) (?:exhaustion level|level of exhaustion)"):
            return self._inflict(["Exhaustion"])
        elif rest.take(_DRAIN + ENDS):
            self.also = "drain"
        elif found := rest.take(r"(drops? to 0 hit points|dies?)$"):
            self.also = "drop" if found[0].startswith("drop") else "kill"
        else:
            return self._goes_on() or bool(rest.take(r"begins to turn to stone" + ENDS))
        return True

    def _goes_on(self) -> bool:
        """What comes with the condition just given, or else lasts by itself."""
        rest = self._rest
        place = next((n for n, given in enumerate(self.inflicts) if given.name != "Prone"), None)
        main = self.lasting if place is None else self.inflicts[place]
        hurts = rf"(?:takes?|taking) {DAMAGE}"
        if found := rest.take(f"{hurts} {_EACH_TURN}") or rest.take(f"{_EACH_TURN}, {TARGET} {hurts}"):
            main = main.but(damage=(damage_in(found),))
        elif found := rest.take(rf"loses? {AMOUNT} hit points {_EACH_TURN}(?: due to [\w ]+)?"):
            main = main.but(damage=(Damage(amount_in(found)),))
        elif rest.take(r"can't regain hit points"):
            main = main.but(festers=True)
        elif rest.take(REPEAT):
            main = main.but(repeat=True)
        else:
            return False
        if (ended := self._terms(main)) is None:
            return False
        if place is None:
            self.lasting = ended
        else:
            self.inflicts[place] = ended
        return True

    def _terms(self, lasting: Infliction) -> Infliction | None:
        """With all that the rest of the clause says of it. None, if that is more than can be read."""
        rest = self._rest
        while True:
            if found := rest.take(rf" (?:{DURATION})"):
                lasting = timed(lasting, found[0])
            elif found := rest.take(r" \(escape dc ([1-9]\d?)\)"):
                lasting = lasting.but(escape=int(found[1]))
            elif rest.take(r" until (?:the|this) grapple ends"):
                lasting = lasting.but(tied="Grappled")
            elif rest.take(rf"(?:,? (?:or )?until|, which ends early if) {WAKES}"):
                lasting = lasting.but(fragile=True)
            elif found := rest.take(rf" if {TARGET} is (?:an? )?{SIZE}(?: creature)?$"):
                lasting = lasting.but(largest=size_in(found[0]))
            elif rest.take(r",? (?:or )?until (?!.*\b(?:next|rounds?|minutes?|hours?|dawn)\b)(?:(?! and repeats).)*"):
                self.understood = False  # an event that the GM will see, and end it at
            elif not rest.take(
                r" (?:by (?:webbing|it|the \w+)|in this way|from (?:one of|all|both)(?: [\w']+){1,4}?(?=$|,))"
            ):
                return lasting if re.match(ENDS, rest.text) else None

    def _inflict(self, names: list[str]) -> bool:
        lasting = self._terms(_UNTIMED.but(rounds=self.lasting.rounds, until=self.lasting.until))
        if lasting is None:
            return False
        if lasting.rounds:  # "falls unconscious and is poisoned for 1 minute" times both
            bare = [i for i in self.inflicts if i == Infliction(name=i.name) and i.name not in _HAVE_THEIR_OWN_END]
            self.inflicts = [
                i.but(rounds=lasting.rounds, until=lasting.until) if i in bare else i for i in self.inflicts
            ]
        main = None
        for name in names:
            if name == "Prone":
                self.inflicts.append(Infliction(name=name, largest=lasting.largest))
            elif main and not lasting.tied:
                self.inflicts.append(Infliction(name=name, tied=main, largest=lasting.largest))
            else:
                self.inflicts.append(lasting.but(name=name, tied=None if lasting.tied == name else lasting.tied))
                main = name
        return True

    def _pass_over(self) -> None:
        """One clause, or the rest of the sentence if the clause may govern it."""
        self.understood = False
        text = self._rest.text
        clause = re.split(_JOIN, text, maxsplit=1)[0]
        own_subject = re.match(r"(?:the|an?|it|its|if|when|at which)\b", clause)
        if not own_subject and re.search(_TIMED, text):
            # "Blinded and unable to breathe while…": the ending is the earlier condition's too.
            self.inflicts = [i for i in self.inflicts if i.name == "Prone" or i.rounds or i.escape or i.tied]
        if own_subject and not re.match(rf"{TARGET}\b|its\b", clause):
            self._of_the_target = False
        moved = re.fullmatch(r"[\w' ]*\b(?:pushed|pulled|flung|thrown) (?:up )?(?:to )?\d+ ft[\w' ]*", clause)
        governs = re.search(_GOVERNS, clause) and not (moved and not re.search(_TIMED, clause))
        self._rest.text = "" if governs or not clause else text[len(clause) :]
