"""Opening a fight, filling it, beginning it and ending it."""

from typing import Literal

from rules.actions.base import STALE, Action
from rules.core import harm, placement, roster, turns
from rules.core.play import Play, who
from rules.core.view import in_sight
from rules.model.events import Ended, Joined, Opened, Tallied
from rules.model.fight import FOES, PARTY, Fight
from rules.model.sheet import Sheet
from rules.model.table import Encounter, Injury, Settings, Table
from rules.parsing.names import clean_name, clean_side, key, pick
from rules.refusal import Refusal

PACES = {"live": {"order": "strict", "deadline": 0}, "post": {"order": "blocks", "deadline": 86_400}}


class Opening(Action):
    """Starts from a blank encounter. The store fills in the channel's `previous` one."""

    system: str
    previous: Encounter | None = None

    def blank(self, encounter_id: int, guild: int, channel: int, gm: int) -> Encounter:
        fight, table = Fight(system=self.system), Table(gms=(gm,))
        return Encounter(id=encounter_id, guild=guild, channel=channel, fight=fight, table=table)

    def authorise(self, play: Play) -> None:
        if self.previous and self.previous.fight.phase != "ended":
            raise Refusal(
                "This channel already has a fight. Its GM can close it with /encounter end, "
                "or you can start yours in a thread."
            )


class Open(Opening):
    name: str | None = None
    pace: Literal["live", "post"] | None = None
    distance: int = 0
    carry: bool = False

    def perform(self, play: Play) -> None:
        name = clean_name(self.name) if self.name else None
        play.fight = play.fight.but(name=name, distance=self.distance if play.system.has_positions else 0)
        play.emit(Opened())
        if self.carry:
            self._carry(play)
        elif self.previous and play.actor.user in self.previous.table.gms and play.system.has_injuries:
            play.change_table(injuries=self.previous.table.injuries)
        if self.pace:
            play.change_table(settings=play.table.settings.but(**PACES[self.pace]))

    def _carry(self, play: Play) -> None:
        last = self.previous
        if last is None or last.fight.system != self.system:
            raise Refusal(f"This channel has no last fight in {play.system.title} to carry over. Leave out carry.")
        # Anyone may open the next fight, and must not learn the last one's secrets by it.
        trusted = play.actor.user in last.table.gms
        gms = tuple(dict.fromkeys((*play.table.gms, *last.table.gms)))
        play.change_table(gms=gms, settings=last.table.settings, injuries=last.table.injuries)
        for old in sorted(last.fight.fighters, key=lambda fighter: fighter.id):
            if old.side == PARTY and old.status != "dead" and (trusted or in_sight(old)):
                lasting = tuple(effect.but(counting=False) for effect in old.effects if effect.rounds is None)
                kept = {field: getattr(old, field) for field in ("name", "player", "hidden", "max_life")}
                fighter = roster.recruit(play, old.sheet, PARTY, effects=lasting, **kept)
                play.fight = play.fight.but(fighters=(*play.fight.fighters, fighter))
                harm.set_life(play, fighter, old.life)
                play.emit(Joined(who=who(fighter), side=PARTY, how="carried"))


class Import(Opening):
    rouses = False
    calls_everyone = True
    fight: Fight
    settings: Settings
    injuries: tuple[Injury, ...]

    @property
    def private(self) -> bool:
        return True

    def perform(self, play: Play) -> None:
        fight = self.fight.but(fighters=tuple(f.but(injury_chances=()) for f in self.fight.fighters))
        play.fight = reopened(fight)
        play.change_table(
            settings=self.settings,
            injuries=self.injuries,
            next_id=max((fighter.id for fighter in fight.fighters), default=0) + 1,
            attended_round=fight.round,
            rewound=True,
        )
        play.sort()
        play.called.update(fighter.id for fighter in play.fight.up)
        play.emit(Opened(imported=True))


def reopened(fight: Fight) -> Fight:
    if fight.phase != "ended":
        return fight
    return fight.but(phase="fighting" if fight.round or fight.ambushers else "setup")


