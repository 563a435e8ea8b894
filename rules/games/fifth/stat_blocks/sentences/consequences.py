"""The sentences of a save action, or those that follow a hit, read one at a time."""

import re
from collections.abc import Sequence
from typing import TypeVar

from rules.games.fifth.model import terms
from rules.games.fifth.model.powers import MOST_PARTS, Infliction, Power
from rules.games.fifth.stat_blocks.sentences.outcomes import (
    CONDITION,
    DURATION,
    REPEAT,
    SIZE,
    TARGET,
    WAKES,
    Outcome,
    size_in,
    timed,
    types_in,
)
from rules.games.fifth.stat_blocks.sentences.scanner import CREATURE_TYPE, Scanner

T = TypeVar("T")

ABILITY = "|".join(name.lower() for name in terms.ABILITY_NAMES.values()) + "|" + "|".join(terms.ABILITIES)
OLD_SAVE = re.compile(
    rf"(?:must (?:then |also )?(?:succeed on|succeed|make on|make)|makes) an? (?:successful )?"
    rf"dc ?(?P<dc>[1-9]\d?) (?P<ability>{ABILITY})"
    rf"(?P<choice> or (?:{ABILITY}))? sav(?:ing throw|e)(?: \(target's choice\))?"
    r"(?P<against> against (?:this magic|disease|poison|being [\w ]+))?"
)
NEW_SAVE = re.compile(rf"(?P<ability>{ABILITY}) saving throw ?: dc ?(?P<dc>[1-9]\d?)")
_GUARD = re.compile(
    rf"if (?:the target|it) (?:can see the [\w ]+|is (?:an? )?(?:{SIZE} ?)?(?P<non>non-\w+ )?"
    rf"(?:creature|{CREATURE_TYPE})?(?P<other> (?:other than|that isn't|and not) [\w ]+)?"
    r"(?: that has (?P<most>[1-9]\d{0,2}) hit points or fewer)?), "
)
_SPECIES = r"\b(?:elf|dwarf|halfling|gnome|human|dragonborn|tiefling)\b"
_KINDS = rf"{_SPECIES}|\b(?:{CREATURE_TYPE})s?\b|\b(?:other than|that isn't|and not|non|an?|or|and)\b|\W"
_CONDITIONAL = re.compile(r"(?:if|when|whenever|unless|until|while|after|at the|every \d|each time|on a)\b")
_FAILURE = re.compile(r"(?:on a (?:failed save|failure),?|(?:first )?failure ?:) ")
_SUCCESS = re.compile(r"(?:on a (?:successful save|success),?|if the saving throw is successful,|success ?:) ")
_OTHER_LABEL = re.compile(r"[\w ]{1,30}:")
_WHILE = re.compile(
    r"(?:until (?:this|the) (?P<noun>grapple|poison|curse) ends|while (?P<state>\w+)(?: in this way| by the [\w ]+)?), "
)
_STATES = {"grapple": "Grappled", "poison": "Poisoned", "curse": "Cursed"}
_HALF = r"(.*?),? on a failed save,? (?:or|and) half as much(?: damage)? on a success(?:ful one|ful save)?$"
_HALVED = (
    rf"(?:{TARGET} takes )?(?:only )?half (?:as much |the )?(?:\w+ )?damage(?: only)?"
    r"(?:,? and (?:isn't|is not) (?:\w+ or )?(?:knocked )?\w+)?"
)
_LEAD_IN = re.compile(
    r"(?:it|the target) (?:is subjected to the following effect|must make the following saving throw)"
)
_SAID_ALREADY = re.compile(
    r"(?:this|the) reduction lasts until [\w ]+ long rest|the target dies if this [\w ]+ maximum to 0"
    r"|on a success, the effect ends(?: on the target)?"
)
_PROOF = (
    r"(?:(?:if|once) [\w' ]+ success\w*(?: or the effect ends for it)?, "
    r"|on a successful sav[\w ]+, |success ?: |a target that "
    rf"(?:successfully saves|succeeds on the saving throw) )"
    rf"(?:{TARGET} )?is immune to [\w' ()-]+ for (?:the next )?24 hours"
)
_SAVES_ONCE_MORE = (
    r"(?:must repeat|repeats) the sav(?:ing throw|e) at the end of its next turn"
    r"(?: if it is still \w+)?(?:, ending the effect on itself on a success)?$"
)
_WORSE = (
    rf"(?:second failure ?:|on a failure,) {TARGET} (?:is|has the) ({CONDITION})(?: condition)?"
    r"(?:,? instead of the \w+ condition,?)?(?: for 24 hours| until freed by [\w ]+)?"
)


