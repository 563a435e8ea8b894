"""Text that is crossed out as it is understood, so that whatever was not can be owned up to."""

import re

from rules.dice.notation import parse_amount
from rules.games.fifth.model import terms
from rules.games.fifth.model.powers import MOST_PARTS, Damage

_TYPES = "|".join(terms.DAMAGE_TYPES)
DICE = r"\d{1,3} ?d ?\d{1,3}(?: ?[-+] ?\d{1,3}(?: ?d ?\d{1,3})?){0,3}"
AMOUNT = rf"(?:\d{{1,4}} ?\((?P<dice>{DICE})\)|\(?(?P<bare>{DICE})\)?|(?P<flat>\d{{1,4}}))"
DAMAGE = rf"{AMOUNT} (?P<type>{_TYPES})(?: or (?:{_TYPES}))? damage(?: \([\w ]+'s choice\))?"
NUMBERS = {
    word: n for n, word in enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1)
} | {"a": 1, "an": 1, "once": 1, "twice": 2}

_FILLER = re.compile(
    r"\b(?:the|an?|it|its|is|also|and|or|be|becomes?|targets?|creatures?|ha(?:s|ve)|conditions?|takes?|taking|plus"
    r"|that|in addition|magically|knocked|falls?|then|must|each|of|those|hit|while|in this way)\b|[\W_]"
)


def normalise(text: str) -> str:
    """Lower case, on one line, with one spelling of each sign and unit."""
    text = re.sub(r"[*_]", "", text).replace("−", "-").replace("–", "-").replace("—", "--").replace("’", "'")
    text = re.sub(r"(?<![a-z])(?:ft\.(?= [A-Z])|ft\.$)", "ft .", " ".join(text.split()))
    text = re.sub(r"(?<=\d)[ -]?(?:ft\b\.?|feet\b|foot\b)", " ft", text.lower())
    return text.replace(" .", ".")


def sentences(text: str) -> list[str]:
    return [sentence for piece in re.split(r"\.(?: |$)", text) if (sentence := piece.strip())]


def amount_in(found: re.Match[str]) -> str:
    amount = (found["dice"] or found["bare"] or found["flat"]).replace(" ", "")
    parse_amount(amount)
    return amount


def damage_in(found: re.Match[str]) -> Damage:
    return Damage(amount_in(found), terms.damage_type(found["type"]))


class Scanner:
    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.search(pattern, self.text)
        if found:
            self.text = f"{self.text[: found.start()]} {self.text[found.end() :].lstrip()}".strip(" ,")
        return found

    def take_damage(self) -> tuple[Damage, ...]:
        """The first damage, and any that is simply added to it."""
        parts: list[Damage] = []
        start = re.search(DAMAGE, self.text)
        if start is None:
            return ()
        found, end = start, start.end()
        more = re.compile(rf",? (?:plus|and) {DAMAGE}(?! (?:if|when|while|at the|for every)\b)")
        while found and len(parts) < MOST_PARTS:
            parts.append(damage_in(found))
            end = found.end()
            found = more.match(self.text, end)  # type: ignore[assignment]
        self.text = (self.text[: start.start()].rstrip() + self.text[end:]).strip(" ,")
        return tuple(parts)

    @property
    def spent(self) -> bool:
        return not _FILLER.sub("", self.text)
