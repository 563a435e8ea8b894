"""The YAML of Obsidian's Fantasy Statblocks: in `statblock` fences, as a note's properties, or as a file of its own."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from rules.games.fifth.model import terms
from rules.games.fifth.model.monster import Section
from rules.games.fifth.stat_blocks.formats.layouts import Found, whole_number
from rules.games.fifth.stat_blocks.formats.lines import plain_text
from rules.games.fifth.stat_blocks.formats.passages import legendary_uses
from rules.games.fifth.stat_blocks.sentences.block import Block, Passage
from rules.refusal import Refusal, listing, quote

_FENCED = re.compile(r"^[> ]{0,6}(?:```+|~~~+) ?statblock[ \t]*\n(.*?)(?:^[> ]{0,6}(?:```|~~~)|\Z)", re.M | re.S)
_PROPERTIES = re.compile(r"\A\s*(?:---\n)?(.*?)(?:^---|\Z)", re.M | re.S)
_SECTIONS: dict[str, Section] = {
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus action",
    "reactions": "reaction",
    "legendary_actions": "legendary action",
}
_KEPT_WHOLE = ("lair_actions", "mythic_actions", "regional_effects")
_OF_NO_USE = {
    "layout", "image", "subtype", "alignment", "languages", "source", "statblock", "columns", "columnwidth",
    "columnheight", "forcecolumns", "dice", "render", "bestiary", "ac_class", "tags", "aliases", "cssclasses",
    "cssclass", "obsidianuimode", "gear", "mythic_description", "export", "player",
}  # fmt: skip
_DEEPEST = 8


class _Loader(yaml.BaseLoader):
    """Every value stays text. An alias could make a small file vast, and no stat block needs one."""

    depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent) or self.depth > _DEEPEST:
            raise Refusal(f"it uses an alias (*), or is nested more than {_DEEPEST} deep. Write it out plainly.")
        self.depth += 1
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            raise Refusal("it gives one key twice. Keep one.")
        return mapping


def sources_in(text: str) -> list[tuple[int, str]]:
    """Each block's YAML, with the line that it starts on."""
    text = re.sub(r"\r\n?", "\n", text).replace("\xa0", " ")
    found = list(_FENCED.finditer(text))
    top = _PROPERTIES.match(text)
    if top and all(re.search(rf'^"?{key}"?:', top[1], re.M) for key in ("ac", "hp", "stats")) and "```" not in top[1]:
        found = [top, *(fence for fence in found if re.search(r'^"?hp"?:', fence[1], re.M))]
    return [(text.count("\n", 0, each.start(1)) + 1, re.sub(r"(?m)^> ?", "", each[1])) for each in found[:1_000]]


def blocks_of(sources: list[tuple[int, str]]) -> Iterator[Found]:
    for line, source in sources:
        try:
            yield _block(_loaded(source, line))
        except Refusal as refusal:
            raise Refusal(f"In the stat block at line {line}: {refusal} Nothing was imported.") from None


def _loaded(source: str, line: int) -> dict[str, Any]:
    try:
        loaded = yaml.load(source, _Loader)
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f"line {line + mark.line}" if mark else "it"
        raise Refusal(f"{where} is not valid YAML. Put any text that has a colon in quotation marks.") from None
    if not isinstance(loaded, dict):
        raise Refusal("it has no lines such as name: Orc.")
    given = {key.lower(): value for key, value in loaded.items() if value not in ("", "null", "~", [])}
    if named := given.get("monster") or given.get("creature") or given.get("extends"):
        raise Refusal(f"it only points to {quote(_text(named))} in Obsidian's bestiary. Give the block in full.")
    return given


def _text(value: Any) -> str:
    """A list, or a mapping such as `dexterity: 9`, as a stat block would print it."""
    if isinstance(value, dict):
        pairs = [(value["name"], value["desc"])] if value.keys() == {"name", "desc"} else value.items()
        return ", ".join(f"{_text(key)}: {_text(item)}" for key, item in pairs)
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    return plain_text(value.encode(errors="replace").decode())


def _passages(given: dict[str, Any]) -> Iterator[Passage]:
    for key, section in _SECTIONS.items():
        entries = given.pop(key, [])
        for entry in entries if isinstance(entries, list) else [entries]:
            if isinstance(entry, list) and len(entry) >= 2:  # the older form: [name, text]
                entry = {"name": entry[0], "desc": entry[1:]}
            if not isinstance(entry, dict) or "desc" not in entry:
                raise Refusal(f"each of its {key} needs a name and a desc.")
            yield Passage(section, _text(entry.get("name", "")), _text(entry["desc"]))
    if spells := given.pop("spells", None):
        lines = spells if isinstance(spells, list) else [spells]
        yield Passage("trait", "Spellcasting", " ".join(f"{_text(line).rstrip('.')}." for line in lines))
    for key in _KEPT_WHOLE:
        if key in given:
            yield Passage("trait", key.replace("_", " ").title(), _text(given.pop(key)))


def _scores(stats: Any) -> dict[terms.Ability, int]:
    numbers = [_text(score) for score in stats] if isinstance(stats, list) else re.split(r"[ ,]+", _text(stats))
    if len(numbers) != len(terms.ABILITIES) or not all(re.fullmatch(r"[0-9]{1,3}", number) for number in numbers):
        raise Refusal("its stats must be six scores, such as [15, 12, 14, 8, 10, 9].")
    return dict(zip(terms.ABILITIES, map(int, numbers), strict=True))


def _block(given: dict[str, Any]) -> Found:
    def take(key: str) -> str:
        return _text(given.pop(key, ""))

    doubts: list[str] = []
    if "name" not in given:
        raise Refusal("it has no name. Give it a line such as name: Orc.")
    passages = list(_passages(given))
    preambles = [passage for passage in passages if passage.section == "legendary action" and not passage.heading]
    uses = legendary_uses(" ".join([take("legendary_description"), *(passage.text for passage in preambles)]))
    figures = {"AC": take("ac"), "HP": take("hp")}
    dice = take("hit_dice")
    initiative = re.fullmatch(r"[-+]?[0-9]{1,2}", take("modifier") or take("initiative"))
    block = Block(
        name=take("name"),
        ac=whole_number("AC", figures, doubts),
        hp=whole_number("HP", figures, doubts),
        kind=f"{take('size')} {take('type')}",
        hit_dice=dice or figures["HP"],
        speed=take("speed"),
        initiative=int(initiative[0]) if initiative else None,
        scores=_scores(given.pop("stats")) if "stats" in given else {},
        saves=take("saves"),
        skills=take("skillsaves"),
        resistances=take("damage_resistances"),
        immunities=f"{take('damage_immunities')}; {take('condition_immunities')}",
        vulnerabilities=take("damage_vulnerabilities"),
        senses=take("senses"),
        challenge=take("cr"),
        legendary_actions=uses,
        passages=tuple(passage for passage in passages if passage not in preambles),
    )
    if unknown := [quote(_text(key)) for key in given if key not in _OF_NO_USE]:
        doubts.append(f"I passed over {listing(unknown, most=8)}.")
    return Found(_with_whole_hit_dice(block), doubts)


def _with_whole_hit_dice(block: Block) -> Block:
    """The plugin's own examples leave Constitution out of them."""
    bare = re.fullmatch(r"([0-9]{1,3})d([0-9]{1,2})", block.hit_dice)
    bonus = block.hp - int(bare[1]) * (int(bare[2]) + 1) // 2 if bare else 0
    return block.but(hit_dice=f"{block.hit_dice}{bonus:+}") if bonus else block
