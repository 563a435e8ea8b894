"""Whom an action may be used on, and when. A limit that is not understood keeps it from automatic play."""

import re

from rules.games.fifth.stat_blocks.sentences.outcomes import SIZE
from rules.games.fifth.stat_blocks.sentences.scanner import CREATURE_TYPE, NUMBERS

_TYPE = rf"(?:{CREATURE_TYPE})s?"
_NOUN = rf"(?:creatures?|targets?|enemy|enemies|{_TYPE})"
_COUNT = "|".join(word for word in NUMBERS if word not in ("once", "twice"))
_WHOM = re.compile(rf"\b(?:each|every|any|all|{_COUNT}) (?:(?!ft |of the |at )[\w-]+ ){{0,4}}?{_NOUN}\b(?!')[^.]*")
_OWNER = r"(?:the (?:[\w'-]+ ){0,3}?[\w'-]+|it|its|her|him|she|he|itself)"
_NEXT = r"(?= (?:that|and|in|within|when|can|is|who|centered|at|other|except|with|which|if)\b|[,(]| \(| ?$)"
_NOT = r"(?:isn't|is not|aren't|other than|except(?: for)?)"
_SPARED = rf"non-{_TYPE}|{_NOT} (?:an? )?{_TYPE}(?:,? (?:and|or) (?:an? )?{_TYPE})*"
_STATE = r"prone|frightened|restrained|grappled"
_HELD = rf"(?:that is )?(?:charmed or )?(?:grappled|charmed) by {_OWNER}{_NEXT}"
_THRESHOLD = r"(?:that has|with) ([1-9]\d{0,2}) (?:hit points or fewer|or fewer hit points)"
# What is played, and what any target in a fight is taken to be: in sight, in earshot, and in the way.
_UNDERSTOOD = re.compile(
    "|".join(
        [
            _SPARED,
            _THRESHOLD,
            rf"(?:willing creature, or a creature )?(?:not )?{_HELD}(?:, incapacitated, or restrained)?",
            r"charmed by it or a willing|non-[\w-]+|isn't a demon|\(\w+ succeed automatically\)",  # of its own kind
            rf"(?<=one )(?:{_STATE})|(?:willing or that|that) has the [\w, ]+ condition|{SIZE}|living",
            rf"(?:can|able to) (?:see|hear)(?: or (?:see|hear))?(?: {_OWNER}(?: \w+)?{_NEXT})?",
            rf"(?:{_OWNER} )can (?:see|hear|sense)|aware of it",
            r"(?:of|in) (?:its|her|his|the [\w' -]{1,30}?'s?) (?:choice|(?:destination )?space)",
            rf"(?:within \d+ ft|\d+ ft emanation originating)(?: (?:of|from) (?:(?:a|that) point|{_OWNER}{_NEXT}))?",
            r"\d+ ft(?:[ -](?:long|wide|high|radius))?|(?:centered on|originating from) (?:a|that) point",
            r"and each object that isn't being worn or carried|isn't currently affected by this breath",
            r"\([^)]* at a time\)|when the song starts|at its destination space|thrown|the destination space",
            rf"\b(?:{_NOUN}|{_COUNT}|each|every|any|all|other|hostile|or|and|more|of|those|in|that|the|this|is|who|then"
            r"|it|area|line|cone|cube|sphere|cylinder|radius|cloud|path|up to|caught|blast|single|within)\b|[\W_]",
        ]
    )
)
_USAGE = re.compile(
    r"recharges?:? [1-6](?: ?- ?6)?|recharges?(?: after|:) [\w /]*rest|costs [1-9] actions?"
    r"|[1-9]\d? ?/ ?(?:day|(?:short|long|short or long) rest|rest)(?: each)?(?:,? or \d+/day in lair)?"
)


def limits_its_targets(aim: str) -> bool:
    """In some way that is not played."""
    return any(_UNDERSTOOD.sub("", whom) for whom in _WHOM.findall(aim))


def spared_in(aim: str) -> str:
    return " ".join(re.findall(_SPARED, aim))


def threshold_in(aim: str) -> int | None:
    found = re.search(_THRESHOLD, aim)
    return int(found[1]) if found else None


def unread_usage(heading: str) -> str:
    """What its brackets say, beyond a recharge, a number of uses and a cost."""
    return _USAGE.sub("", ", ".join(re.findall(r"\(([^)]*)\)", heading))).strip(" ,;")


def limits_its_use(usage: str) -> bool:
    """A shapechanger is taken to be in whichever form it needs."""
    return "form" not in usage and bool(re.search(r"\b(?:only|when|while|if|recharges?)\b|\d ?/", usage))
