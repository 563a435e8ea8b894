"""The GM's corrections."""

from rules import limits
from rules.actions.arrivals import known_side
from rules.actions.base import ANY_TIME, Action, who_is_up
from rules.core import effects, harm, vocabulary
from rules.core.attacks import reveal
from rules.core.autoplay import scheduler
from rules.core.autoplay.orders import tell_of_loss
from rules.core.fighters import roster
from rules.core.flow import turns
from rules.core.movement import placement
from rules.core.play import Play, who
from rules.core.view import Targets, in_sight, vitals
from rules.dice.notation import parse_amount, stored_amount
from rules.dice.slips import require_one_roll
from rules.model.does import as_values
from rules.model.events import Corrected, Left, LifeChanged
from rules.model.fight import Effect, Fighter, Status
from rules.parsing.names import clean_name, key, pick
from rules.parsing.values import Column, read_values
from rules.refusal import Refusal, listing

_AMOUNTS = {option: Column(option, stored_amount, slip=require_one_roll) for option in ("damage", "heal")}


class GmAction(Action):
    verb = "correction"
    gm_only = True


class Damage(GmAction):
    verb = "damage"
    phases = ANY_TIME
    target: Targets
    amount: str
    damage_type: str | None = None

    def perform(self, play: Play) -> None:
        targets, amount = play.view.find_many(self.target), parse_amount(self.amount)
        parts, word = amount.roll(play.dice), harm.word_in(amount)
        damage_type = harm.type_named(play, self.damage_type) or harm.type_code(play.system, word)
        turns.note_fighting(play)
        for target in targets:
            harm.damage(play, target, parts, damage_type, None, word=word)


class Heal(GmAction):
    verb = "healing"
    phases = ANY_TIME
    target: Targets
    amount: str
    temporary: bool = False

    def perform(self, play: Play) -> None:
        targets, parts = play.view.find_many(self.target), parse_amount(self.amount).roll(play.dice)
        for target in targets:
            if self.temporary:
                play.system.give_temporary_life(play, target, parts)
            else:
                harm.heal(play, target, parts)


class Afflict(GmAction):
    verb = "effect"
    phases = ANY_TIME
    target: Targets
    name: str
    rounds: int | None = None
    modifier: int = 0
    damage: str | None = None
    skip: bool = False
    heal: str | None = None
    defense: int = 0
    armour: int = 0
    initiative: int = 0
    helpless: bool = False
    hidden: bool = False
    does: str | None = None

    @property
    def private(self) -> bool:
        return self.hidden or "hidden" in (self.does or "").lower()

    @property
    def effect(self) -> Effect:
        given = self.but(**{name.removeprefix("turn_"): value for name, value in as_values(self.does).items()})
        amounts = read_values(_AMOUNTS, {"damage": given.damage, "heal": given.heal})
        figures = ("rounds", "modifier", "skip", "defense", "armour", "initiative", "helpless", "hidden", "does")
        return Effect(name=clean_name(self.name), **amounts, **{figure: getattr(given, figure) for figure in figures})

    def perform(self, play: Play) -> None:
        vocabulary.require_known(play.system, self.does, foreign=["sustained"])
        for target in play.view.find_many(self.target):
            effects.afflict(play, target, self.effect)


class Cure(GmAction):
    verb = "cure"
    phases = ANY_TIME
    target: Targets
    name: str

    def perform(self, play: Play) -> None:
        targets = play.view.find_many(self.target)
        borne = {key(effect.name): effect.name for target in targets for effect in target.effects}
        cured = pick(self.name, {name: name_key for name_key, name in borne.items()}, "effect on them")
        for target in targets:
            effects.end(play, target, lambda effect: key(effect.name) == cured, cured=True)


