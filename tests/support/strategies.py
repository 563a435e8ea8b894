"""Random fights, and random commands for them, legal or not."""

from contextlib import suppress
from typing import NamedTuple

from hypothesis import strategies as st

from rules.actions import arrivals, casting, deeds, gm, lifecycle, mapping, orders, reacting, table
from rules.actions.declaring import Resolve
from rules.actions.history import AskToUndo, Rewind
from rules.actions.moving import Walk
from rules.campaign.training import train
from rules.choices.panel import MENUS, offers_for
from rules.choices.turn import Choices
from rules.choices.verbs import action_for
from rules.core.flow import waiting
from rules.core.view import view
from rules.embeds.control import unfolded
from rules.embeds.turn_controls import controls
from rules.games.quad.movement import Move, Retrieve, Ride
from rules.games.quint.stances import TakeStance
from rules.games.registry import SYSTEMS
from rules.model.table import Button, Order
from rules.model.training import Training
from rules.refusal import Refusal
from tests.support.game import ANN, BEA, CY, GM, STRANGER, Game

AWAITED = "whoever is up"
DEADLINE, REMINDER = "the deadline falls", "the reminder falls"


class Tap(NamedTuple):
    """One of the buttons or menu entries that the turn's card has by then, whichever game's it is."""

    index: int

    def action(self, game):
        encounter, actions = game.encounter, []
        for control in (control for row in controls(encounter, view(encounter)) for control in row):
            button = Button(encounter.id, encounter.version, control.fighter)
            for argument in [value for _, value, _ in control.options] or [control.argument]:
                actions.append(action_for(SYSTEMS[game.fight.system], *unfolded(control.verb, argument), button))
        actions = [action for action in actions if action and not isinstance(action, lifecycle.End)]
        return nth(actions or [deeds.Pass()], self.index)


