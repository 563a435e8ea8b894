"""The sentences of a save action, or those that follow a hit, read one at a time."""

import re

from rules.games.fifth.model import terms
from rules.games.fifth.model.powers import MOST_PARTS, Infliction, Power
from rules.games.fifth.stat_blocks.sentences.outcomes import (
    SIZE,
    Outcome,
    read_outcome,
    size_in,
    take_duration,
    types_in,
)
from rules.games.fifth.stat_blocks.sentences.scanner import Scanner

_ABILITY = "|".join(name.lower() for name in terms.ABILITY_NAMES.values()) + "|" + "|".join(terms.ABILITIES)
OLD_SAVE = re.compile(
    rf"(?:must (?:succeed on|succeed|make on|make)|makes) an? dc ?(?P<dc>[1-9]\d?) (?P<ability>{_ABILITY})"
    rf"(?P<choice> or (?:{_ABILITY}))? sav(?:ing throw|e)(?: \(target's choice\))?"
    r"(?P<against> against (?:this magic|disease|poison|being [\w ]+))?"
)
NEW_SAVE = re.compile(rf"(?P<ability>{_ABILITY}) saving throw: dc ?(?P<dc>[1-9]\d?)")
_GUARD = re.compile(
    rf"if (?:the target|it) (?:can see the [\w ]+|is (?:an? )?(?:{SIZE} ?)?(?:creature|humanoid)?"
    r"(?P<other> (?:other than|that isn't|and not) [\w ]+)?(?: that has (?P<most>\d{1,3}) hit points or fewer)?), "
)
_FAILURE = re.compile(r"(?:on a (?:failed save|failure),|(?:first )?failure:) ")
_SUCCESS = re.compile(r"(?:on a (?:successful save|success),|if the saving throw is successful,|success:) ")
_WHILE = re.compile(
    r"(?:until (?:this|the) (?P<noun>grapple|poison) ends|while (?P<state>\w+)(?: in this way| by the [\w ]+)?), "
)
_REPEAT = r"(?:can repeat|repeats) the sav(?:ing throw|e) at the end of each of its turns"
_ENDING = r",? ?ending the [\w ]+ on (?:itself on )?a success"
_HALF = r",? ?on a failed save,? (?:or|and) half as much(?: damage)? on a success(?:ful one|ful save)?"
_LEAD_IN = re.compile(r"(?:it|the target) is subjected to the following effect")
_SAID_ALREADY = re.compile(
    r"(?:this|the) reduction lasts until [\w ]+ long rest|the target dies if this [\w ]+ maximum to 0"
    r"|on a success, the effect ends(?: on the target)?"
)


def _ailment(text: str) -> str | None:
    return next((name for name in ("Cursed", "Diseased", "Wound") if name[:5].lower() in text), None)


