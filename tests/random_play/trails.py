"""A way to every button, menu and form. Random play follows these with interruptions, and test_trails.py without.

A line is a command, or taps parted by `>`, as `Entry.is_a` reads them. A tap that opens a form ends in `[its topic]`.
"""

import re
from typing import NamedTuple

from rules.games.registry import SYSTEMS


class Step(NamedTuple):
    who: str
    wanted: str
    form: str | None


class Trail(NamedTuple):
    game: str  # in which it is known to lead all the way
    script: str
    anywhere: bool = True

    def steps(self, game):
        """{hero}, {friend} and {foe} are that game's own."""
        hero, friend, *_ = SYSTEMS[game].ready_made
        script = self.script.format(game=game, hero=hero.name, friend=friend.name, foe=SYSTEMS[game].foes[0].name)
        for who, line in re.findall(r"^\s*(\w+): (.+)$", script, re.MULTILINE):
            for step in [line] if line.startswith("/") else line.split(" > "):
                wanted, form = re.fullmatch(r"(.+?)(?: \[(\w+)\])?", step).groups()
                yield Step(who, wanted, form)


def duel(hero="{hero}", foe="{foe}", options="", before=""):
    """Ann is up, then Bea, then a foe called Brute."""
    return f"""
        gm: /encounter end
        gm: /encounter new system:{{game}} pace:live {options}
        gm: /encounter settings autopilot:false reactions:ask trust:full
        ann: /join character:{hero} initiative:30
        bea: /join character:{{friend}} initiative:20
        gm: /gm add foe:{foe} name:Brute life:200 initiative:10
        {before}
        gm: /encounter begin
    """


