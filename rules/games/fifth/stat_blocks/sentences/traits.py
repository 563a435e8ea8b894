"""A trait's sentences. Its name decides nothing: a sentence is played only if a pattern here matches all of it."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from rules.games.fifth.model import terms
from rules.games.fifth.model.monster import Circumstance, Regeneration, Trait
from rules.games.fifth.model.powers import MOST_PARTS, Area, Power
from rules.games.fifth.model.terms import ANY_DAMAGE_TYPE
from rules.games.fifth.stat_blocks.sentences.consequences import ABILITY, NEW_SAVE, OLD_SAVE, Consequences
from rules.games.fifth.stat_blocks.sentences.multiattack import named_in
from rules.games.fifth.stat_blocks.sentences.outcomes import CONDITION, SIZE, Outcome, size_in, types_in
from rules.games.fifth.stat_blocks.sentences.scanner import DAMAGE, damage_in, normalise, sentences

_WORD = r"(?!(?:while|if|when|and|or|its|an?|any|each|every|all|within|in)\b)[\w-]+(?:'(?!s\b)[\w-]+)?"
_IT = rf"(?:(?:the )?{_WORD}(?: {_WORD}){{0,3}}?)"  # the monster itself, and not its rider or an ally
_ALERT = r"(?:isn't|is not) incapacitated|doesn't have the incapacitated condition"
_UNLESS_OUT = rf"(?:,? unless {_IT} (?:is incapacitated|has the incapacitated condition))?"
_ROLLS = r"(?:(?:melee attack rolls|attack rolls|ability checks|saving throws|d20 tests)(?:,? and |, )?)+"
_SIGHT = r"(?:(?:, as well as on| and) wisdom \(perception\) checks that rely on sight)?"
_NEAR = (
    rf"(?:within (?P<within>\d{{1,3}}) ft(?: of {_IT})?"
    rf"|in an? (?P<emanation>\d{{1,3}}) ft emanation originating from {_IT})"
)
_RUN_UP = r"(?P<feet>\d{1,3})\+? (?:ft|feet) straight toward"
_INLINE_CHARGE = re.compile(
    rf" ?if the target is an? {SIZE} creature and {_IT} moved {_RUN_UP} it immediately before the hit, "
    r"(?P<rest>[^.]*)\.?"
)
_CIRCUMSTANCES: dict[str, Circumstance] = {
    r"while in sunlight": "in sunlight",
    r"while in bright light": "in bright light",
    r"while (?:it is )?bloodied": "bloodied",
    r"against any creature that doesn't have all (?:of )?its hit points": "target wounded",
    r"against any creature it has surprised": "target surprised",
    r"against any creature that hasn't taken a turn": "target yet to act",
    r"against any creature grappled by it": "target in its grip",
}
_GIVEN = "|".join(_CIRCUMSTANCES)
# These change no figure: the map is flat, and has no objects or narrow gaps on it.
_IDLE = re.compile(
    r"the swarm can occupy another creature's space and vice versa, and the swarm can move through any [\w ]+"
    r"|flammable objects that aren't being worn or carried in that area are ignited"
    r"|the explosion ignites flammable objects [\w' ]+, and it destroys [\w' ]+ weapons"
    r"|on a success(?:ful save)?, [\w ]+ drops to 1 hit point instead"
    r"|it can't use this trait if it has the incapacitated condition"
)

_Reader = Callable[["TraitReader", re.Match[str]], object]
_READERS: list[tuple[re.Pattern[str], _Reader]] = []


def _reads(pattern: str) -> Callable[[_Reader], _Reader]:
    def register(reader: _Reader) -> _Reader:
        _READERS.append((re.compile(pattern), reader))
        return reader

    return register


class TraitReader:
    def __init__(self, name: str, uses: int | None, weapons: Sequence[str]) -> None:
        self.name, self.uses, self.weapons = name, uses, weapons
        self.traits: list[Trait] = []
        self.figures: dict[str, Any] = {}  # for those of the monster's own fields that it sets
        self.magical_weapons = False
        self.played = False
        self.counts_uses = self.once_a_turn = False
        self.understood = True
        self.left: list[str] = []  # the sentences still to read

    def read(self, text: str) -> None:
        text = normalise(text).replace("hit. point", "hit point")
        self.left = sentences(text)
        while self.left:
            sentence = self.left.pop(0)
            known = next(((found, read) for form, read in _READERS if (found := form.fullmatch(sentence))), None)
            if known and known[1](self, known[0]) is not False:
                self.played = True
            elif not _IDLE.fullmatch(sentence):
                self._pass_over(sentence)

    def _pass_over(self, sentence: str) -> None:
        """With whatever it may put a limit on."""
        self.understood = False
        if "following" in sentence:
            self.left = []
        elif re.search(r"\bthis (?:trait|ability|feature|benefit|advantage|only|applies|works|doesn't)\b", sentence):
            self.traits, self.figures, self.left, self.played, self.magical_weapons = [], {}, [], False, False

    def add(self, does: Any, **figures: Any) -> None:
        self.traits.append(Trait(name=self.name, does=does, **figures))

    def next_is(self, pattern: str) -> re.Match[str] | None:
        """Takes the next sentence, if it is this."""
        found = re.fullmatch(pattern, self.left[0]) if self.left else None
        if found:
            del self.left[0]
        return found

    def save(self, opening: str) -> Power | None:
        """With all the sentences that are left."""
        after = Consequences(self.name)
        for sentence in (opening, *self.left):
            if not _IDLE.fullmatch(sentence):
                after.read(sentence)
        self.left = []
        self.understood &= after.whole
        inflicts = after.power.inflicts
        does_something = after.power.damage or any(infliction.name != self.name for infliction in inflicts)
        return after.power if does_something else None


def _around(found: re.Match[str]) -> Area:
    return Area("around" if re.search("choice|enemy|hostile", found[0]) else "sphere", _feet(found))


def _while_able(sentence: str) -> Circumstance:
    return "able to act" if "incapacitated" in sentence else "always"


def _feet(found: re.Match[str]) -> int:
    return int(found["within"] or found["emanation"])


@_reads(rf"{_IT} has advantage on saving throws against (?:spells(?: and (?:other )?magic(?:al)? effects)?|magic)")
def _magic_resistance(trait: TraitReader, found: re.Match[str]) -> None:
    trait.figures["magic_resistance"] = True


@_reads(
    rf"{_IT} has advantage on (?:an attack roll|attack rolls) against a creature if at least one of [\w' -]+ allies "
    rf"is within 5 ft of the (?:creature|target) and the ally (?:{_ALERT})"
)
def _pack_tactics(trait: TraitReader, found: re.Match[str]) -> None:
    trait.figures["pack_tactics"] = True


@_reads(rf"if {_IT} fails a sav(?:ing throw|e), \w+ can choose to succeed(?: instead)?")
def _legendary_resistance(trait: TraitReader, found: re.Match[str]) -> bool:
    if trait.uses:
        trait.figures["legendary_resistances"] = min(trait.uses, 10)
        trait.counts_uses = True
    return bool(trait.uses)


@_reads(
    rf"if damage reduces {_IT} to 0 hit points, it (?:must make|makes) a constitution saving throw "
    r"(?:with a dc of 5 ?\+ ?the damage taken,|\(dc 5 plus the damage taken\)) "
    r"unless the damage is radiant or from a critical hit"
)
def _undead_fortitude(trait: TraitReader, found: re.Match[str]) -> None:
    trait.figures["undead_fortitude"] = True


@_reads(
    rf"{_IT} regains (?P<amount>[1-9]\d{{0,2}}) hit points at the start of (?:each of )?(?:its|his|her) turns?"
    r"(?: if \w+ has at least 1 hit point(?P<place> and isn't in sunlight or running water)?)?"
)
def _regeneration(trait: TraitReader, found: re.Match[str]) -> None:
    stops = trait.next_is(rf"if {_IT} takes ([\w, ]+?), this trait doesn't function [\w' -]+ next turn")
    types = tuple(kind for kind in terms.DAMAGE_TYPES if stops and kind in stops[1])
    trait.figures["regeneration"] = Regeneration(int(found["amount"]), types)
    if trait.next_is(rf"{_IT} dies only if it starts its turn with 0 hit points and doesn't regenerate"):
        trait.add("rise")
    plain = not stops or not re.sub(rf"{ANY_DAMAGE_TYPE}|damage|\bor\b|\W", "", stops[1])
    trait.understood &= plain and not found["place"]


@_reads(r"[\w' -]+ weapon attacks are magical(?: and deal [\w ()+]+ \(included in the attacks?\))?")
def _magic_weapons(trait: TraitReader, found: re.Match[str]) -> None:
    trait.magical_weapons = True


@_reads(r".* \(included in the attacks?\)")
def _included(trait: TraitReader, found: re.Match[str]) -> None:
    """Its attacks' own figures have it."""