class Set(GmAction):
    phases = ANY_TIME
    target: Targets
    life: int | None = None
    max_life: int | None = None
    initiative: int | None = None
    side: str | None = None
    position: int | None = None
    square: str | None = None
    hidden: bool | None = None
    player: int | None = None
    npc: bool = False
    name: str | None = None
    status: Status | None = None

    def perform(self, play: Play) -> None:
        fighters = play.view.find_one_or_many(self.target, gone_too=self.status == "up")
        names = listing((fighter.name for fighter in fighters), most=5)
        if self == Set(target=self.target):
            raise Refusal(f"Say what to change about {names}, such as life:10 or side:party.")
        if len(fighters) > 1 and (self.name, self.square) != (None, None):
            raise Refusal("No two fighters can share a name or a square. Give those to one at a time.")
        self._require_options_that_apply(play)
        for fighter in fighters:
            self._set(play, play.current(fighter))
        if not play.events:
            raise Refusal(f"{names} {'is' if len(fighters) == 1 else 'are'} not hidden. There is nothing to change.")

    def _set(self, play: Play, fighter: Fighter) -> None:
        # Hiding comes first and revealing last, so that the other changes stay secret with them.
        if self.hidden:
            self._correct(play, play.change(fighter, hidden=True), "hidden", True)
        if self.name is not None:
            self._rename(play, fighter, clean_name(self.name))
        side = None if self.side is None else known_side(play, self.side)
        for what, value in (("side", side), ("initiative", self.initiative), ("position", self.position)):
            if value is not None:
                self._correct(play, fighter, what, value)
        if self.initiative is not None:
            play.change(fighter, held_place=None)
            play.sort()
        if self.initiative is not None or side is not None:
            turns.reconsider_place(play, fighter)
        if self.player is not None or self.npc:
            self._hand_over(play, fighter)
        if (self.life, self.max_life, self.status) != (None, None, None):
            self._set_life(play, play.current(fighter))
        if self.square is not None:
            self._correct(play, fighter, "square", placement.require_square(play, play.current(fighter), self.square))
            placement.settle(play, staying=fighter)
        if self.hidden is False and not in_sight(fighter):
            reveal(play, fighter)
            play.called.add(fighter.id)

    def _require_options_that_apply(self, play: Play) -> None:
        placement.require_line(play, self.position)
        if self.position is not None and not play.system.has_line:
            raise Refusal("This game has no positions. Leave that option out.")
        if play.fight.phase == "between" and (self.initiative, self.position) != (None, None):
            raise Refusal("Between fights nobody has an initiative or a position. Leave that option out.")
        if play.fight.phase == "between" and self.status in ("fled", "surrendered"):
            raise Refusal("Between fights there is nothing to leave. /party remove takes someone out of the party.")

    def _correct(self, play: Play, fighter: Fighter, what: str, value: int | str) -> None:
        play.emit(Corrected(who=who(play.current(fighter)), what=what, value=value))
        play.change(fighter, **{what: value})

    def _rename(self, play: Play, fighter: Fighter, name: str) -> None:
        visible = in_sight(play.current(fighter))
        roster.require_no_namesake(play.public if visible else play.view, fighter, name)
        if visible:
            roster.make_way(play, [name])
        self._correct(play, fighter, "name", name)

    def _hand_over(self, play: Play, fighter: Fighter) -> None:
        if self.player is not None and self.npc:
            raise Refusal("A fighter has a player or is an NPC, not both. Give one of those options.")
        former = play.current(fighter)
        order = play.table.queued.get(fighter.id) or play.table.standing.get(fighter.id)
        fighter = play.change(fighter, player=self.player, news=None)
        play.drop_orders(fighter, standing=True)
        play.called.add(fighter.id)
        play.emit(Corrected(who=who(fighter), what="player", value=self.player or 0))
        if order:
            tell_of_loss(play, former, order, "handed")

    def _set_life(self, play: Play, fighter: Fighter) -> None:
        before, life = vitals(fighter, play.table), fighter.life if self.life is None else self.life
        if self.status in ("up", "down", "dead"):
            life = self._life_to_suit(play, fighter.but(status=self.status), life)
        most = self.max_life or fighter.max_life
        if self.life is not None and self.life > most:
            if self.max_life is not None:
                raise Refusal(f"Life cannot be above max_life. Give at most {most}.")
            most = self.life
        play.change(fighter, max_life=most, status=self.status or fighter.status)
        after = vitals(harm.set_life(play, fighter, life), play.table)
        unseen = after.veiled and after.condition == before.condition
        play.emit(LifeChanged(who=who(play.current(fighter)), how="set", vitals=after, secret=unseen))
        if after.veiled and not unseen:
            # The channel learns the word. The number is for the GM, and keeps the command itself private.
            play.emit(Corrected(who=who(play.current(fighter)), what="life", value=after.life or 0, secret=True))

    def _life_to_suit(self, play: Play, wanted: Fighter, life: int) -> int:
        for candidate in (life,) if self.life is not None else (life, 1, 0, *range(-1, -limits.LIFE - 1, -1)):
            if play.system.settle_life(wanted, candidate, play.table.settings)[1] == wanted.status:
                return candidate
        if self.life is None:
            raise Refusal(f"In this game, {wanted.name} cannot be {wanted.status}. Give their life instead.")
        raise Refusal(f"A fighter with {life} life cannot be {wanted.status}. Give only life, or only status.")


class Remove(GmAction):
    verb = "removal"
    target: Targets

    def perform(self, play: Play) -> None:
        leaving = play.view.find_many(self.target, gone_too=True)
        for fighter in leaving:
            play.emit(Left(who=who(fighter), how="removed"))
        roster.take_out(play, leaving)


class Skip(GmAction):
    verb = "skip"
    wakes = True
    is_deed = True
    phases = ("fighting",)
    target: str | None = None

    def perform(self, play: Play) -> None:
        skipped = play.fight.up if self.target is None else [play.view.find(self.target)]
        if not skipped:
            raise Refusal("Nobody is standing. Heal or add someone, or use /encounter end.")
        turns.note_fighting(play)
        for fighter in skipped:
            if fighter.turn != "up":
                raise Refusal(
                    f"It is not {fighter.name}'s turn: {who_is_up(play.view)}. "
                    "To cost them a later one, use /gm effect with skip:True rounds:1."
                )
            turns.pass_turn(play, fighter, skipped=True)


class PlayNpcs(GmAction):
    verb = "run of NPCs' turns"
    wakes = True
    is_deed = True
    phases = ("fighting",)

    def perform(self, play: Play) -> None:
        self.require_latest_step(play)
        if play.fight.decided:
            raise Refusal("Only one side is left standing. Use /encounter end, or bring in more with /gm add.")
        if all(fighter.player for fighter in play.fight.up):
            raise Refusal(f"No NPC is awaited: {who_is_up(play.view)}. /gm skip passes for a player.")
        # With no player to stop at, one whole round is enough.
        into_the_next = any(f.turn == "done" or (f.player and f.standing) for f in play.fight.fighters)
        scheduler.play_npcs(play, play.fight.round + into_the_next)
