"""A quint sheet from five short answers, which is all that a Discord form can hold."""

import re
from typing import NamedTuple

from rules.refusal import Refusal, quote


class Answers(NamedTuple):
    name: str = ""
    attributes: str = ""
    dp: str = ""
    weapon: str = ""
    armour: str = ""


_ATTRIBUTES = ("dx", "ag", "st", "reaction")
_NUMBER = r"[-+−]?[0-9]+"
_WEAPON = re.compile(
    rf"(?P<weapon>.+?)(?:[\s,]+(?:rank\s*)?(?P<rank>{_NUMBER})[\s,]+(?:db\s*)?(?P<db>{_NUMBER})"
    r"(?:[\s,]+(?P<damage_type>[a-z]+))?)?",
    re.IGNORECASE,
)


def options(answers: Answers) -> dict[str, object]:
    """The same options that /character quint takes."""
    typed: dict[str, object] = {"dp": answers.dp, "armour": answers.armour.strip() or None}
    return typed | _attributes(answers.attributes) | _weapon(answers.weapon.strip())


def _attributes(text: str) -> dict[str, object]:
    """In order, or each after its name."""
    words = re.split(r"[\s,/;:=]+", re.sub(r"(?<=[a-z])(?=[0-9])", " ", text.strip().lower()))
    labelled = dict(zip(words[::2], words[1::2], strict=False))
    if len(labelled) * 2 == len(words) and labelled.keys() <= set(_ATTRIBUTES):
        return dict(labelled)
    if len(words) in (3, 4) and all(re.fullmatch(_NUMBER, word) for word in words):
        return dict(zip(_ATTRIBUTES, words, strict=False))
    raise Refusal(f"I can't read {quote(text)} as DX, AG, ST and Reaction. Give them in that order: 15 17 14 5.")


def _weapon(text: str) -> dict[str, object]:
    if not text:
        return {}
    found = _WEAPON.fullmatch(" ".join(text.split()))
    if not found or re.search(r",|\s[-+]?[0-9]", found["weapon"]):
        raise Refusal(f"I can't read {quote(text)} as a weapon. Give its name, rank, DB and type: Sabre, 3, 2, S.")
    return dict(found.groupdict())
