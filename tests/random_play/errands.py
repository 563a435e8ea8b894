"""Runs of commands that need one another, and so would seldom succeed by chance. Their options are still random."""

from rules.actions.lifecycle import PACES
from rules.games.registry import SYSTEMS
from tests.random_play import values
from tests.random_play.trails import TRAILS

BETWEEN_FIGHTS = ("rest", "cast", "gm damage", "gm effect", "gm set", "party show", "party remove", "check", "undo")


async def open_a_fight(players):
    random, game, gm = players.random, SYSTEMS[players.game], "gm" if players.chance(0.9) else "cy"
    carry = players.fight is not None and players.chance(0.7)
    await players.type(gm, "encounter new", system=game.key, pace=random.choice(list(PACES)), carry=carry)
    if players.chance(0.6):
        await players.type(gm, "map new", width=random.randint(8, 12), height=random.randint(7, 9))
        await players.use("map draw", gm)
    for who in () if carry and players.chance(0.7) else ("ann", "bea"):
        await players.type(who, "join", character=random.choice(game.ready_made).name)
    if players.game == "5e":
        await bring_a_class(players)
    for options in ({"count": random.randint(1, 2)}, {"hidden": True}):
        await players.type(gm, "gm add", foe=random.choice(game.foes).name, **options)
    await players.type(gm, "encounter settings", autopilot=players.chance(0.5), trust=random.choice(["table", "full"]))
    if players.chance(0.25):
        await players.type(gm, "encounter settings", order="sides")
    if players.chance(0.8):
        await players.type(gm, "encounter begin")


async def make_camp(players):
    await players.type(players.gm(), "encounter end")
    for command in players.random.sample(BETWEEN_FIGHTS, 5):
        await players.use(command)
        if players.chance(0.4):
            await players.tap_something()


async def move_the_fight(players):
    gm = players.gm()
    for command in ("encounter export", "encounter end", "encounter import", "party bring"):
        await players.use(command, gm)


async def prepare_a_plan(players):
    gm, game = players.gm(), SYSTEMS[players.game]
    plan = players.secrets.coin(players.id(gm))
    await players.use("plan save", gm, plan=plan)
    await players.use("plan add", gm, plan=plan, system=game.key, foe=players.random.choice(game.foes).name)
    for command in ("plan export", "plan import", players.random.choice(["plan remove", "plan forecast"])):
        await players.use(command, gm, plan=plan)
    if players.chance(0.5):
        await players.type(gm, "plan play", plan=plan)
    else:
        await players.type(gm, "encounter end")
        await players.type(gm, "encounter new", plan=plan, carry=True)


async def bring_a_caster(players):
    random, who = players.random, players.random.choice(["ann", "bea"])
    name, spell = random.choice(values.NAMES), random.choice(values.SPELLS)
    await players.use(f"character {random.choice(list(SYSTEMS[players.game].sheet_kinds))}", who, name=name)
    await players.type(who, "join", character=name)
    await players.use("character weapon", who, character=name)
    await players.use("character spell", who, character=name, spell=spell, damage=random.choice(values.AMOUNTS))
    await players.type(players.gm(), "gm refresh", target=name)
    await players.use("orders next", who, action="cast", by=name, spell=spell)


async def sustain_a_spell(players):
    if players.fight and players.fight.up:
        gm, caster, effect = players.gm(), players.fight.up[0].name, players.random.choice(values.EFFECTS)
        await players.use("cast", gm, spell="Ward", by=caster, target="party", effect=effect, sustained=True)
        await players.tap_something()
        if players.chance(0.5):
            await players.type(gm, "dismiss", by=caster)
        else:
            await players.type(gm, "gm cure", target="party", name=effect)


async def go_away(players):
    who = players.awaited()
    for command in ("orders standing", "away", "myturns", "notify"):
        await players.use(command, who)
    await players.wait()
    await players.type(who, "back")


async def strike_someone_down(players):
    if players.fight and (characters := [fighter for fighter in players.fight.fighters if fighter.player]):
        victim = players.random.choice(characters)
        await players.type(players.gm(), "gm damage", target=victim.name, amount=str(max(1, victim.life)))


async def bring_a_class(players):
    who, name = players.random.choice(["ann", "bea"]), players.random.choice(values.NAMES)
    chosen = {"class": players.random.choice(values.TEXTS["class"]), "character": name}
    await players.use("character class", who, **chosen)
    await players.tap_something()
    await players.type(who, "join", character=name)


async def start_in_one_line(players):
    gm = players.gm()
    if players.chance(0.7):
        await players.type(gm, "encounter end")
    await players.use("fight", gm, foes=players.random.choice(values.TEXTS["foes"]))
    await players.tap_something()


async def think_better_of_it(players):
    who = players.awaited()
    await players.use(players.random.choice(["pass", "move", "hold", "ready", "protect", "attack"]), who)
    await players.type(who, "undo")
    await players.tap_something()


async def strike_one_who_can_react(players):
    if players.fight and len(players.fight.fighters) > 1:
        reacting = [f for f in players.fight.fighters if any(spell.is_reaction for spell in f.sheet.spells)]
        target = players.random.choice(reacting or players.fight.fighters)
        attacker = players.random.choice([other for other in players.fight.fighters if other is not target])
        await players.type(players.gm(), "attack", by=attacker.name, target=target.name, free=True)


async def follow_a_trail(players):
    trails = [trail for trail in TRAILS.values() if trail.anywhere or trail.game == players.game]
    await players.follow(players.random.choice(trails))


ERRANDS = (
    *(make_camp, move_the_fight, prepare_a_plan, bring_a_caster, sustain_a_spell, go_away, strike_someone_down),
    *(bring_a_class, start_in_one_line, think_better_of_it, strike_one_who_can_react, follow_a_trail),
)
