"""The fights that the demo sets up."""

GM, PLAYER = "gm", "player"

Script = tuple[tuple[str, str], ...]

QUAD: Script = (
    (GM, "/encounter new system:quad name:The Ford distance:30"),
    (PLAYER, "/join character:Hunter"),
    (GM, "/gm add foe:Bandit"),
    (GM, "/encounter begin"),
)
QUINT: Script = (
    (GM, "/encounter new system:quint name:The Toll Gate"),
    (PLAYER, "/join character:Duellist"),
    (GM, "/gm add foe:Common Fighter"),
    (GM, "/encounter begin"),
)
READY_TO_PLAY: Script = (
    (GM, "/encounter new system:quint name:The Toll Gate"),
    (PLAYER, "/character quint name:Aria dx:17 ag:17 st:14 dp:40 weapon:Sabre rank:4 db:6 armour:2/4/3"),
    (PLAYER, "/join initiative:15"),
    (GM, "/gm add foe:Town Guard"),
    (GM, "/gm add foe:Common Fighter"),
    (GM, "/encounter begin"),
)
