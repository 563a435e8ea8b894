"""Rolls outside a turn: a check that the GM calls for, and a roll that only the GM may see."""

from rules import limits
from rules.actions.base import ANY_TIME, Action, is_anothers
from rules.core.play import Play, who
from rules.core.view import Targets, in_sight
from rules.dice import slips
from rules.dice.notation import Expression, parse, parse_open, without_words
from rules.model.check import CheckRow, RollCall
from rules.model.events import CheckCalled, Checked, RolledInSecret, SecretResult
from rules.model.fight import PARTY, Fighter
from rules.parsing.names import clean_text
from rules.refusal import Meaning, Refusal, Slip, quote
from rules.wording.rolls import result_working

_WORKING_KEPT = 200  # the log has any that is longer


class CallCheck(Action):
    verb = "check"
    gm_only = True
    phases = ANY_TIME
    rouses = False
    dice: str
    who: Targets | None = None
    reason: str | None = None
    secret: bool = False

    @property
    def private(self) -> bool:
        return self.secret

    def perform(self, play: Play) -> None:
        fighters = self._fighters(play)
        names = {name for fighter in fighters for name in fighter.sheet.numbers()}
        dice = slips.as_a_check(self.dice, sorted(names), play.system.check_die)
        asked = parse_open(dice)
        if asked.repeats > 1:
            raise Refusal(f"{quote(self.dice)} is several rolls, and a check is one each. Leave out the x.")
        reason = clean_text(self.reason, limits.CHECK_REASON, "A reason") if self.reason else None
        if not (reason or self.secret):
            reason = asked.comment or None
        for fighter in fighters:
            _dice_for(fighter, dice)
        rows = tuple(CheckRow(fighter=fighter.id, name=fighter.name) for fighter in fighters if in_sight(fighter))
        if rows:
            self._require_nobody_hidden_named(play, dice, reason)
        call = RollCall(number=play.version, dice=dice, reason=reason, secret=self.secret, rows=rows)
        play.emit(CheckCalled(dice=None if self.secret else call.dice, reason=reason, secret=not rows))
        # Nobody can be seen to wait for a hidden fighter, so theirs is rolled at once too.
        awaited = {fighter.id: fighter.player for fighter in fighters if fighter.player and in_sight(fighter)}
        call = _roll(play, call, [fighter for fighter in fighters if fighter.id not in awaited])
        play.summoned += awaited.values()
        if rows:
            self._keep(play, call)

    def _keep(self, play: Play, call: RollCall) -> None:
        """At the limit, a finished check makes way before one that still waits."""
        kept = list(play.fight.checks)
        if len(kept) >= limits.CHECKS:
            kept.remove(min(kept, key=lambda old: bool(old.waiting)))
        play.fight = play.fight.but(checks=(*kept, call))

    def _require_nobody_hidden_named(self, play: Play, dice: str, reason: str | None) -> None:
        in_dice = None if self.secret else play.view.hidden_named_in(parse_open(dice).words)
        in_reason = play.view.hidden_named_in(reason or "") if self.reason else None
        if named := in_dice or in_reason:
            changes = {"dice": without_words(dice)} if in_dice else {}
            raise Slip(
                f"That names {named.name}, who is hidden, and everyone would see it on the check's card.",
                Meaning("Call it without those words", changes | {"reason": None if in_reason else self.reason}),
            )

    def _fighters(self, play: Play) -> list[Fighter]:
        if self.who is not None:
            return play.view.find_many(self.who)
        present = [fighter for fighter in play.fight.fighters if fighter.in_play]
        if party := [fighter for fighter in present if fighter.side == PARTY or fighter.player]:
            return party
        raise Refusal("Nobody is in the party yet. Name those who should roll, with who.")


class RollCheck(Action):
    """For the tapper's own fighters. A GM with none left to roll for rolls for everyone else."""

    verb = "roll"
    phases = ANY_TIME
    rouses = False
    number: int
    on_its_card: bool = True

    @property
    def in_place(self) -> bool:
        return self.on_its_card

    def perform(self, play: Play) -> None:
        call = next((call for call in play.fight.checks if call.number == self.number), None)
        if call is None:
            raise Refusal("That check has been undone, or later ones have closed it. The GM can /check again.")
        waiting = [fighter for row in call.waiting if (fighter := play.fight.get(row.fighter))]
        own = [fighter for fighter in waiting if fighter.player == play.actor.user]
        if not (rolling := own or (waiting if play.is_gm else [])):
            raise Refusal(self._why_not(play, call))
        play.doer = rolling[0] if len(rolling) == 1 else None
        try:
            rolled = _roll(play, call, rolling)
        except Refusal:
            if play.is_gm or not call.secret:
                raise
            # The cause would quote the dice.
            raise Refusal("Your sheet no longer suits that check's dice. Ask the GM to /check again.") from None
        play.fight = play.fight.but(checks=tuple(rolled if other is call else other for other in play.fight.checks))

    @staticmethod
    def _why_not(play: Play, call: RollCall) -> str:
        own = {fighter.id for fighter in play.fight.fighters if fighter.player == play.actor.user}
        if row := next((row for row in call.rows if row.fighter in own), None):
            return f"{row.name} has already rolled: {play.view.check_row(call, row).headline}. Nobody rolls twice."
        return "Everyone has rolled." if play.is_gm else "This check is not for you. /roll rolls any dice of your own."


def _dice_for(fighter: Fighter, dice: str) -> Expression:
    try:
        return parse(dice, fighter.sheet.numbers())
    except Refusal as refusal:
        raise Refusal(f"For {fighter.name}: {refusal}") from None


def _roll(play: Play, call: RollCall, fighters: list[Fighter]) -> RollCall:
    rows = {row.fighter: row for row in call.rows}
    for fighter in fighters:
        dice = _dice_for(fighter, call.dice)
        edge, notes = play.system.check_edge(fighter, parse_open(call.dice).names) if dice.d20 == 0 else (0, ())
        result = dice.with_edge(edge).resolve(play.dice)
        by_gm = is_anothers(play, fighter)
        event = Checked(
            who=who(fighter), check=call.number, reason=call.reason, result=result, by_gm=by_gm, notes=notes
        )
        play.emit(event.but(secret=True, confidant=fighter.player) if call.secret else event)
        if fighter.id in rows:
            working = text if len(text := result_working(result, notes)) <= _WORKING_KEPT else ""
            rows[fighter.id] = rows[fighter.id].but(headline=result.headline, working=working, success=result.success)
            if call.secret and call.number != play.version:
                play.emit(event.but(result=None, notes=()))
    return call.but(rows=tuple(rows.values()))


class RollInSecret(Action):
    """The channel learns only that it was made, so that it cannot be made again until it suits."""

    phases = ANY_TIME
    rouses = False
    typed: str
    dice: Expression
    reason: str | None = None
    roller: Fighter | None = None

    @property
    def private(self) -> bool:
        return True

    def perform(self, play: Play) -> None:
        name = self.roller.name if self.roller else None
        if not play.is_gm:
            play.emit(RolledInSecret(name=name if self.roller and in_sight(self.roller) else None))
            play.summoned += play.table.gms
        play.emit(
            SecretResult(
                name=name,
                dice=" ".join(self.typed.split()),
                reading=self.dice.explain(self.typed),
                reason=self.reason,
                results=self.dice.results(play.dice),
                secret=True,
                confidant=play.actor.user,
            )
        )