SETTING_UP = """
    gm: /encounter end
    gm: /fight system:{game} pace:live
    gm: foes > foemenu > foe > form foesearch [foesearch] > form foelist [foelist] > form madeup [madeup]
    ann: join > pick
    bea: join > form rename [rename]
    cy: join > form joining [joining]
    ann: /character statblock name:Fern hit:50 dp:20
    ann: /character show name:Fern
    ann: joinas
    gm: /fight foes:2 {foe}
    gm: fight > ambush > spring > more > now > end
    gm: /encounter new system:{game}
    gm: bring > foes > foe
    gm: /encounter status
    gm: begin
    gm: /encounter end
    gm: rest
    gm: /encounter history
    gm: oldlog > story > sharedstory
"""
A_GMS_PANEL = """
    gm: more > picked Brute > correct damage [damage] > correct heal [heal] > correct effect > afflict
    gm: correct cure > cure > correct effect > correct othereffect [othereffect] > gmpanel > correct check [check]
    gm: keeping > settings > setting > typedsettings [settings]
    gm: more > pause > resume
    gm: /check dice:d6 vs 9 who:party
    ann: check
    bea: check
    gm: failed > correct flee
    gm: /undo
    gm: /encounter status
    gm: more > redo > undo
    gm: /gm add foe:{foe} name:Lackey initiative:5
    gm: more > picked Brute > correct flee > parting > blow
"""
A_PLAYERS_PANEL = """
    ann: more > ownsheet > menu ready > panel > menu ready > menu ready 3
    ann: ready
    bea: more > menu protect > protect
    ann: release
    gm: /encounter settings reactions:off
    gm: autoplay
    gm: /gm heal target:party amount:99
    ann: more > hold
    ann: /undo
    ann: more > words [act]
    gm: ruleon
    bea: engage
    bea: /undo
    bea: askundo
    gm: allowundo
    bea: pass
    bea: /undo
    bea: more > flee
    ann: more > surrender
"""
WRITING = """
    ann: /say [say]
    ann: more > editpost [post]
    ann: /say words:Only talk [[dd]]
    ann: reuse [say]
    bea: /orders next action:pass
    ann: /roll dice:1d20 5
    ann: meant
    ann: /pass
    gm: /undo
    gm: unorder
    ann: narrate [narrate]
    ann: /character paste [paste]
    gm: more > settings > typedsettings [settings] > mend [settings]
    ann: /help
    ann: help
    ann: /privacy
    ann: privacy copy
"""
DECLARING = """
    gm: /encounter settings order:declared
    gm: /gm skip
    gm: /gm skip
    gm: /gm skip
    ann: myturn > engage > undeclare
    ann: /act what:swings from the rafters
    bea: engage
    gm: resolve > resolve Carry on
    gm: /undo
    gm: /encounter settings order:sides
"""
CASTING = """
    ann: /cast spell:Ward target:Brute damage:1 effect:Warded sustained:true
    ann: keepspell
    gm: /gm skip
    gm: /gm skip
    ann: more > dismiss
    ann: spell Ember > aim
    gm: /gm skip
    gm: /gm skip
    ann: again
    ann: /character show name:Mage
    ann: form sheet [sheet] > form spell [spell] > editspell > revisespell remove
"""
REACTING = """
    bea: more > menu reactions > reaction never > menu reactions > reaction ask
    ann: more > stance
    gm: /attack by:Brute target:Duellist free:true rolled:10 40 8
    bea: reply
    gm: /attack by:Sellsword target:Brute free:true rolled:1 99 10
    gm: injury
    gm: /gm add foe:Warlock initiative:40
    gm: /gm skip
    gm: /gm skip
    gm: /gm skip
    gm: spells
"""
THROWING = """
    ann: /gear action:wield weapon:unarmed
    ann: more > throw
    gm: /gm skip
    gm: /gm skip
    ann: fetch
    gm: /gm skip target:Cutpurse
    bea: move
    gm: /gm skip target:Hunter
    gm: more > picked Brute > unhorse > more > picked Brute > mount
    ann: retrieve
    gm: /undo
    ann: more > menu weapon > wield
"""
RULING = """
    gm: /gm add foe:Door life:9
    ann: /attack target:Door
    gm: ruling
"""
# After each, an undo gives Ann her turn back.
MANOEUVRES = "".join(
    f"ann: more > {verb}\ngm: /undo\n" for verb in ("dodge", "dash", "disengage", "assist", "wrestle", "use", "hide")
)
IN_TROUBLE = """
    gm: /gm cure target:Burglar name:Invisible
    gm: /encounter settings reactions:off
    gm: /attack by:Brute target:Burglar weapon:Constrict free:true rolled:19
    ann: more > escape
    gm: /undo
    gm: /gm cure target:Burglar name:Grappled
    gm: /gm effect target:Burglar name:Prone
    ann: more > standup
    gm: /gm set target:Rogue life:0
    ann: more > stabilise
    gm: /undo
    gm: /gm skip
    bea: deathsave
"""
AFTERCARE = """
    gm: page open > legend
    gm: /undo
    gm: /gm add foe:Troll initiative:1
    gm: /gm damage target:Troll amount:200
    ann: burn
    gm: /gm set target:Rogue life:0
    gm: /gm remove target:Brute
    ann: tend
    gm: /encounter end
    gm: /gm set target:Cleric life:1
    gm: /rest kind:short
    ann: hitdie
"""
CLASSES = """
    cy: /join
    cy: classes > train Fighter > form classed [classed] > choose
    ann: /character class character:Fern class:Druid 4
    ann: /join character:Fern initiative:40
    gm: /gm skip
    gm: /gm skip
    gm: /gm skip
    gm: /gm skip
    ann: more > feature Wild Shape
    gm: /gm skip
    gm: /gm skip
    gm: /gm skip
    gm: /gm skip
    ann: more > unshape
"""
PLANNING = """
    gm: /plan add plan:Crypt system:{game} foe:{foe}
    gm: /plan show
    gm: plan > planforecast > planuse
"""
ON_A_MAP = """
    ann: more > map
    ann: walk
    ann: more > page status
"""
SIDE_BY_SIDE = """
    gm: /map new width:9 height:7
    gm: /gm set target:Burglar square:D4
    gm: /gm set target:Rogue square:D5
    gm: /gm set target:Brute square:E4
    gm: /gm effect target:Burglar name:Invisible
"""
BESIDE_A_SNAKE = duel("Burglar", "Constrictor Snake", before=SIDE_BY_SIDE)

TRAILS = {
    "setting up": Trail("quint", SETTING_UP),
    "a GM's panel": Trail("quad", duel(options="distance:0") + A_GMS_PANEL),
    "a player's panel": Trail("quint", duel() + A_PLAYERS_PANEL),
    "writing": Trail("quint", duel() + WRITING),
    "declaring": Trail("any", duel() + DECLARING),
    "casting": Trail("quint", duel("Mage") + CASTING, anywhere=False),
    "planning": Trail("any", duel() + PLANNING),
    "a map": Trail("quad", duel(before="gm: /map new width:9 height:7") + ON_A_MAP),
    "reacting": Trail("quint", duel() + REACTING, anywhere=False),
    "throwing": Trail("quad", duel("Cutpurse", "Lancer", "distance:10") + THROWING, anywhere=False),
    "ruling": Trail("any", duel() + RULING, anywhere=False),
    "manoeuvres": Trail("5e", BESIDE_A_SNAKE + MANOEUVRES + IN_TROUBLE, anywhere=False),
    "aftercare": Trail("5e", duel("Cleric", "Adult Red Dragon") + AFTERCARE, anywhere=False),
    "classes": Trail("5e", duel(foe="Orc") + CLASSES, anywhere=False),
}
