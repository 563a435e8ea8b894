"""A fight as a JSON file. It holds no GMs, no orders and no declarations."""

import re
from decimal import Decimal
from itertools import compress
from typing import Any

from rules import limits
from rules.actions.lifecycle import Import
from rules.core.flow import declared, waiting
from rules.files.export_shape import COMBATANT, FIGHT, HOUSE, House, Shape
from rules.files.maps import PICTURE_KEY, check_map, picture_as_text, picture_from_text
from rules.files.reading import adapter_of, read_json, read_text, validated
from rules.files.versions import EXPORTS
from rules.files.writing import as_json, without_defaults
from rules.games.registry import SYSTEMS
from rules.model.fight import Fight, Fighter
from rules.model.record import Name
from rules.model.table import Encounter, Settings
from rules.parsing.names import key
from rules.refusal import Refusal, listing, quote

_SHAPE = "Upload a file made by /encounter export."
_PlanName: Any = Name | None


def write_fight(encounter: Encounter, map_picture: bytes | None = None, plan: str | None = None) -> bytes:
    """The picture is left out if it would make the file too large to import."""
    shown = [f.but(sheet=f.sheet.but(portrait=encounter.table.portrait(f))) for f in encounter.fight.fighters]
    fight = adapter_of(Fight).dump_python(encounter.fight.but(fighters=tuple(shown)), mode="json")
    house = House(settings=encounter.table.settings, injuries=encounter.table.injuries)
    whole = {
        "format": EXPORTS.version,
        **({"plan": plan} if plan else {}),
        **FIGHT.write(fight),
        **_turn(encounter),
        "combatants": [_combatant(fighter) for fighter in fight["fighters"]],
        **HOUSE.write(adapter_of(House).dump_python(house, mode="json")),
    }

    def briefer() -> dict[str, Any]:
        pairs = zip(whole["combatants"], shown, strict=True)
        return whole | {"combatants": [keys | {"sheet": without_defaults(fighter.sheet)} for keys, fighter in pairs]}

    if map_picture:
        picture = {PICTURE_KEY: picture_as_text(map_picture)}
        if len(file := as_json(whole | picture, lambda: briefer() | picture)) <= limits.UPLOAD_BYTES:
            return file
    return as_json(whole, briefer)


def _turn(encounter: Encounter) -> dict[str, Any]:
    """What a question has suspended is not in the file, so an import starts from before it."""
    if question := encounter.table.question:
        asked = waiting.awaited(encounter.fight, encounter.table)
        return {"turn": [fighter.name for fighter in asked], "question": question.text}
    if doer := declared.stunt(encounter.fight, encounter.table):
        return {"turn": [], "question": f"What comes of {doer.name}'s deed?"}
    if declared.is_open(encounter.fight, encounter.table):
        return {"turn": [fighter.name for fighter in declared.awaited(encounter.fight, encounter.table)]}
    return {"turn": [fighter.name for fighter in encounter.fight.up]}


def _combatant(fighter: dict[str, Any]) -> dict[str, Any]:
    """JavaScript rounds a number as long as a user's id, so that is given as text too."""
    return {**COMBATANT.write(fighter), "player_id": fighter["player"] and str(fighter["player"])}


def read_fight(data: bytes) -> Import:
    return read_fight_noting(data)[0]


def read_fight_noting(data: bytes) -> tuple[Import, list[str]]:
    """With a note, if its encoding had to be judged, a question is lost or a player's id may be wrong."""
    notes: list[str] = []
    found = read_json(read_text(data, notes), _SHAPE, EXPORTS)
    combatants, turn = found.pop("combatants", None), found.pop("turn", None)
    if question := found.pop("question", None):
        turn = None
        notes.append(
            f"It was exported while play waited on {quote(question, 100)}, and a file keeps no question. "
            "An action that was held up has not happened, and a ruling is still yours to give."
        )
    if not isinstance(combatants, list):
        raise Refusal(f"That file has no list of combatants. {_SHAPE} Sheets go to /character import.")
    if len(combatants) > limits.FIGHTERS:
        raise Refusal(f"That file has {len(combatants)} combatants, and a fight holds at most {limits.FIGHTERS}.")
    map_picture = picture_from_text(found.pop(PICTURE_KEY, None))
    plan = validated(adapter_of(_PlanName), found.pop("plan", None), "plan")
    house: House = _read(HOUSE, {name: found.pop(name) for name in HOUSE.keys if name in found})
    fight: Fight = _read(FIGHT, found)
    if fight.phase == "between":
        raise Refusal('At phase: it must be "setup", "fighting" or "ended". Nothing was imported.')
    if fight.system not in SYSTEMS:
        raise Refusal(f"At system: {quote(fight.system)} is not {listing(SYSTEMS, 'or')}. Nothing was imported.")
    inexact = [isinstance(raw, dict) and "player_id" not in raw for raw in combatants]
    fighters = [_fighter(raw, f"combatant {number}") for number, raw in enumerate(combatants, 1)]
    fight = fight.but(fighters=tuple(fighters))
    if names := [fighter.name for fighter in compress(fighters, inexact) if _looks_rounded(fighter.player)]:
        notes.append(
            f"The player's id of {listing(names)} looks rounded, as JavaScript leaves it. "
            "If they cannot act, give the fighter back with /gm set player."
        )
    _require_consistent(fight, house.settings, turn)
    opening = Import(
        system=fight.system,
        fight=fight,
        settings=house.settings,
        injuries=house.injuries,
        map_picture=map_picture,
        plan=plan,
    )
    return opening, notes