@_reads(
    rf"(?:(?P<before>{_GIVEN}), |during its first turn, |in the first round of combat, )?{_IT} has "
    rf"(?P<edge>advantage|disadvantage) on (?P<rolls>{_ROLLS}){_SIGHT}(?: (?P<after>{_GIVEN}))?"
)
def _edge(trait: TraitReader, found: re.Match[str]) -> bool:
    said = found["before"] or found["after"] or ""
    given = next((name for words, name in _CIRCUMSTANCES.items() if re.fullmatch(words, said)), None)
    rolls = _rolls(found["rolls"])
    of_attacks = given not in ("in sunlight", "in bright light")
    if given is None or (found["before"] and found["after"]) or (of_attacks and {"save", "check"} & set(rolls)):
        return False
    trait.add(found["edge"], rolls=rolls, given=given)
    return True


def _rolls(text: str) -> tuple[str, ...]:
    text = text.replace("d20 tests", "attack, check and saving")
    named = {"melee attack": "melee", "attack": "(?<!melee )attack", "check": "check", "save": "saving"}
    return tuple(roll for roll, words in named.items() if re.search(words, text))


_AT_STAKE = (
    rf"(?:as well as to resist )?(?:being |knocked )*{CONDITION}|{ANY_DAMAGE_TYPE}|magic|spells(?:, and illusions)?"
    r"|(?:any effect that turns|effects that turn) undead"
)