class InThePanel(NamedTuple):
    """One of the entries that More has by then for whoever is awaited, followed through any menus."""

    index: int

    def action(self, game):
        encounter = game.encounter
        for fighter in waiting.awaited(game.fight, game.table)[:1]:
            choices = Choices(encounter, fighter)
            offer = nth(offers_for(choices), self.index)
            while offer.verb == "menu":
                key, _, chosen = offer.argument.partition(" ")
                offer = nth(MENUS[key].offers(choices, chosen), self.index // 7)
            button = Button(encounter.id, encounter.version, fighter.id)
            return action_for(choices.system, offer.verb, offer.argument, button) or deeds.Pass()
        return deeds.Pass()


class SavedSpell(NamedTuple):
    """One of those that whoever is up has by then."""

    index: int
    target: str | None

    def action(self, game):
        spells = [spell.name for fighter in game.fight.up[:1] for spell in fighter.sheet.spells]
        return casting.Cast(spell=nth(spells, self.index), target=self.target) if spells else deeds.Engage()


class Reinforce(NamedTuple):
    """With one of the game's own foes."""

    index: int
    options: dict

    def action(self, game):
        return arrivals.AddFoes(foe=nth(SYSTEMS[game.fight.system].foes, self.index).name, **self.options)


def nth(choices, index):
    return choices[index % len(choices)]


def maybe(strategy):
    return st.one_of(st.none(), st.none(), strategy)


def one(*values):
    return st.sampled_from(values)


names = one("Aria", "Borin", "Orc 1", "Orc 2", "Wolf", "Imp", "Orc", "nobody")
groups = names | one("party", "foes", "Aria, Wolf")
amounts = one("1", "4", "2d6", "d10-5", "25", "-3", "lots")
weapons = one("unarmed", "Bow", "Dagger", "Knife", "Spear", "Broad", "Wand")
effects = one("Bleeding", "Stunned", "Blessed", "Prone", "Grappled", "Frightened", "Invisible")
squares = one(*(f"{column}{row}" for column in "ACDEFI" for row in (1, 3, 4, 5, 7)))
indices = st.integers(0, 400)
stances = one("normal", "defend", "attack")
sides = one("party", "foes", "beasts")
rounds, numbers, flag = maybe(st.integers(1, 3)), st.integers(-12, 25), st.booleans()
does = one("+2 damage", "resists fire", "advantage on attacks", "+1 damage, immune to fire")
classes = one("Barbarian 5", "Bard 5", "Druid 4", "Monk 5", "Paladin 5", "Rogue 5", "Sorcerer 5", "Warlock 5")
rarely = one(False, False, False, True)

lasting = {"modifier": numbers, "defense": numbers, "armour": numbers, "skip": rarely, "helpless": rarely}
sustaining = {"turn_damage": amounts, "turn_heal": amounts, "sustained": flag, "until": one("bearer", "caster")}

turn_deeds = st.one_of(
    st.builds(Tap, indices),
    st.builds(Tap, st.integers(0, 6)),
    st.builds(SavedSpell, indices, maybe(groups)),
    st.builds(InThePanel, indices),
    st.builds(SavedSpell, indices, names),
    st.builds(reacting.Ready, when=one("attacks", "casts", "comes near", "the bell rings"), target=maybe(names))
    | st.builds(reacting.Protect, ally=names),
    st.builds(
        casting.Cast,
        spell=effects,
        target=maybe(groups),
        effect=effects,
        rounds=rounds,
        options=st.fixed_dictionaries({}, optional=lasting | sustaining),
    ),
    st.builds(Walk, to=squares) | st.just(casting.Dismiss()),
    st.just(deeds.Engage()),
    st.just(deeds.Pass()),
    st.builds(deeds.Attack, target=names, weapon=maybe(weapons), modifier=maybe(numbers), free=rarely),
    st.builds(deeds.Attack, target=names, by=maybe(names), rolled=one("1 6", "6 1", "00", "3 00 9", "1 99 10")),
    st.builds(
        casting.Cast, spell=effects, target=maybe(groups), damage=maybe(amounts), heal=maybe(amounts), rounds=rounds
    ),
    st.builds(deeds.Hold, after=maybe(names)),
    st.builds(deeds.Wield, weapon=weapons),
    st.builds(deeds.Leave, surrender=flag) | st.just(deeds.Act(what="*waves* @everyone")),
    st.builds(Move, toward=maybe(names), away_from=maybe(names)) | st.just(Retrieve()) | st.builds(Ride, mount=flag),
    st.builds(TakeStance, stance=stances, keep=rarely),
)
plans = st.one_of(
    st.builds(
        orders.GiveOrder,
        order=st.builds(
            Order, action=one("attack", "attack", "defend", "pass", "cast"), stance=maybe(stances), turns=one(1, 1, 3)
        ),
        target=maybe(names),
        standing=flag,
    ),
    st.builds(table.SetAway, away=flag),
    st.just(orders.ClearOrders()),
    st.builds(TakeStance, stance=stances, keep=rarely),
)
settings = st.builds(
    table.Configure,
    changes=st.one_of(
        st.fixed_dictionaries({"order": one("strict", "blocks", "sides", "declared")}),
        st.fixed_dictionaries({"autopilot": flag, "reactions": one("ask", "auto", "off")}),
        st.fixed_dictionaries({"initiative": one("once", "each"), "foe_life": one("words", "numbers")}),
        st.fixed_dictionaries({"deadline": one(0, 60), "trust": one("strict", "table", "full")}),
    ),
)
corrections = st.one_of(
    st.builds(gm.Damage, target=groups, amount=amounts, damage_type=maybe(one("P", "C"))),
    st.builds(gm.Heal, target=groups, amount=amounts),
    st.builds(gm.Afflict, target=groups, name=effects, rounds=rounds, damage=maybe(amounts), skip=rarely),
    st.builds(gm.Afflict, target=groups, name=effects, rounds=rounds, heal=maybe(amounts), hidden=flag, **lasting),
    st.builds(gm.Afflict, target=groups, name=effects, rounds=rounds, does=does),
    st.builds(mapping.Draw, terrain=one("wall", "cover", "rough", "clear"), squares=squares | one("E1-E7", "C3:F5")),
    st.builds(gm.Set, target=names, square=squares) | one(mapping.RemoveMap(), mapping.LayMap(width=9, height=7)),
    st.builds(gm.Cure, target=groups, name=effects) | st.builds(gm.Remove, target=names),
    st.builds(gm.Set, target=names, initiative=numbers),
    st.builds(gm.Set, target=names, life=maybe(numbers), side=maybe(sides), hidden=maybe(flag), name=maybe(names)),
    st.builds(gm.Set, target=names, player=maybe(one(ANN, CY)), status=maybe(one("up", "down", "dead", "fled"))),
    st.builds(gm.Skip, target=maybe(names)) | one(gm.PlayNpcs(), Resolve()),
    st.builds(
        Reinforce, indices, st.fixed_dictionaries({"name": names, "hidden": rarely, "initiative": maybe(numbers)})
    ),
    settings | one(table.Pause(), table.Resume()),
)
joins = st.builds(arrivals.Join, sheet=one(*(system.ready_made[0] for system in SYSTEMS.values())))
people = one(GM, ANN, BEA, CY, STRANGER)

turn_steps = st.tuples(st.just(AWAITED), turn_deeds)
steps = st.one_of(
    turn_steps,
    turn_steps.map(tuple),  # one_of flattens and drops repeats, but not through a map, so this doubles their share
    st.tuples(st.just(GM), corrections),
    st.tuples(people, turn_deeds | plans | corrections | joins),
    st.tuples(one(GM, ANN, BEA), plans),
    st.tuples(st.none(), one(DEADLINE, REMINDER)),
).map(tuple)
rewinds = st.tuples(st.just(GM), one(Rewind(), Rewind(), Rewind(redo=True), lifecycle.End())) | st.tuples(
    one(ANN, BEA), one(Rewind(), AskToUndo())
)
scripts = st.lists(steps, min_size=15, max_size=40)
scripts_with_undo = st.lists(steps | steps.map(tuple) | rewinds.map(tuple), min_size=15, max_size=40)


@st.composite
def games(draw, systems=tuple(SYSTEMS)):
    """Ann's Aria and Bea's Borin against two Orcs, a Wolf and a hidden Imp, in any game, and half the time on a map."""
    system = SYSTEMS[draw(one(*systems))]
    pace = draw(one("live", "post", "live", "post", "declared"))
    game = Game(system.key, draw(st.integers(0, 999)), pace=pace, distance=draw(one(0, 15, 45)))
    if draw(flag):
        game.do(mapping.LayMap(width=9, height=7))
    game.set(autopilot=draw(flag))
    for name, player in (("Aria", ANN), ("Borin", BEA)):
        sheet = draw(one(*system.ready_made))
        if system.key == "5e" and draw(flag):
            sheet = train({}, name, Training(draw(classes)))
        game.add(sheet.but(name=name), player, initiative=None)
    for name, options in (("Orc", {"count": 2}), ("Wolf", {}), ("Imp", {"hidden": True})):
        foe = draw(
            one(*system.foes).filter(lambda sheet: sheet.span <= 2 or not game.fight.grid)
        )  # or there is no room
        game.add(foe, name=name, initiative=None, **options)
    return game.begin(surprise=draw(maybe(one("party", "foes"))))


def resolved(action, game):
    return action.action(game) if isinstance(action, Tap | InThePanel | SavedSpell | Reinforce) else action


def take(game, step):
    """The log entry, or none if the step was refused."""
    user, action = step
    if user is None:
        due = game.encounter.deadline if action == DEADLINE else game.encounter.next_alarm
        return None if due is None else game.ring(max(due, game.now))
    if user == AWAITED:
        user = next((fighter.player for fighter in waiting.awaited(game.fight, game.table)), None) or GM
    with suppress(Refusal):
        return game.do(resolved(action, game), user)
    return None