def _require_consistent(fight: Fight, settings: Settings, turn: object) -> None:
    for number, fighter in enumerate(fight.fighters, 1):
        if problem := _contradiction(fight, fighter, settings):
            raise Refusal(f"At combatant {number} ({fighter.name}): {problem}. Nothing was imported.")
    check_map(fight)
    if fight.phase == "setup" and fight.round:
        raise Refusal("At round: a fight that has not begun is in round 0. Nothing was imported.")
    if turn is not None and settings.order != "declared" and not _agrees(turn, fight):
        up = listing(fighter.name for fighter in fight.up) or "nobody"
        raise Refusal(f'At turn: it must name the combatants whose own "turn" is "up": {up}. Nothing was imported.')


def _read(shape: Shape, raw: object, *place: str) -> Any:
    shape.check(raw, *place)
    record: type = shape.record
    return validated(adapter_of(record), raw, *place)


def _fighter(raw: object, place: str) -> Fighter:
    """`player` says who plays them, as it always has. `player_id` only gives back the digits that it has lost."""
    if isinstance(raw, dict) and (exact := raw.pop("player_id", None)) is not None:
        if not re.fullmatch(r"[0-9]{1,19}", str(exact)):
            raise Refusal(f"At {place} › player_id: it must be a user's id, in quotes. Nothing was imported.")
        rounded = float(exact)
        if "player" not in raw or raw["player"] in (rounded, Decimal(repr(rounded))):
            raw["player"] = int(exact)
    fighter: Fighter = _read(COMBATANT, raw, place)
    return fighter


def _looks_rounded(player: int | None) -> bool:
    return player is not None and player > 2**53 and player == Decimal(repr(float(player)))


def _agrees(turn: object, fight: Fight) -> bool:
    """The list only repeats what the combatants say, so a name that an edit has left behind is no contradiction."""
    others = {key(fighter.name) for fighter in fight.fighters if fighter not in fight.up}
    return isinstance(turn, list) and len(turn) == len(fight.up) and not any(key(str(name)) in others for name in turn)


def _contradiction(fight: Fight, fighter: Fighter, settings: Settings) -> str | None:
    system = SYSTEMS[fight.system]
    _, status = system.settle_life(fighter, fighter.life, settings)
    others = [other for other in fight.fighters if other is not fighter]
    effects = [key(effect.name) for effect in fighter.effects]
    problems = {
        "another combatant has this name": any(key(other.name) == key(fighter.name) for other in others),
        "another combatant has this id": any(other.id == fighter.id for other in others),
        "the sheet is for another game": fighter.sheet.system != system.key,
        "the kit does not go with the sheet": not fighter.kit.suits(fighter.sheet),
        "life is above max_life": fighter.life > fighter.max_life,
        f'with {fighter.life} life, status must be "{status}"': not fighter.has_left and fighter.status != status,
        "weapon is not one that they carry": not fighter.sheet.fights_unarmed
        if fighter.weapon is None
        else fighter.weapon >= len(fighter.sheet.weapons) or not fighter.kit.carries(fighter.weapon),
        "two effects have one name": len(set(effects)) < len(effects),
        "a fight under way needs everyone's initiative": fight.phase == "fighting" and fighter.initiative is None,
        'before the fight, turn must be "waiting"': fight.phase == "setup" and fighter.turn != "waiting",
        "attacks_made leaves no attack": fighter.attacks_made >= system.attacks_a_turn(fight, fighter),
    }
    return next((problem for problem, present in problems.items() if present), None)
