"""A stat block's wording: its sentences, its dice, and text that is read from the left."""

import re

from rules.dice.notation import parse_amount
from rules.games.fifth.model import terms
from rules.games.fifth.model.powers import Damage
from rules.games.fifth.model.terms import ANY_DAMAGE_TYPE

CREATURE_TYPE = "|".join(terms.CREATURE_TYPES)
DICE = r"\d{1,3} ?d ?\d{1,3}(?: ?[-+] ?\d{1,3}(?: ?d ?\d{1,3})?){0,3}"
AMOUNT = rf"(?:\d{{1,4}} ?\((?P<dice>{DICE})\)|\(?(?P<bare>{DICE})\)?|(?P<flat>\d{{1,4}}))"
DAMAGE = (
    rf"{AMOUNT} (?:points of )?(?:magical )?(?:(?P<type>{ANY_DAMAGE_TYPE})(?: or (?:{ANY_DAMAGE_TYPE}))? )?damage"
    r"(?: \([\w ]+'s choice\))?"
)
# Where a clause may end. One that goes on with a condition or an alternative has not ended.
ENDS = (
    r"(?=$|;|,? and |,? plus | \+ |"
    r", (?!(?:and )?(?:if|unless|provided|but|or|instead|except|while|only|when(?! it repeats))\b))"
)
NUMBERS = {
    word: n for n, word in enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1)
} | {"a": 1, "an": 1, "once": 1, "twice": 2}

CREATURE = r"(?:the [\w' -]{1,40}?|it|he|she|[\w'-]{1,20})"  # how a block names its own monster

_ROLLED = rf"(?:\d{{1,4}} ?\({DICE}\)|{DICE}|\d{{1,4}})"
# "Piercing and 7 poison damage" says the word once for both, and some leave it out altogether.
_UNSAID = re.compile(rf"({_ROLLED} (?:{ANY_DAMAGE_TYPE}))(?=(?:,|,? and|,? plus| \+) {_ROLLED} |\.|$|, | and | plus )")
_MORE = rf"(?:,? plus|,? and| \+|,) (?:an (?:extra|additional) )?{DAMAGE}"


def normalise(text: str) -> str:
    """Lower case, on one line, with one spelling of each sign and unit."""
    text = re.sub(r"[*_`]", "", text).replace("−", "-").replace("–", "-").replace("—", "--").replace("’", "'")
    text = re.sub(r"(?<![a-z])(?:ft\.(?= [A-Z])|ft\.$)", "ft .", " ".join(text.split()))
    text = re.sub(r"(?<=\d)[ -]?(?:ft\b\.?|feet\b|foot\b|'(?!\w))", " ft", text.lower())
    return _UNSAID.sub(r"\1 damage", text.replace(" .", "."))


def sentences(text: str) -> list[str]:
    return [sentence for piece in re.split(r"\.(?: |$)", text) if (sentence := piece.strip())]


def amount_in(found: re.Match[str]) -> str:
    amount = (found["dice"] or found["bare"] or found["flat"]).replace(" ", "")
    parse_amount(amount)
    return amount


def damage_in(found: re.Match[str]) -> Damage:
    return Damage(amount_in(found), terms.damage_type(found["type"]))


class Scanner:
    """What is left of a sentence. Nothing is taken from its middle, where the words before might change the sense."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.match(pattern, self.text)
        if found:
            self.text = self.text[found.end() :]
        return found

    def take_added_damage(self) -> tuple[Damage, ...]:
        """Whatever is simply added to the damage just taken."""
        parts: list[Damage] = []
        while found := self.take(_MORE + ENDS):
            parts.append(damage_in(found))
        return tuple(parts)