@_reads(
    rf"{_IT} has advantage on (?:wisdom \(perception\) checks and on )?(?P<abilities>(?:(?:{ABILITY}),? (?:and )?)*)"
    r"saving throws (?:made )?against (?:effects that would knock it (?=prone))?"
    rf"(?P<against>(?:(?:{_AT_STAKE})(?:,? (?:and|or) |, )?)+)(?P<sleepless>, and magic can't put {_IT} to sleep)?"
)
def _steady(trait: TraitReader, found: re.Match[str]) -> None:
    against = [name.title() for name in re.findall(CONDITION, found["against"])]
    against += re.findall(rf"\b(?:{ANY_DAMAGE_TYPE}|magic)\b", found["against"].replace("spells", "magic"))
    against += ["Turned"] if "undead" in found["against"] else []
    abilities = filter(None, map(terms.ability_named, re.findall(r"\w+", found["abilities"])))
    trait.add("steady", against=tuple(dict.fromkeys(against))[:20], abilities=tuple(dict.fromkeys(abilities)))
    if found["sleepless"]:
        trait.add("sleepless")


@_reads(
    rf"if {_IT} moves at least {_RUN_UP} a (?:target|creature) and then hits it with (?:an?|its) (?P<weapon>[\w ]+?)"
    r"(?: attack)? on the same turn, (?P<rest>.*)"
)
def _charge(trait: TraitReader, found: re.Match[str]) -> bool:
    weapons = named_in(found["weapon"], trait.weapons)
    follow_up = r"if the target is prone, [\w ]+ can make (?:one|another) ([\w ]+) against it as a bonus action"
    then = re.fullmatch(follow_up, trait.left[-1]) if trait.left else None
    strikes = named_in(then[1], trait.weapons) if then else ()
    if strikes:
        trait.left.pop()
    extra = re.fullmatch(rf"the target takes an extra {DAMAGE}", found["rest"])
    opening = found["rest"] if not extra else trait.left.pop(0) if trait.left else None
    pushed = re.search(r"pushed up to (\d\d?) ft away and ", opening or "")
    power = trait.save(opening.replace(pushed[0], "") if pushed else opening) if opening else None
    if not weapons or not (extra or power):
        return False
    damage = (damage_in(extra),) if extra else ()
    figures = {"weapon": weapons[0], "strikes": next(iter(strikes), None), "damage": damage, "power": power}
    trait.add("charge", amount=int(found["feet"]), pushes=int(pushed[1]) if pushed else 0, **figures)
    return True


