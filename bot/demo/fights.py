"""The fights that the demo sets up, as the commands that anyone could type."""

from typing import NamedTuple

from rules.refusal import listing

GM, PLAYER, ALLY = "gm", "player", "ally"
DEADLINE_SECONDS = 20
USUAL_GAME = "quad"

Script = tuple[tuple[str, str], ...]

_BY_POST = (
    (ALLY, "/orders standing action:attack"),
    (GM, f"/encounter settings autopilot:true deadline:{DEADLINE_SECONDS}s"),
)


class Scene(NamedTuple):
    """Aria and Borin against foes whom they beat in a few rounds, even if they cast nothing."""

    name: str
    preset: str
    aria: str
    spells: tuple[str, ...]
    borin: str
    squares: tuple[str, str]
    foes: dict[str, str]  # each one's square


SCENES = {
    "quad": Scene(
        name="The Mill Bridge",
        preset="bridge",
        aria="life:12 strength:good agility:very good armour:Chain Mail Coat weapon:Long Sword",
        spells=("Lightning uses:2 damage:1d6+2", "Slumber uses:1 effect:Asleep rounds:2 skip:true helpless:true"),
        borin="life:12 strength:very good agility:good armour:Ring Mail Coat weapon:Halberd",
        squares=("G5", "E6"),
        foes={"Bandit": "H5", "Ogre": "L6"},
    ),
    "quint": Scene(
        name="The Crooked Lantern",
        preset="tavern",
        aria="dx:19 ag:20 st:14 dp:40 weapon:Sabre rank:6 db:7 armour:2/4/3",
        spells=("Thunderbolt uses:2 damage:3d6+4", "Slumber uses:1 effect:Asleep rounds:2 skip:true helpless:true"),
        borin="dx:18 ag:15 st:20 dp:45 weapon:Maul damage_type:C rank:6 db:9 armour:4/6/4",
        squares=("D5", "D6"),
        foes={"Common Fighter": "E4", "Town Guard": "G5"},
    ),
    "any": Scene(
        name="The Broken Shrine",
        preset="ruins",
        aria="life:26 defense:15 weapon:Sabre attack:d20+8 damage:d8+4",
        spells=("Witchfire uses:2 damage:3d6", "Slumber uses:1 effect:Asleep rounds:2 skip:true helpless:true"),
        borin="life:30 defense:14 armour:1 weapon:Maul attack:d20+7 damage:2d6+3",
        squares=("E5", "E7"),
        foes={"Footpad": "F5", "Marsh Hound": "F8", "Bone Caller": "I6"},
    ),
    "5e": Scene(
        name="The Fallen Log",
        preset="forest road",
        aria="level:4 hp:32 ac:16 dex:18 int:16 casting:int slots:4 2 weapon:Rapier +1",
        spells=("Magic Missile", "Scorching Ray", "Fire Bolt"),
        borin="level:4 hp:40 ac:17 str:18 weapon:Greatsword +1",
        squares=("F5", "F6"),
        foes={"Goblin": "G4", "Orc": "G6"},
    ),
}


def sheets(game: str) -> Script:
    scene = SCENES[game]
    return (
        (PLAYER, f"/character {game} name:Aria {scene.aria}"),
        *((PLAYER, f"/character spell character:Aria spell:{spell}") for spell in scene.spells),
        (ALLY, f"/character {game} name:Borin {scene.borin}"),
    )


def setting_up(game: str, post: bool = False) -> Script:
    """The player is made a GM too, so that no button refuses them: not Borin's, nor Undo, nor End the fight."""
    scene = SCENES[game]
    foes = listing(scene.foes).lower()
    return (
        (GM, f"/fight foes:{foes} system:{game} name:{scene.name} pace:live"),
        (GM, f"/encounter gm member:@{PLAYER}"),
        (GM, f"/map new preset:{scene.preset}"),
        *(
            (GM, f"/gm set target:{foe} square:{square} initiative:{9 - place}")
            for place, (foe, square) in enumerate(scene.foes.items())
        ),
        (PLAYER, f"/join character:Aria square:{scene.squares[0]} initiative:15"),
        (ALLY, f"/join character:Borin square:{scene.squares[1]} initiative:12"),
        *(_BY_POST if post else ()),
        (GM, "/encounter begin"),
    )


def cue(post: bool = False) -> tuple[str, str]:
    """The last command, whose card has the first turn's buttons."""
    return GM, f"/encounter settings {'order:declared' if post else 'autopilot:true'}"


def script(game: str, post: bool = False) -> Script:
    return (*sheets(game), *setting_up(game, post), cue(post))


QUAD = READY_TO_PLAY = script("quad")
QUINT = script("quint")
