"""A stat block's traits and actions, each automated as far as it can be read, and otherwise kept as text."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from rules import limits
from rules.games.fifth.model.monster import FEATURE_TEXT, MOST_FEATURES, Feature, Monster, Section, Trait
from rules.games.fifth.model.powers import Arm, Infliction, Power, Time
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.model.spell import FifthSpell
from rules.games.fifth.stat_blocks.sentences import aims
from rules.games.fifth.stat_blocks.sentences.actions import read_attack, read_power
from rules.games.fifth.stat_blocks.sentences.multiattack import named_in, read_multiattack
from rules.games.fifth.stat_blocks.sentences.scanner import CREATURE, normalise
from rules.games.fifth.stat_blocks.sentences.spell_lists import read_spell_list
from rules.games.fifth.stat_blocks.sentences.traits import TraitReader, charge_within
from rules.parsing.names import clean_text, key
from rules.refusal import Refusal, listing, quote

State = Literal["wholly", "partly", "no"]

_TIMES: dict[Section, Time] = {
    "action": "action",
    "bonus action": "bonus",
    "reaction": "reaction",
    "legendary action": "legendary",
}
_QUICK = re.compile(
    rf"(?:on each of its turns, |as a bonus action, )?{CREATURE} (?:can (?:use a bonus action to )?take|takes) the "
    r"((?:(?:dash|disengage|hide)(?:,? or |, )?)+) action(?: as a bonus action)?(?: on each of its turns)?\.?"
)
_PARRY = re.compile(
    rf"{CREATURE} adds (\d) to its ac against one melee attack that would hit it"
    r"(?:\. to do so, [\w ]+ must see the attacker and be wielding a melee weapon)?\.?"
    rf"|trigger: {CREATURE} is hit by a melee attack roll while holding a weapon\. "
    rf"response: {CREATURE} adds (\d) to its ac against that attack, possibly causing it to miss\.?"
)
_OPTION = re.compile(r"(?:^|(?<=[.:]\s))\W{0,4}((?:[A-Z][a-z]+ ){1,2}Breath)\W{0,4}\.\W{0,4}\s")


class Heading(NamedTuple):
    name: str
    recharge: int | None
    uses: int | None
    short_rest: bool
    cost: int
    unread: str = ""  # what else its brackets say
    after: str | None = None  # the action that it follows, of several in turn


def read_heading(heading: str) -> Heading:
    usage = normalise(heading)
    recharge, cost = re.search(r"recharges?:? ([1-6])", usage), re.search(r"costs ([1-9])", usage)
    daily = re.search(r"([1-9]\d?) ?/ ?(?:day|[a-z ]*rest)", usage)
    rest = re.search(r"recharges?(?: after|:) .*rest", usage)
    name = clean_text(heading, FEATURE_TEXT, "A trait's name") if heading.strip() else ""
    name = name.split("(")[0].strip(" .*_") or "Unnamed"
    uses = int(daily[1]) if daily else 1 if rest else None
    return Heading(
        name[: limits.NAME].strip(),
        int(recharge[1]) if recharge else None,
        uses,
        bool(re.search(r"short.*rest|\d ?/ ?rest", usage)),
        int(cost[1]) if cost else 1,
        aims.unread_usage(usage),
    )


class Features:
    def __init__(self, sheet: FifthSheet, doubts: list[str], legendary_actions: int | None) -> None:
        self.sheet, self.doubts = sheet, doubts
        self.legendary_actions = min(legendary_actions or 3, limits.ATTACKS)
        self.magical_weapons = False
        self.left_over: list[str] = []  # the actions so far that are not wholly automated

    def read(self, passages: Sequence[tuple[Section, str, str]]) -> FifthSheet:
        features: dict[int, list[Feature]] = {}
        ordered = sorted(enumerate(passages), key=lambda numbered: _names_actions(*numbered[1]))
        for place, (section, title, whole) in ordered:
            heading = read_heading(title)
            for own, text in _options(heading, self._bounded(heading.name, whole)):
                name = own.name
                try:
                    state = self._automate(section, own, text, heading.name)
                except Refusal:
                    state = "no"  # its dice are past the limits
                if state != "no" and section != "trait" and heading.unread:
                    self.doubts.append(_left_to_the_gm(name, heading.unread))
                if section != "trait" and state != "wholly" and self.sheet.weapon_index(name) is None:
                    self.left_over.append(name)
                if section == "trait" or state != "wholly":
                    features.setdefault(place, []).append(Feature(name, section, state, text))
        if self.magical_weapons:
            self.sheet = self.sheet.but(weapons=tuple(arm.but(magical=True) for arm in self.sheet.weapons))
        self._note(features=tuple(feature for place in sorted(features) for feature in features[place])[:MOST_FEATURES])
        return self.sheet

    def _bounded(self, name: str, text: str) -> str:
        text = " ".join(text.split())
        if len(text) > FEATURE_TEXT:
            self.doubts.append(f"Only the first {FEATURE_TEXT:,} characters of {name} are kept.")
        try:
            return clean_text(text[:FEATURE_TEXT], FEATURE_TEXT)
        except Refusal:
            return ""

    @property
    def _monster(self) -> Monster:
        assert self.sheet.monster is not None
        return self.sheet.monster

    def _note(self, **changes: object) -> None:
        self.sheet = self.sheet.but(monster=self._monster.but(**changes))

    def _automate(self, section: Section, heading: Heading, text: str, group: str) -> State:
        if "spellcasting" in key(heading.name):
            return self._spellcasting(heading, text)
        if (quick := _QUICK.fullmatch(normalise(text))) and (section == "bonus action" or "bonus action" in quick[0]):
            self._note(nimble=tuple(way for way in ("dash", "disengage", "hide") if way in quick[1]))
            return "wholly"
        if section == "trait":
            return self._trait(heading, text)
        if section == "reaction" and heading.name == "Parry" and (parry := _PARRY.fullmatch(normalise(text))):
            power = Power(time="reaction", feet=0, helpful=True)
            learnt = self._learn(FifthSpell(name=heading.name, defense=int(parry[1] or parry[2]), own=power))
            return "wholly" if learnt else "no"
        if key(heading.name) == "multiattack":
            return "no" if aims.limits_its_use(heading.unread) else self._multiattack(text)
        plain, charges = charge_within(heading.name, text)
        if section in ("action", "bonus action") and (arm := read_attack(heading.name, plain)):
            return self._attack(section, heading, arm, charges)
        return self._power(section, heading, text, group)

    def _attack(self, section: Section, heading: Heading, arm: Arm, charges: Sequence[Trait]) -> State:
        if len(self.sheet.weapons) >= limits.WEAPONS or self.sheet.weapon_index(arm.name) is not None:
            return "no"
        limited = bool(heading.uses) or aims.limits_its_use(heading.unread)  # a weapon's uses are not counted
        arm = arm.but(recharge=heading.recharge, bonus=section == "bonus action")
        arm = arm.but(partly=True, restricted=True) if limited else arm
        self.sheet = self.sheet.putting_weapon(None, arm)
        self._keep(charges)
        return "partly" if arm.partly else "wholly"

    def _power(self, section: Section, heading: Heading, text: str, group: str) -> State:
        power, name = read_power(heading.name, text), heading.name
        if section == "legendary action":
            self._note(legendary_actions=self.legendary_actions)
            power = (power or self._borrowed(normalise(text))).but(cost=heading.cost)
            if self.sheet.spell(name):
                name = f"{name[: limits.NAME - 12]} (legendary)"
        elif power is None and (heading.recharge or heading.uses):
            power = Power(automated="no", feet=0, targets=0)
        if power is None:
            return "no"
        power = power.but(
            time=_TIMES[section],
            recharge=heading.recharge,
            shares=group if group != heading.name and not heading.after else None,
            short_rest=heading.short_rest,
            after=heading.after,
        )
        if power.automated != "no" and aims.limits_its_use(heading.unread):
            power = power.but(restricted=True, automated="partly")
        return power.automated if self._learn(FifthSpell(name=name, uses=heading.uses, own=power)) else "no"

    def _borrowed(self, text: str) -> Power:
        """A legendary action that is one of the ordinary ones."""
        unconditional = not re.search(r"\b(?:if|unless|when|two|three|twice|each)\b", text.split(". ")[0])
        if unconditional and re.search(r"\b(?:makes|uses)\b", text):
            if arms := named_in(text, [arm.name for arm in self.sheet.weapons]):
                return Power(strikes=arms[0], automated="wholly" if _says_no_more(text, arms[0]) else "partly")
            own = {spell.name: spell.own for spell in self.sheet.spells if spell.own and not spell.own.recharge}
            if names := named_in(text, list(own)):
                return own[names[0]] if _says_no_more(text, names[0]) else own[names[0]].but(automated="partly")
        return Power(automated="no", feet=0, targets=0)

    def _learn(self, spell: FifthSpell) -> bool:
        if len(self.sheet.spells) >= limits.SPELLS or self.sheet.spell(spell.name):
            return False
        self.sheet = self.sheet.putting_spell(spell)
        return True

    def _multiattack(self, text: str) -> State:
        powers = [spell.name for spell in self.sheet.spells if spell.own and spell.own.time == "action"]
        found = read_multiattack(text, [arm for arm in self.sheet.weapons if not arm.bonus], powers)
        if not found.routines:
            return "no"
        self._note(routines=found.routines, preludes=found.preludes, rolled_attacks=found.rolled)
        self._note(sequels=found.sequels, one_prelude=found.one_prelude)
        self.sheet = self.sheet.but(attacks=max(map(len, found.routines)))
        named = named_in(normalise(text), [*(arm.name for arm in self.sheet.weapons), *powers, *self.left_over])
        left = any(name in self.left_over for name in named)
        return "wholly" if found.understood and not left else "partly"

    def _trait(self, heading: Heading, text: str) -> State:
        found = TraitReader(heading.name, heading.uses, [arm.name for arm in self.sheet.weapons])
        found.read(text)
        mark = "" if found.once_a_turn and heading.unread == "1/turn" else heading.unread
        if aims.limits_its_use(mark) or heading.recharge or (heading.uses and not found.counts_uses):
            return "no"  # it would work by itself, and so past its limit
        if mark and found.played:
            self.doubts.append(_left_to_the_gm(heading.name, mark))
        self._note(**found.figures)
        self._keep(found.traits)
        self.magical_weapons |= found.magical_weapons
        if any(trait.does == "reckless" for trait in found.traits):
            begun = Power(time="free", feet=0, helpful=True, inflicts=(Infliction(name=heading.name, until="caster"),))
            self._learn(FifthSpell(name=heading.name, own=begun))
        return "no" if not found.played else "wholly" if found.understood else "partly"

    def _keep(self, traits: Sequence[Trait]) -> None:
        self._note(traits=(*self._monster.traits, *traits)[: 2 * MOST_FEATURES])

    def _spellcasting(self, heading: Heading, text: str) -> State:
        found, sheet = read_spell_list(text, heading.uses), self.sheet
        slots = tuple(found.slots.get(level, 0) for level in range(1, max(found.slots, default=0) + 1))
        self.sheet = sheet.but(
            casting=found.ability or sheet.casting, level=found.level or sheet.level, slots=slots or sheet.slots
        )
        self._note(spell_dc=found.dc or self._monster.spell_dc, spell_attack=found.attack or self._monster.spell_attack)
        learnt = [self._learn(spell.saved) for spell in found.spells]
        if found.unknown:
            names = listing((name[: limits.NAME] for name in found.unknown), most=8)
            self.doubts.append(f"These spells are not listed, so add them with /character spell: {names}.")
        # A spell that is not automated is the GM's already, whatever its brackets say.
        marked = [spell for spell in found.spells if spell.unread and spell.saved.power.automated != "no"]
        self.doubts += [_left_to_the_gm(spell.name, spell.unread) for spell in marked]
        return "no" if not any(learnt) else "wholly" if all(learnt) and not (found.unknown or marked) else "partly"


def _left_to_the_gm(name: str, mark: str) -> str:
    return f"{name} is marked {quote(mark, 60)}, which is the GM's to keep to."


def _says_no_more(text: str, name: str) -> bool:
    """Than that the monster makes that attack, or uses that action."""
    said = re.fullmatch(r"the [\w ]+? (?:makes (?:one|an?)|uses) ([\w' -]+)\.?", text)
    plain = {"melee", "ranged", "weapon", "attack", "with", "its", "his", "her", *normalise(name).split()}
    stems = {word.removesuffix("s") for word in plain}
    return said is not None and all(word.removesuffix("s") in stems for word in said[1].split())


def _names_actions(section: Section, heading: str, text: str) -> bool:
    """Multiattack, legendary actions and a charge do, and so are read last."""
    charge = section == "trait" and "straight toward" in text
    return charge or section == "legendary action" or "multiattack" in key(heading)


def _options(heading: Heading, text: str) -> list[tuple[Heading, str]]:
    """'Breath Weapons' holds several, each under a name of its own."""
    pieces = _OPTION.split(text) if "one of the following" in text else []
    named = [(heading._replace(name=name), words) for name, words in zip(pieces[1::2], pieces[2::2], strict=True)]
    return named or _in_turn(heading, text) or [(heading, text)]


def _in_turn(heading: Heading, text: str) -> list[tuple[Heading, str]]:
    """A sphinx's first, second and third Roar are an action each, if it has a use for each and all can be read."""
    opening, *pieces = re.split(rf"[*_]*\b((?:First|Second|Third) {re.escape(heading.name)})[*_]*\.[*_]* ", text)
    names, texts = [heading.name, *pieces[2::2]], pieces[1::2]
    if len(texts) != heading.uses or not all(read_power(heading.name, words) for words in texts):
        return []
    lead = "It is magical. " if "magic" in opening else ""
    return [
        (heading._replace(name=name[: limits.NAME], uses=1, after=before and before[: limits.NAME]), lead + words)
        for name, before, words in zip(names, [None, *names], texts, strict=False)
    ]
