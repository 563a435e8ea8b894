"""One person's traces in stored JSON, and that JSON without them.

It reads the JSON itself, so that it serves every version of a row, and kinds of event that it has never heard of.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from rules.refusal import Refusal

Json = Any

_SMALLEST_ID, _LARGEST_ID = 10**15, 2**63 - 1  # below that, an id could not be told from a number of the game's
_FRAME = ("opened", "began", "round", "ended", "rewound")  # what others' events hang on, whoever caused it
_WORDS = ("said", "words_returned")
_HELD = object()


class Traces:
    """Each method gives what is left, and adds what it took out to `taken`."""

    def __init__(self, user: int) -> None:
        if not _SMALLEST_ID <= user <= _LARGEST_ID:
            raise Refusal("That is not a Discord user id, which has 17 to 19 digits.")
        self._user, self._text = user, str(user)
        self._mention = re.compile(rf"<@!?{user}>|{user}")
        self.taken: list[Json] = []

    def without(self, stored: Json) -> Json | None:
        """Drops the nearest item of a list, or entry keyed by their id, that holds them. None if that is all of it."""
        left = self._without(stored)
        if left is _HELD:
            self.taken.append(stored)
            return None
        return left

    def _without(self, node: Json) -> Json:
        if node in (self._user, self._text):
            return _HELD
        if isinstance(node, str):
            return self._mention.sub("someone", node) if self._text in node else node
        if isinstance(node, list):
            items = [self._without(item) for item in node]
            self.taken += [old for old, new in zip(node, items, strict=True) if new is _HELD]
            return [item for item in items if item is not _HELD]
        if isinstance(node, dict):
            if self._text in node:
                self.taken.append(node[self._text])
            fields = {name: self._without(value) for name, value in node.items() if name != self._text}
            return _HELD if any(value is _HELD for value in fields.values()) else fields
        return node


def _fighters_in(node: Json) -> Iterator[Json]:
    """Wherever they sit: a fight also remembers some who are out of it."""
    if isinstance(node, dict) and "player" in node and "sheet" in node:
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _fighters_in(child)


def _joined_by(fighter: Json) -> int | None:
    user: int | None = (fighter.get("origin") or {}).get("joined_by")
    return user


class FightTraces(Traces):
    """In a fight they are also known by their fighters, and by what they did."""

    def __init__(self, user: int, fight: Json, table: Json) -> None:
        super().__init__(user)
        everyone = list(_fighters_in(fight))
        self.fighters = {f["id"]: f["name"] for f in everyone if user in (f["player"], _joined_by(f))}
        self._present = {f["id"] for f in everyone}
        self._unrecorded = {f["id"] for f in everyone if not f.get("origin")}  # by 1.0 and 1.1
        self._gave_title = user in (table.get("link") or {}).get("opened_by", ())
        self._gave_injuries: bool | None = None
        self._npcs = {f["id"] for f in everyone if not f["player"]}
        self._names = set(self.fighters.values())
        self._is_gm = self._was_gm = user in table["gms"]
        self._only_gm = table["gms"] == [user]
        people = {*table["gms"], *(f["player"] for f in everyone)} - {None}
        self.alone = people == {user}

    @property
    def takes_part(self) -> bool:
        return self._is_gm or not self._present.isdisjoint(self.fighters)

    def learn_from(self, entry: Json) -> None:
        """The log knows of fighters who have since gone, of their earlier names, and of a GM who has stood down.

        Its entries come newest first.
        """
        own = entry["user"] == self._user
        for event in entry["events"]:
            kind, (id_, name) = event["kind"], event.get("who") or (None, None)
            came_or_went = own and kind in ("joined", "left")
            was_brought = event.get("health", {}).get("player") == self._user
            gone = id_ not in self._present and (came_or_went or was_brought)
            taken_over = id_ in self._unrecorded and (was_brought or (came_or_went and not self._was_gm))
            if gone or taken_over:
                self.fighters[id_] = name
            self._gave_title |= own and kind == "opened"
            if kind == "injuries" and self._gave_injuries is None:
                self._gave_injuries = own
            if id_ in self.fighters:
                self._names.add(name)
            self._was_gm |= kind == "seat" and event["user"] == self._user and event["change"] == "not_gm"

    def entry(self, entry: Json) -> Json:
        own, events = entry["user"] == self._user, []
        for event in entry["events"]:
            if self._is_theirs(event, own):
                self.taken.append(event)
            else:
                events.append(self._undone_unnamed(event) if event["kind"] == "rewound" else event)
        pings = [user for user in entry["pings"] if user != self._user]
        return self.without(entry | {"user": None if own else entry["user"], "pings": pings, "events": events})

    def _undone_unnamed(self, event: Json) -> Json:
        left = event | {"doer": None} if event["doer"] in self._names else dict(event)
        if "about" in left:
            left["about"] = [name for name in left["about"] if name not in self._names]
        return left

    def _is_theirs(self, event: Json, in_own_entry: bool) -> bool:
        if event["automatic"]:  # an order's words are its giver's, whoever's step set it off
            theirs = self._was_gm and event["kind"] in _WORDS and event["who"][0] in self._npcs
        else:
            theirs = in_own_entry and event["kind"] not in _FRAME
        return theirs or self._names_them(event)

    def _names_them(self, node: Json) -> bool:
        match node:
            case [int(id_), str()]:
                return id_ in self.fighters
            case int():
                return node == self._user
            case list():
                return any(map(self._names_them, node))
            case dict():
                return any(map(self._names_them, node.values()))
        return False

    def fight(self, fight: Json) -> Json:
        left = self.without(fight) or fight
        for cast in left.keys() & {"fighters", "departed"}:
            self.taken += [fighter for fighter in left[cast] if fighter["id"] in self.fighters]
            left[cast] = [fighter for fighter in left[cast] if fighter["id"] not in self.fighters]
        for fighter in _fighters_in(left):
            if fighter["news"] and self._names.intersection(fighter["news"]["attackers"]):
                fighter["news"] = None
        if self._is_gm and "checks" in left:
            left["checks"] = []  # in words that may be theirs
        for check in left.get("checks", ()):
            check["rows"] = [row for row in check["rows"] if row["fighter"] not in self.fighters]
        if (self._only_gm or self._gave_title) and left["name"]:
            self.taken.append({"title": left["name"]})
            left["name"] = None
        return left

    def table(self, table: Json) -> Json:
        if table.get("unfinished"):
            table = table | {"unfinished": table["unfinished"] | {"suspended": None}}  # it may be their action
        declared = self._declared_by_others(table.get("declared", {}))
        left = self.without(table | {"declared": {}} if "declared" in table else table) or table
        commanded = map(str, self.fighters.keys() | (self._npcs if self._is_gm else set()))
        for id_ in commanded:
            self.taken += [left[orders].pop(id_) for orders in ("queued", "standing") if id_ in left[orders]]
            self.taken += [declared.pop(id_)] if id_ in declared else []
            left.get("portraits", {}).pop(id_, None)
            left.get("reaction_uses", {}).pop(id_, None)
        if declared:
            left["declared"] = declared
        if left.get("unfinished"):
            left["unfinished"]["step"] = None  # it holds names and orders
        if self._only_gm or self._gave_injuries:
            self.taken += left["injuries"]
            left["injuries"] = []
        return left

    def _declared_by_others(self, declared: Json) -> Json:
        """Another's stays, and is aimed again when it is played, but no longer names their fighters."""
        left = {}
        for id_, declaration in declared.items():
            if self._names_them(declaration):
                self.taken.append(declaration)
                continue
            deeds = [deed | self._unnamed(deed) for deed in declaration.get("deeds", ())]
            left[id_] = self.without(declaration | {"deeds": deeds})
        return left

    def _unnamed(self, deed: Json) -> Json:
        kind, fields, user, verb, words = deed["action"]
        told, given = deed["told"], json.loads(fields)
        for name in self._names:
            told = told.replace(name, "someone")
        if not self.fighters.keys().isdisjoint(deed.get("targets", ())):
            given |= {aim: "someone" for aim in ("target", "toward") if isinstance(given.get(aim), str)}
        return {"told": told, "action": [kind, json.dumps(given), user, verb, words]}