def charge_within(weapon: str, text: str) -> tuple[str, list[Trait]]:
    """The 2024 wording has a charge among its attack's sentences. The attack without it, and that charge."""
    plain = normalise(text)
    found = _INLINE_CHARGE.search(plain)
    outcome = Outcome(found["rest"]) if found else None
    if not (found and outcome and outcome.understood) or max(len(outcome.damage), len(outcome.inflicts)) > MOST_PARTS:
        return text, []
    power = Power(inflicts=tuple(outcome.inflicts), largest=size_in(found[0]))
    figures = {"amount": int(found["feet"]), "weapon": weapon, "damage": tuple(outcome.damage), "power": power}
    return plain.replace(found[0], ""), [Trait(name="Charge", does="charge", **figures)]  # type: ignore[arg-type]


@_reads(
    rf"a creature that (?:touches {_IT} or )?hits {_IT} with a melee attack(?: roll)?"
    rf"(?P<close> while within 5 ft of it)? takes {DAMAGE}"
)
def _retort(trait: TraitReader, found: re.Match[str]) -> None:
    trait.add("retort", damage=(damage_in(found),), given="close" if found["close"] else "always")


@_reads(
    rf"at the (?P<edge>start|end) of each of [\w' -]+ turns, each creature (?:of [\w' -]+ choice )?{_NEAR} "
    rf"takes {DAMAGE}{_UNLESS_OUT}(?:, and flammable objects [\w' ]+ ignite)?"
)
def _aura(trait: TraitReader, found: re.Match[str]) -> None:
    power = Power(area=_around(found), damage=(damage_in(found),))
    trait.add(f"aura as its turn {found['edge']}s", power=power, given=_while_able(found[0]))


@_reads(
    rf"at the start of each of its turns, {_IT} deals {DAMAGE} to "
    r"(?P<held>any creature it is grappling or )?any creature grappling it"
)
def _barbs(trait: TraitReader, found: re.Match[str]) -> None:
    trait.add(
        "barbs", power=Power(damage=(damage_in(found),)), given="target in its grip" if found["held"] else "always"
    )


_COMES_NEAR = (
    rf"(?:any|each|a) (?P<who>(?:hostile )?creature|enemy|\w+(?: or \w+)?)(?: hostile to {_IT})? "
    rf"that starts its turn {_NEAR}"
)


@_reads(rf"{_COMES_NEAR} (?=must )(?P<save>.*?){_UNLESS_OUT}")
@_reads(rf"(?P<save>{NEW_SAVE.pattern}), {_COMES_NEAR}{_UNLESS_OUT}")
def _presence(trait: TraitReader, found: re.Match[str]) -> bool:
    only = types_in(found["who"])
    power = trait.save(found["save"]) if only or re.search("creature|enemy", found["who"]) else None
    if power:
        trait.add("presence", power=power.but(area=_around(found), only=only), given=_while_able(found[0]))
    return power is not None


@_reads(rf"{_IT} emanates an aura in an? (\d{{1,3}}) ft emanation while it (?:{_ALERT})")
def _emanation(trait: TraitReader, found: re.Match[str]) -> bool:
    """It gives the next sentence its distance."""
    near = f" within {found[1]} ft unless it is incapacitated"
    trait.left = [sentence.replace(" in the aura", near) for sentence in trait.left]
    return bool(trait.left) and bool(re.fullmatch(rf"{NEW_SAVE.pattern}, {_COMES_NEAR}{_UNLESS_OUT}", trait.left[0]))


@_reads(rf"when {_IT} dies, it explodes(?: in an? [\w ]+?)?(?:, and (?P<rest>each .*))?|{_IT} explodes when it dies")
def _death_burst(trait: TraitReader, found: re.Match[str]) -> bool:
    said = found["rest"] or (trait.left.pop(0) if trait.left else "")
    caught = re.fullmatch(rf"each creature {_NEAR} (?P<save>{OLD_SAVE.pattern}.*)", said) or re.fullmatch(
        rf"(?P<save>{NEW_SAVE.pattern}), each creature {_NEAR}", said
    )
    power = trait.save(caught["save"]) if caught else None
    if caught and power:
        trait.add("death burst", power=power.but(area=_around(caught)))
    return power is not None