class Join(Action):
    verb = "joining"
    sheet: Sheet
    side: str | None = None
    initiative: int | None = None
    position: int | None = None
    square: str | None = None

    def perform(self, play: Play) -> None:
        play.require_trust("table", initiative=self.initiative, position=self.position, square=self.square)
        user = play.actor.user
        for fighter in play.fight.fighters:
            if fighter.player != user or key(fighter.sheet.name) != key(self.sheet.name):
                continue
            if not fighter.has_left:
                raise Refusal(f"{fighter.name} is already in this fight. To run another, /join with another sheet.")
            harm.set_life(play, play.change(fighter, status="up"), fighter.life)
            if self.square is not None:
                play.change(fighter, square=placement.require_room(play, play.current(fighter), self.square))
            play.emit(Joined(who=who(fighter), side=fighter.side, how="back", square=play.current(fighter).square))
            return
        side = known_side(play, self.side or PARTY)
        roster.enlist(
            play,
            self.sheet,
            side,
            name=self.sheet.name,
            player=user,
            initiative=self.initiative,
            position=self.position,
            square=self.square,
        )


def known_side(play: Play, typed: str) -> str:
    """An existing side whatever its spacing, or else a new one."""
    side = clean_side(typed)
    return next((known for known in (PARTY, FOES, *play.view.sides) if key(known) == key(side)), side)


class AddFoes(Action):
    verb = "arrival"
    gm_only = True
    foe: str
    own_sheets: tuple[Sheet, ...] = ()
    count: int = 1
    name: str | None = None
    side: str | None = None
    hidden: bool = False
    initiative: int | None = None
    position: int | None = None
    square: str | None = None

    @property
    def private(self) -> bool:
        return self.hidden or self.name is not None  # another name may be a disguise

    def perform(self, play: Play) -> None:
        sheet = pick_sheet(self.foe, self.own_sheets, tuple(play.system.foes), play.system.key, "stock foe or sheet")
        roster.enlist(
            play,
            sheet,
            known_side(play, self.side or FOES),
            name=clean_name(self.name or sheet.name),
            count=self.count,
            hidden=self.hidden,
            initiative=self.initiative,
            position=self.position,
            square=self.square,
        )


def sheets_on_offer(own: tuple[Sheet, ...], stock: tuple[Sheet, ...], system: str) -> dict[str, Sheet]:
    """A user's own sheets for this game, then the stock ones whose names they have not taken."""
    offered: dict[str, Sheet] = {}
    for sheet in (*own, *stock):
        if sheet.system == system:
            offered.setdefault(key(sheet.name), sheet)
    return {sheet.name: sheet for sheet in offered.values()}


def pick_sheet(typed: str, own: tuple[Sheet, ...], stock: tuple[Sheet, ...], system: str, what: str) -> Sheet:
    offered = sheets_on_offer(own, stock, system)
    if all(key(name) != key(typed) for name in offered):
        for sheet in own:
            if key(sheet.name) == key(typed):
                raise Refusal(f"{sheet.name} is a {sheet.system} sheet, and this is a {system} fight. Choose another.")
    return pick(typed, offered, what, "You can make one with /character.")


class Begin(Action):
    verb = "start of the fight"
    wakes = True
    gm_only = True
    phases = ("setup",)
    surprise: str | None = None

    def perform(self, play: Play) -> None:
        if not play.fight.standing_sides:
            raise Refusal("Nobody is here to fight yet. Players tap Join, and you add foes with /gm add.")
        sides = {side: side for side in play.view.sides}
        turns.begin(play, None if self.surprise is None else pick(self.surprise, sides, "side"))


class End(Action):
    verb = "end of the fight"
    gm_only = True

    def perform(self, play: Play) -> None:
        if self.button and not play.fight.decided:
            raise Refusal(STALE)
        rounds = play.fight.round if play.fight.fought is None else play.fight.fought
        play.emit(Ended(rounds=rounds, victor=play.public.victor if play.fight.decided else None))
        for f in sorted(play.fight.fighters, key=lambda fighter: (fighter.side != PARTY, fighter.side, -fighter.dealt)):
            play.emit(Tallied(who=who(f), side=f.side, status=f.status, dealt=f.dealt, taken=f.taken))
        play.fight = play.fight.but(phase="ended")
