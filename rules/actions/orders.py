"""Orders given in advance. They are private, so they leave no event behind unless a GM takes a player's away."""

from typing import Literal

from rules import limits
from rules.actions import lapsing
from rules.actions.base import Action, FighterAction, is_anothers, own_fighter
from rules.actions.reacting import spell_to_ready
from rules.core import attacks, speech
from rules.core.autoplay.orders import tell_of_loss
from rules.core.play import Play
from rules.core.reactions import triggers
from rules.core.view import View, condition
from rules.model.fight import Fighter
from rules.model.readied import Trigger
from rules.model.spell import Spell
from rules.model.table import GivenOrder, Order, Table
from rules.parsing.names import pick
from rules.refusal import Meaning, Refusal, Slip, listing


class GiveOrder(FighterAction):
    """`order` comes without its targets, which are named here."""

    verb = "order"
    phases = ("setup", "fighting")
    ends_absence = False
    is_deed = False
    order: Order
    standing: bool = False
    target: str | None = None
    fallback: str | None = None

    @property
    def private(self) -> bool:
        return True

    def needs_turn(self, play: Play) -> bool:
        return False

    def whose(self, play: Play) -> Fighter:
        return order_taker(play.view, self.by)

    def act(self, play: Play, fighter: Fighter) -> None:
        order = self.order
        if not fighter.in_play:
            raise Refusal(f"{fighter.name} is out of this fight, and will get no turn to follow an order in.")
        if order.action in ("defend", "pass") and (self.target or self.fallback or order.weapon):
            raise Refusal(f"An order to {order.action} takes no target or weapon. Leave those out.")
        if order.action == "protect" and not self.target:
            raise Refusal("Say whom to protect, with target.")
        if order.stance and order.waits:
            raise Refusal(f"An order to {order.action} takes no stance. Leave that option out.")
        when = self._when(play)
        spell = self._spell(play, fighter)
        if self.fallback and not self.target:
            raise Refusal("A fallback is for when the target is gone. Give a target too.")
        if not 1 <= order.turns <= limits.ORDER_TURNS:
            raise Refusal(f"An order can be for 1 to {limits.ORDER_TURNS} turns. Give turns within that.")
        play.system.check_order(order)
        armed = fighter.but(weapon=attacks.find_weapon(fighter, order.weapon)) if order.weapon else None
        order = order.but(
            target=self._target(play, fighter, self.target, spell),
            fallback=self._target(play, fighter, self.fallback, spell),
            spell=spell.name if spell else None,
            when=when,
            weapon=armed.weapon_name if armed else None,
            say=speech.checked(play, order.say, fighter, limits.SPEECH) if order.say else None,
            bloodied=order.turns > 1 and condition(fighter) == "bloodied",
        )
        replaced = play.orders(self.standing).get(fighter.id)
        play.given = GivenOrder(fighter=fighter.id, standing=self.standing, order=order, replaced=replaced)
        play.set_order(fighter.id, order, self.standing)
        if replaced and is_anothers(play, fighter):
            tell_of_loss(play, fighter, replaced, "replaced")

    def _when(self, play: Play) -> Trigger | None:
        if self.order.action != "ready":
            if self.order.when:
                raise Refusal("The when option goes with action:ready. Change one of them.")
            return None
        possible = triggers.possible(play.system, play.fight)
        if self.order.when not in possible:
            why = "This fight has no distances, so nobody comes near. " if self.order.when else ""
            meanings = (Meaning(f"When an enemy {when}", {"when": when}) for when in possible)
            raise Slip(f"{why}Say what to wait for, with when.", *meanings)
        return self.order.when

    def _spell(self, play: Play, fighter: Fighter) -> Spell | None:
        order, known = self.order, {spell.name: spell for spell in fighter.sheet.spells}
        if order.action == "ready" and order.spell:
            return spell_to_ready(play, fighter, order.spell, order.weapon)
        if order.action != "cast":
            if order.spell:
                raise Refusal("The spell option goes with action:cast or action:ready. Change one of them.")
            return None
        if order.stance not in (None, "normal"):
            raise Refusal("That stance allows no spell. Leave the stance option out.")
        if not known:
            raise Refusal(f"{fighter.name} has no saved spell to order. Save one first, with /character spell.")
        if not order.spell and len(known) > 1:
            raise Refusal(f"Say which, with spell: {listing(known, 'or')}.")
        spell = pick(order.spell or next(iter(known)), known, f"saved spell of {fighter.name}'s")
        if spell.is_fleeting:
            raise Refusal(
                f"{spell.name} lasts for one attack, so no turn can be spent on it. "
                "To have it used without asking, tap More and then Reactions."
            )
        return spell

    def _target(self, play: Play, fighter: Fighter, typed: str | None, spell: Spell | None) -> int | None:
        if typed is None:
            return None
        target = play.view.find(typed)
        if self.order.action == "protect" and (target.id == fighter.id or target.side != fighter.side):
            raise Refusal(f"An order to protect is for someone else on {fighter.name}'s side. Name an ally.")
        if spell is None or spell.harmful or target.id != fighter.id or self.order.waits:
            attacks.require_target(fighter, target)
        return target.id


def commanded(seen: View, by: str | int | None) -> list[Fighter]:
    """Whose orders the viewer means: one fighter's, or all of their own (for a GM, the NPCs' too)."""
    if by is not None:
        return [own_fighter(seen, by)]
    mine = seen.played
    return mine if seen.is_gm else mine or [own_fighter(seen, None)]


def order_taker(seen: View, by: str | None) -> Fighter:
    """The one of those that a new order is for."""
    if by is not None or not seen.is_gm:
        return own_fighter(seen, by)
    mine = [fighter for fighter in seen.played if fighter.in_play]
    for likely in ([f for f in seen.up if f in mine], [f for f in mine if f.player], mine):
        if len(likely) == 1:
            return likely[0]
    choices = f": {listing((fighter.name for fighter in mine), 'or')}" if mine else ""
    raise Refusal(f"Say whom the order is for, with by{choices}. It goes to a player's fighter only if you name them.")


class ClearOrders(Action):
    rouses = False
    by: str | int | None = None
    kind: Literal["next", "standing"] | None = None  # both if left out

    @property
    def private(self) -> bool:
        return True

    def perform(self, play: Play) -> None:
        self.require_latest_step(play, "The fight has moved on since that button was made. Use /orders clear, with by.")
        for fighter in commanded(play.view, self.by):
            orders = self.orders_of(play.table, fighter)
            for kind in orders:
                play.set_order(fighter.id, None, standing=kind == "standing")
            if orders and is_anothers(play, fighter):
                tell_of_loss(play, fighter, orders.get("next") or orders["standing"], "cleared")
            if self.kind != "standing" and (declaration := play.table.declared.get(fighter.id)):
                lapsing.put(play, fighter.id, None)
                lapsing.withdraw(play, fighter, declaration, "cleared")

    def clears(self, table: Table, fighter: Fighter) -> bool:
        return bool(self.orders_of(table, fighter)) or (self.kind != "standing" and fighter.id in table.declared)

    def orders_of(self, table: Table, fighter: Fighter) -> dict[str, Order]:
        """Those that this would clear, by kind."""
        given = {"next": table.queued.get(fighter.id), "standing": table.standing.get(fighter.id)}
        return {kind: order for kind, order in given.items() if order and self.kind in (None, kind)}