def save_in(sentence: str) -> re.Match[str] | None:
    return OLD_SAVE.search(sentence) or NEW_SAVE.search(sentence)


def _spares_others(guard: re.Match[str] | None) -> bool:
    """Than those of some type or species."""
    return bool(guard and re.sub(_KINDS, "", guard["other"] or guard["non"] or ""))


class Consequences:
    """`direct` needs no save. `power` is the save, with what a failure brings."""

    def __init__(self, name: str, aimed: bool = False) -> None:
        """If `aimed`, whatever comes before the save in its sentence says who makes it, and is read elsewhere."""
        self.name, self._aimed = name, aimed
        self.power = Power()
        self.direct: list[Infliction] = []
        self.understood = True
        self._guard: re.Match[str] | None = None  # of a sentence that only leads in to the save
        self._failing = False  # what is said now belongs to a failed save
        self._failed = False  # a first failure has been described
        self._saves_once_more = False
        self._adrift = False  # what is said now may be about something that was not understood
        self._lost = False  # and so is all the rest

    def read(self, sentence: str) -> None:
        if self._lost or not self._read(sentence):
            self.understood = False

    @property
    def whole(self) -> bool:
        """Once all is read. A second save is played only with what failing it brings."""
        return self.understood and not self._saves_once_more

    def fitting(self, parts: Sequence[T]) -> tuple[T, ...]:
        """As many as an action holds. Any more are left to the GM."""
        self.understood &= len(parts) <= MOST_PARTS
        return tuple(parts[:MOST_PARTS])

    def _read(self, sentence: str) -> bool:
        guard = _GUARD.match(sentence)
        rest = sentence[guard.end() :] if guard else sentence
        if _LEAD_IN.fullmatch(rest):
            self._guard = guard
            return True
        if save := save_in(rest):
            guard = guard or self._guard
            if not self.power.save and self._is_the_targets(rest[: save.start()]) and not _spares_others(guard):
                return self._save(save, rest, guard)
            # Another save, or one that is not always made. Unless it gives its own result, the next sentences do.
            self._adrift, self._lost = True, save.re is NEW_SAVE or " or " not in rest[save.end() :]
            return False
        if self.power.save and (labelled := self._labelled(rest)) is not None:
            return labelled
        read = None if self._adrift else self._unlabelled(rest, guard)
        if read is None:
            self._adrift |= bool(re.search(CONDITION, sentence) or _OTHER_LABEL.match(sentence))
            self._lost = "the following" in sentence
            if re.search(r"\b(?:prevents|negates|avoids?|this only|only (?:happens|occurs|works|applies))\b", sentence):
                self.direct = []  # it was not so sure after all
        return bool(read)

    def _is_the_targets(self, lead: str) -> bool:
        if re.fullmatch(rf"(?:in addition, )?(?:{TARGET} (?:also |then )?)?", lead):
            return True
        someone = types_in(lead) or re.search(r"\b(?:creature|target|enem|everyone|anyone)", lead)
        return self._aimed and bool(someone) and not _CONDITIONAL.match(lead)

    def _labelled(self, sentence: str) -> bool | None:
        """A sentence that says which result of the save it is about."""
        if re.fullmatch(_PROOF, sentence):
            self.power = self.power.but(once=True)
            return True
        if self._saves_once_more and (worse := re.fullmatch(_WORSE, sentence)):
            self._saves_once_more = False
            return self._change(repeat=True, worsens=worse[1].title())
        if not self._failed and (found := _FAILURE.match(sentence)):
            self._failing, self._adrift = True, False
            return self._failure(sentence[found.end() :])
        if not _SAID_ALREADY.fullmatch(sentence) and (found := _SUCCESS.match(sentence)):
            self._failing, rest = False, Scanner(sentence[found.end() :])
            half = rest.take(_HALVED + r"(?=$|,| and )")
            self.power = self.power.but(half=self.power.half or bool(half))
            return not rest.text
        return None

    def _unlabelled(self, sentence: str, guard: re.Match[str] | None) -> bool | None:
        """None, if nothing at all was made of it."""
        if _SAID_ALREADY.fullmatch(sentence):
            return True
        if guard and (guard["other"] or guard["non"] or guard["most"] or types_in(guard[0])):
            return None  # only a save can be limited so
        refined = self._refine(sentence)
        return self._state(sentence, size_in(guard[0]) if guard else None) if refined is None else refined

    def _state(self, sentence: str, largest: terms.Size | None) -> bool | None:
        """What the target now is, or is while it is something else."""
        if found := _WHILE.match(sentence):
            state = _STATES.get(found["noun"]) or found["state"].title()
            return self._attach(state, Outcome(sentence[found.end() :]))
        if (self.power.save and not self._failing) or _CONDITIONAL.match(sentence) or _OTHER_LABEL.match(sentence):
            return None
        outcome = Outcome(sentence)
        inflicts = [infliction.but(largest=infliction.largest or largest) for infliction in self._held(outcome)]
        if not inflicts:
            return None
        if self._failing:
            self.power = self.power.but(inflicts=self.fitting((*self.power.inflicts, *inflicts)))
        else:
            self.direct += inflicts
        return outcome.understood and not (outcome.damage or outcome.also)

    def _held(self, outcome: Outcome) -> list[Infliction]:
        """Without those that last as long as something that was not given."""
        given = {infliction.name for infliction in (*self.direct, *self.power.inflicts, *outcome.inflicts)}
        held = [infliction for infliction in outcome.inflicts if infliction.tied in (None, *given)]
        self.understood &= len(held) == len(outcome.inflicts)
        return held

    def _save(self, save: re.Match[str], sentence: str, guard: re.Match[str] | None) -> bool:
        self.power = self.power.but(save=terms.ability_named(save["ability"]), dc=int(save["dc"]))
        self._adrift, whole = False, not save.groupdict().get("choice")
        if guard:
            other = guard["other"] or guard["non"] or ""
            self.power = self.power.but(
                largest=size_in(guard[0]),
                spares=types_in(other),
                only=() if other else types_in(guard[0]),
                spares_species=self.fitting([name.title() for name in re.findall(_SPECIES, other)]),
                threshold=int(guard["most"] or 0) or None,
            )
        if save.re is NEW_SAVE:
            return whole
        clause = sentence[save.end() :].strip(" ,")
        if halved := re.match(_HALF, clause):
            self.power, clause = self.power.but(half=True), halved[1]
        clause = re.sub(r"^or |,? on a failed save$", "", clause)
        return (not clause or self._failure(clause)) and whole

    def _failure(self, text: str) -> bool:
        self._failed = True
        text, once_more = re.subn(rf" and {_SAVES_ONCE_MORE}", "", text)
        self._saves_once_more = bool(once_more)
        outcome = Outcome(text)
        inflicts, lasting = self._held(outcome), outcome.lasting
        if not inflicts and (ending := re.fullmatch(rf"(?:(?!\b(?:if|unless|when|no longer)\b).)* ({DURATION})", text)):
            lasting = timed(lasting, ending[1])  # a reminder, under the action's name, of what the GM rules
        if not inflicts and (lasting != Infliction(name="") or "speed is halved" in text):
            inflicts = [lasting.but(name="Wound" if "wound" in text else self.name)]
        self.power = self.power.but(
            damage=self.fitting(outcome.damage), inflicts=self.fitting(inflicts), also=outcome.also
        )
        self._adrift = not inflicts and not outcome.understood and bool(re.search(CONDITION, text))
        return outcome.understood

    def _refine(self, sentence: str) -> bool | None:
        """A sentence that says more of what has been read already."""
        if re.fullmatch(rf"at the end of each of its turns, {TARGET} repeats the save, ending [\w ]+", sentence):
            return self._change(repeat=True)
        if found := re.match(rf"{TARGET} {REPEAT}(?=$|, )", sentence):
            return self._change(repeat=True) and found.end() == len(sentence)
        if re.match(rf"{TARGET} {_SAVES_ONCE_MORE}", sentence):
            self._saves_once_more = True
            return True
        if sentence == "after 1 minute, it succeeds automatically":
            return any(infliction.repeat for infliction in self.power.inflicts) and self._change(rounds=10)
        if found := re.fullmatch(rf"(?:these effects last|this effect lasts) ({DURATION})", sentence):
            lasting = timed(Infliction(name=""), found[1])
            return self._change(rounds=lasting.rounds, until=lasting.until)
        if re.fullmatch(rf"(?:this effect ends(?: for {TARGET})?|{TARGET} wakes up) if [\w ]*{WAKES}", sentence):
            return self._change(last=True, fragile=True)
        if found := re.match(r"(?:as an|a creature can use its) action.* dc ([1-9]\d?) strength check", sentence):
            return self._change(escape=int(found[1]))
        if found := re.match(r"if [\w ]+ fails [\w ]*by (\d\d?) or more, |failure by (\d\d?) or more ?: ", sentence):
            return self._by_margin(int(found[1] or found[2]), sentence[found.end() :])
        if re.fullmatch(r"the target's hit point maximum is reduced by an amount equal to the damage taken", sentence):
            self.power = self.power.but(also="drain")
            return bool(self.power.half)
        return None

    def _by_margin(self, margin: int, text: str) -> bool | None:
        """A further condition, for as long as the first."""
        if not self.power.inflicts:
            return None
        first = self.power.inflicts[0].name
        outcome = Outcome(re.sub(rf",? ?(?:for the same duration|while {first.lower()}(?: in this way)?,?)", "", text))
        worse = [i.but(tied=first, margin=margin) for i in outcome.inflicts if i.name != first]
        self.power = self.power.but(inflicts=self.fitting((*self.power.inflicts, *worse)))
        return outcome.understood and len(worse) == len(outcome.inflicts) if worse else None

    def _change(self, last: bool = False, **changes: object) -> bool:
        """Of the main effect, which is the first that is not just falling prone."""
        inflicts = list(self.power.inflicts) if self.power.save else self.direct
        places = [n for n, infliction in enumerate(inflicts) if infliction.name != "Prone"]
        if not places:
            return False
        place = places[-1 if last else 0]
        inflicts[place] = inflicts[place].but(**changes)
        if self.power.save:
            self.power = self.power.but(inflicts=tuple(inflicts))
        return True

    def _attach(self, state: str, outcome: Outcome) -> bool | None:
        inflicts = self.direct if any(i.name == state for i in self.direct) else list(self.power.inflicts)
        place = next((n for n, infliction in enumerate(inflicts) if infliction.name == state), None)
        if place is None or outcome.damage:
            return None
        main = inflicts[place]
        each_turn = next((i for i in outcome.inflicts if i.name != "Prone"), outcome.lasting)
        inflicts[place] = main.but(
            damage=each_turn.damage or outcome.lasting.damage or main.damage,
            festers=each_turn.festers or outcome.lasting.festers or main.festers,
            repeat=each_turn.repeat or main.repeat,
        )
        tied = [
            Infliction(name=i.name, tied=state, largest=main.largest, fragile=i.fragile)
            for i in outcome.inflicts
            if i.name != state
        ]
        inflicts += tied
        if inflicts is not self.direct:
            self.power = self.power.but(inflicts=self.fitting(inflicts))
        return outcome.understood