@_reads(
    rf"whenever {_IT} is subjected to (?P<type>{ANY_DAMAGE_TYPE}) damage, it (?:takes no damage and (?:instead )?)?"
    r"regains a number of hit points equal to the (?P=type) damage dealt"
)
def _absorption(trait: TraitReader, found: re.Match[str]) -> None:
    trait.add("absorption", against=(found["type"],))


@_reads(
    rf"if {_IT} takes (?P<type>{ANY_DAMAGE_TYPE}) damage, (?:it has disadvantage on (?P<rolls>{_ROLLS})"
    r"|(?:it partially freezes; )?its speed (?:is reduced|decreases) by (?P<feet>\d\d?) ft)"
    r" until the end of its next turn"
)
def _flinch(trait: TraitReader, found: re.Match[str]) -> None:
    trait.add("flinch", against=(found["type"],), rolls=_rolls(found["rolls"] or ""), amount=int(found["feet"] or 0))


_BESIDE_AN_ALLY = rf"is within 5 ft of an ally of {_IT} that (?:{_ALERT})"


@_reads(
    rf"once per turn, {_IT} can deal an extra {DAMAGE} to a creature it hits with a weapon attack "
    rf"if that creature {_BESIDE_AN_ALLY}"
)
def _martial_advantage(trait: TraitReader, found: re.Match[str]) -> None:
    trait.add("extra damage", damage=(damage_in(found),), given="ally adjacent")
    trait.once_a_turn = True


@_reads(
    rf"(?:once per turn, )?{_IT} deals an extra {DAMAGE} when it hits a target with a weapon attack and has advantage "
    rf"on the attack roll, or when the target {_BESIDE_AN_ALLY} and {_IT} doesn't have disadvantage on the attack roll"
)
def _sneak_attack(trait: TraitReader, found: re.Match[str]) -> None:
    trait.add("extra damage", damage=(damage_in(found),), given="sneaking")
    trait.once_a_turn = True


@_reads(
    rf"if {_IT} surprises a creature and hits it with an attack during the first round of combat, "
    rf"the target takes an extra {DAMAGE} from the attack"
)
def _surprise_attack(trait: TraitReader, found: re.Match[str]) -> None:
    trait.add("extra damage", damage=(damage_in(found),), given="target surprised")


@_reads(rf"any hit {_IT} scores against a surprised creature is a critical hit")
def _assassinate(trait: TraitReader, found: re.Match[str]) -> None:
    trait.add("critical", given="target surprised")


@_reads(
    rf"if {_IT} takes (\d{{1,3}}) damage or less that would reduce it to 0 hit points, "
    r"it is reduced to 1 hit point instead"
)
def _relentless(trait: TraitReader, found: re.Match[str]) -> bool:
    if trait.uses == 1:
        trait.add("endure", amount=int(found[1]))
        trait.counts_uses = True
    return trait.uses == 1


_WITH_NO_FIGURES = {
    "evasion": (
        rf"if {_IT} is subjected to an effect that allows it to make a dexterity saving throw "
        r"to take only half damage, "
        rf"{_IT} instead takes no damage if it succeeds on the sav(?:ing throw|e),? and only half damage if it fails"
    ),
    "reckless": (
        rf"at the start of its turn, {_IT} can gain advantage on all melee weapon attack rolls (?:it makes )?during "
        r"that turn, but attack rolls against it have advantage until the start of its next turn"
    ),
    "elusive": (
        rf"{_IT} doesn't provoke (?:opportunity attacks|an opportunity attack) when it (?:flies|moves) "
        r"out of an enemy's reach"
    ),
    "invisible": r"the [\w-]+ (?:is invisible|has the invisible condition)",
    "unhealing": rf"{_IT} can't regain hit points or gain temporary hit points",
}


def _plainly(does: str) -> _Reader:
    return lambda trait, found: trait.add(does)


_READERS += [(re.compile(pattern), _plainly(does)) for does, pattern in _WITH_NO_FIGURES.items()]