class Consequences:
    """`direct` needs no save. `power` is the save, with what a failure brings."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.power = Power()
        self.direct: list[Infliction] = []
        self.understood = True
        self._guard: re.Match[str] | None = None  # of a sentence that only leads in to the save
        self._failing = False  # what is said now belongs to a failed save
        self._lost = False  # the rest hangs on something that was not understood

    def read(self, sentence: str) -> None:
        if self._lost or not self._read(sentence):
            self.understood = False
            self._lost |= sentence.endswith("the following effect")

    def _read(self, sentence: str) -> bool:
        guard = _GUARD.match(sentence)
        rest = sentence[guard.end() :] if guard else sentence
        if _LEAD_IN.fullmatch(rest):
            self._guard = guard
            return True
        if _SAID_ALREADY.fullmatch(rest) or self._refine(rest):
            return True
        if (save := OLD_SAVE.search(rest) or NEW_SAVE.search(rest)) and not self.power.save:
            return not rest.startswith("if ") and self._save(save, rest, guard or self._guard)
        if self.power.save and (found := _FAILURE.match(rest)):
            self._failing = True
            return self._failure(rest[found.end() :])
        if self.power.save and (found := _SUCCESS.match(rest)):
            self._failing = False
            self.power = self.power.but(half=self.power.half or "half" in rest)
            return bool(re.fullmatch(r"[\w ]*half [\w ]*damage(?: only| and isn't \w+)?", rest[found.end() :]))
        return self._state(rest, size_in(sentence))

    def _state(self, rest: str, largest: terms.Size | None) -> bool:
        """What the target now is, or is while it is something else."""
        if (found := _WHILE.match(rest)) and (self.direct or self.power.inflicts):
            state = {"grapple": "Grappled", "poison": "Poisoned"}.get(found["noun"]) or found["state"].title()
            return self._attach(state, read_outcome(rest[found.end() :]))
        if (self._failing or not self.power.save) and re.match(
            r"(?:the target|the creature|it) (?:is|has|falls)\b", rest
        ):
            outcome = read_outcome(rest)
            inflicts = [infliction.but(largest=largest) for infliction in outcome.inflicts]
            if self._failing:
                self.power = self.power.but(inflicts=(*self.power.inflicts, *inflicts)[:MOST_PARTS])
            else:
                self.direct += inflicts
            return outcome.understood and not outcome.damage and bool(outcome.inflicts)
        return False

    def _save(self, save: re.Match[str], sentence: str, guard: re.Match[str] | None) -> bool:
        self.power = self.power.but(save=terms.ability_named(save["ability"]), dc=int(save["dc"]))
        whole = not save.groupdict().get("choice")
        if guard:
            other = guard["other"] or ""
            self.power = self.power.but(
                largest=size_in(guard[0]),
                spares=types_in(other),
                only=() if other else types_in(guard[0]),
                threshold=int(guard["most"] or 0) or None,
            )
            whole = whole and (not other or other.count(" or ") < len(types_in(other)))
        if save.re is NEW_SAVE:
            return whole
        clause = Scanner(sentence[save.end() :].strip(" ,"))
        if clause.take(_HALF):
            self.power = self.power.but(half=True)
        clause.take(r"^or |on a failed save")
        return (not clause.text or self._failure(clause.text)) and whole

    def _failure(self, text: str) -> bool:
        if text.startswith("if "):
            return False
        if self.power.inflicts and "petrified" in text:
            self._change(worsens="Petrified", repeat=True)
            return True
        clause = Scanner(text)
        clause.take(r"begins to turn to stone")
        repeats = clause.take(rf"{_REPEAT}(?:{_ENDING})?")
        outcome = read_outcome(clause.text)
        inflicts = outcome.inflicts
        lasts = outcome.lasting != Infliction(name="") or re.search(r"curse|disease|speed is halved", text)
        if not inflicts and lasts:
            inflicts = (outcome.lasting.but(name=_ailment(text) or self.name),)
        self.power = self.power.but(
            damage=(*self.power.damage, *outcome.damage)[:MOST_PARTS],
            inflicts=(*self.power.inflicts, *inflicts)[:MOST_PARTS],
            also=outcome.also or self.power.also,
        )
        if repeats:
            self._change(repeat=True)
        return outcome.understood

    def _refine(self, sentence: str) -> bool:
        """A sentence that says more of what has been read already."""
        clause = Scanner(sentence)
        if clause.take(rf"^[\w ]+ {_REPEAT}"):
            clause.take(_ENDING)
            self.understood &= clause.spent
            return self._change(repeat=True)
        if clause.take(r"^[\w ]+ must repeat the saving throw at the end of its next turn$"):
            return self._change(repeat=True)
        if sentence.startswith("second failure:") and "petrified" in sentence:
            return self._change(repeat=True, worsens="Petrified")
        if sentence == "after 1 minute, it succeeds automatically":
            return self._change(rounds=10)
        if clause.take(r"^these effects last"):
            return self._change(rounds=take_duration(clause, Infliction(name="")).rounds)
        if re.search(r"succe.* is immune to .* for (?:the next )?24 hours$", sentence):
            self.power = self.power.but(once=True)
            return True
        if re.match(r"(?:this effect ends|the target wakes up) .*takes damage", sentence):
            return self._change(last=True, fragile=True)
        if found := re.match(r"(?:as an|a creature can use its) action.* dc ([1-9]\d?) strength check", sentence):
            return self._change(escape=int(found[1]))
        if (found := clause.take(r"^if [\w ]+ fails [\w ]*by (\d\d?) or more, ")) and self.power.inflicts:
            clause.take(r"for the same duration")
            first, outcome = self.power.inflicts[0], read_outcome(clause.text)
            worse = [i.but(tied=first.name, margin=int(found[1])) for i in outcome.inflicts if i.name != first.name]
            self.power = self.power.but(inflicts=(*self.power.inflicts, *worse)[:MOST_PARTS])
            return outcome.understood
        if re.fullmatch(r"the target's hit point maximum is reduced by an amount equal to the damage taken", sentence):
            self.power = self.power.but(also="drain")
            return bool(self.power.half)
        return False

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

    def _attach(self, state: str, outcome: Outcome) -> bool:
        inflicts = self.direct if any(i.name == state for i in self.direct) else list(self.power.inflicts)
        place = next((n for n, infliction in enumerate(inflicts) if infliction.name == state), None)
        if place is None or outcome.damage:
            return False
        main = inflicts[place]
        inflicts[place] = main.but(damage=outcome.lasting.damage, festers=outcome.lasting.festers)
        tied = [Infliction(name=i.name, tied=state, largest=main.largest) for i in outcome.inflicts if i.name != state]
        inflicts += tied[: max(0, MOST_PARTS - len(inflicts))]
        if inflicts is not self.direct:
            self.power = self.power.but(inflicts=tuple(inflicts))
        return outcome.understood
