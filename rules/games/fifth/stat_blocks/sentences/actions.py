"""One action of a stat block, in the 2014 or the 2024 wording, as an attack or a power."""

import re

from rules.games.fifth.model import terms
from rules.games.fifth.model.powers import Area, Arm, Damage, Power
from rules.games.fifth.stat_blocks.sentences import aims
from rules.games.fifth.stat_blocks.sentences.consequences import NEW_SAVE, Consequences, save_in
from rules.games.fifth.stat_blocks.sentences.outcomes import SIZE, size_in, types_in
from rules.games.fifth.stat_blocks.sentences.scanner import (
    AMOUNT,
    DAMAGE,
    ENDS,
    NUMBERS,
    Scanner,
    amount_in,
    damage_in,
    normalise,
    sentences,
)

_ATTACK = re.compile(  # some copies lose "Hit:"
    r"(?P<kind>melee or ranged|melee|ranged) (?:(?P<by>weapon|spell) )?attack(?: roll)? ?: ?(?P<bonus>[-+]? ?\d{1,2})\b"
    r"(?P<aim>.{0,200}?)(?:\bhit ?: ?|(?<=ft\. )(?=\d|the target )|(?<=ft )(?=\d+ (?:\(|\w+ damage)))"
)
_AREAS = (
    ("cone", r"(\d{1,4}) ft cone"),
    ("line", r"(\d{1,4}) ft(?:[ -]long)?(?:, \d+ ft[ -]wide)? line|line [\w ]{0,30}?(\d{1,4}) ft long"),
    ("cube", r"(\d{1,4}) ft cube"),
    (
        "sphere",
        r"within (\d{1,4}) ft of (?:that point|a point|the flash)"
        r"|(\d{1,4}) ft[ -]radius(?:, [\w -]+)? (?:sphere|cylinder)",
    ),
    ("around", r"(\d{1,4}) ft(?:[ -]radius| emanation)|(?:each|every) [^.]*?within (\d{1,4}) ft"),
)
_NEEDS = (
    r"one (prone|frightened|restrained|grappled)|(?:creatures?|target|humanoid) (?:that is )?(grappled|charmed) by"
    r"|that has the (\w+)[\w, ]* condition"
)
# The save is one step of something longer, or one choice of several.
_NOT_AT_ONCE = (
    rf"{DAMAGE}|makes (?:one|an?) \w+ attack|\bengulfs\b|\b(?:starts|ends) its turn\b|\bdc \d.*\. "
    r"|\benters\b|\brandom|of the following|\brolls? (?:a |1)d\d"
)


def _needs(text: str) -> str | None:
    found = None if "not grappled" in text else re.search(_NEEDS, text)
    name = next(filter(None, found.groups())).title() if found else None
    return name if name in terms.CONDITIONS else None


def read_attack(name: str, text: str) -> Arm | None:
    text = normalise(text)
    head = _ATTACK.match(text)
    if head is None:
        return None
    first, *rest = sentences(text[head.end() :]) or [""]
    hit = Scanner(first)
    after = Consequences(name)
    arm = _take_hit(hit, Arm(name=name, attack=int(head["bonus"].replace(" ", ""))), after)
    if arm.damage and not hit.take(r"$|,? and (?!\d)|; |, (?=the target|it )"):
        # Other damage, on some condition. Only a clause that starts afresh is clear of it.
        after.understood = False
        hit.take(r"(?:(?!, and the target ).)*(?:, and )?")
    for sentence in filter(None, [hit.text, *rest]):
        after.read(sentence)
    if not (arm.damage or after.direct or after.power.save):
        after.understood = False
    largest = size_in(head["aim"])
    inflicts = after.fitting([infliction.but(largest=infliction.largest or largest) for infliction in after.direct])
    arm = _with_distances(arm, head["kind"], head["aim"])
    restricted = aims.limits_its_targets(head["aim"])
    odd_aim = restricted or re.search(r"\(|advantage|\b(?:targets|creatures)\b", head["aim"])
    return arm.but(
        restricted=restricted,
        spell=head["by"] == "spell",
        magical=head["by"] == "spell",
        needs=_needs(head["aim"]),
        inflicts=inflicts,
        follows=after.power if after.power.save else None,
        partly=arm.partly or not after.whole or bool(odd_aim) or ("ranged" in head["kind"] and not arm.near),
    )


def _with_distances(arm: Arm, kind: str, text: str) -> Arm:
    reach = re.search(r"reach (\d{1,4})", text)
    ranges = re.search(r"ranged? (\d{1,4})(?: ft)?(?: ?/ ?(\d{1,4}))?", text)
    if ranges and "ranged" in kind:
        arm = arm.but(near=int(ranges[1]), far=max(int(ranges[1]), int(ranges[2] or 0)))
    if ranges and "melee" not in kind:
        return arm.but(reach=None)
    return arm.but(reach=max(terms.MELEE_FEET, int(reach[1]) if reach else 0))


def _take_hit(hit: Scanner, arm: Arm, after: Consequences) -> Arm:
    """The damage that opens a hit. Of one hand or two, it is the first that is written."""
    hit.take(r"(?:the target takes )(?=\d)")
    if found := hit.take(DAMAGE):
        damage = (damage_in(found), *hit.take_added_damage())
    elif found := hit.take(rf"{AMOUNT}(?: \w+ damage|{ENDS})"):  # of no type that this game has
        damage, arm = (Damage(amount_in(found)), *hit.take_added_damage()), arm.but(partly=True)
    else:
        return arm
    other: dict[str, tuple[Damage, ...]] = {}
    if found := hit.take(rf" in melee,? or {DAMAGE} at range"):
        other["at_range"] = (damage_in(found),)
    elif found := hit.take(
        rf",? or {DAMAGE} if the (?!target)[\w ]+ (?:has half of its hit points or fewer|is bloodied){ENDS}"
    ):
        other["when_bloodied"] = (damage_in(found),)
    hit.take(rf"(?:,|,? or) {DAMAGE} (?:if|when) (?:used|wielded) (?:with|in) two hands(?: to make a melee attack)?")
    if hit.take(r"--or [^-]*--(?=plus )"):
        arm, hit.text = arm.but(partly=True), f" {hit.text}"
    added = hit.take_added_damage()
    return arm.but(**{field: after.fitting((*parts, *added)) for field, parts in (other | {"damage": damage}).items()})


def read_power(name: str, text: str) -> Power | None:
    """A save action, or one that heals."""
    text = normalise(text)
    said = sentences(text)
    first, save = next(((n, save) for n, save in enumerate(map(save_in, said)) if save), (0, None))
    if save is None:
        return _healing(text)
    aim = ". ".join([*said[:first], said[first] if save.re is NEW_SAVE else said[first][: save.start()]])
    if re.search(_NOT_AT_ONCE, aim):
        return None
    after = Consequences(name, aimed=True)
    for sentence in said[first:]:
        after.read(sentence)
    power = after.power
    if not power.save:
        return None
    whole = after.whole and bool(power.damage or power.inflicts or power.also)
    whole = whole and not re.search(
        r"\b(?:provided|while|unless|the (?:first|next) time|if (?!the target can see))", aim
    )
    restricted = aims.limits_its_targets(aim)
    power = _aimed(power, aim).but(magical="magic" in text, restricted=restricted)
    if power.targets == 1 and re.search(r"up to \w+ (?:creatures|targets|enemies)", aim):
        whole = False  # how many was not read
    return power.but(automated="wholly" if whole and not restricted else "partly")


def _aimed(power: Power, aim: str) -> Power:
    within = re.search(r"within (\d{1,4}) ft(?! of a point)", aim)
    feet = int(within[1]) if within else terms.MELEE_FEET
    spared = types_in(aims.spared_in(aim))
    only = types_in(" ".join(re.findall(r"(?:one|every|each) (?!non-)\w+(?: (?:or|and) \w+)?", aim)))
    if "living creature" in aim:
        spared = ("construct", "undead")
    power = power.but(spares=spared or power.spares, only=only or power.only, needs=_needs(aim))
    power = power.but(threshold=aims.threshold_in(aim) or power.threshold)
    if sized := re.search(rf"(?:one|each) {SIZE}", aim):
        power = power.but(largest=size_in(sized[0]))
    if several := re.search(rf"(?:up to|creates|targets(?! (?:one|an?) )) ({'|'.join(NUMBERS)}) ", aim):
        return power.but(feet=feet, targets=NUMBERS[several[1]])
    for shape, pattern in _AREAS:
        if found := re.search(pattern, aim):
            area = Area(shape, int(next(filter(None, found.groups()))))  # type: ignore[arg-type]
            return power.but(area=area, targets=0, feet=feet if shape in ("sphere", "cube") and within else 0)
    everyone = re.search(r"\beach (?:of those )?creature", aim)
    if "one or more creatures" in aim or (everyone and not within):
        return power.but(area=Area("around", feet), targets=0, feet=0)
    return power.but(feet=feet, targets=0 if everyone else 1)


def _healing(text: str) -> Power | None:
    found = re.search(rf"(?:^|\. )the (?P<who>[\w ]+?) (?:magically )?regains {AMOUNT} hit points", text)
    if found is None:
        return None
    within = re.search(r"within (\d{1,4}) ft", text)
    feet = int(within[1]) if within else terms.MELEE_FEET if found["who"] == "target" else 0
    if re.search(r"\b(?:if|when|whenever|unless|each|every|equal to)\b", sentences(text[found.start() :])[0]):
        return None
    whole = not text[found.end() :].strip(". ") and not re.search(r"\b(?:if|when|while|unless)\b", text)
    whole = whole and (found["who"] == "target" or not found.start())  # it may have to eat something first
    return Power(amount=amount_in(found), feet=feet, helpful=True, automated="wholly" if whole else "partly")
