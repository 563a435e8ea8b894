"""What /help says of each subject, in words that are true of every game."""

from typing import NamedTuple


class Path(NamedTuple):
    title: str
    about: str  # its line in the menu
    text: str
    commands: tuple[str, ...] = ()  # each a command, or a group of them


FRONT = (
    "I run tabletop fights, live or by post. A table needs three things:\n"
    "1. The GM types `/fight foes:{foes}`.\n"
    "2. Players tap **Join**, and the GM taps **Begin**.\n"
    "3. On your turn, tap a button. **More** has all the rest.\n\n"
    "Or ask me, as in `/help topic:how do I run away`."
)
ROLES = {"player": ("I play", "⚔️"), "gm": ("I am the GM", "🎭"), "operator": ("I host the bot", "🛠️")}
SUBJECTS = {
    "player": Path(
        "To play",
        "Joining, and taking a turn",
        "1. Tap **Join** on the fight's card, and pick a fighter.\n"
        "2. When you are pinged, tap a button. The first one is the obvious thing to do.\n"
        "3. **More** has all the rest, such as Ready, Protect and Flee. `/attack`, `/cast` and `/act` are typed.\n\n"
        "Join also has **Make my own**. `/undo` takes back a slip, or asks the GM to. "
        "`/encounter status` shows the field, with fresh buttons.",
        (
            "join",
            "attack",
            "cast",
            "act",
            "move",
            "gear",
            "pass",
            "hold",
            "ready",
            "protect",
            "leave",
            "odds",
            "encounter status",
            "rules",
        ),
    ),
    "gm": Path(
        "To run a fight",
        "Opening one, adding foes, mending mistakes",
        "1. `/fight` opens one here, with the `foes` that you name. Once you have a party, it begins at once.\n"
        "2. The first time, players tap **Join**, and you tap **Begin** or **Ambush**. **Add foes** brings more.\n"
        "3. Play foes with the same buttons, or tap **Autoplay NPCs**. **More** has damage, effects and the rest.\n\n"
        "`/undo` takes back any mistake, `/gm set` corrects anything, and `/encounter forecast` says how it may go.",
        (
            "fight",
            *(f"encounter {verb}" for verb in ("new", "begin", "settings", "forecast", "gm", "end")),
            *("gm", "undo", "redo", "check"),
        ),
    ),
    "sheets": Path(
        "To make a fighter",
        "Forms, pasted stat blocks, spreadsheets, portraits",
        "`/character form` makes a sheet in one short form, and `/character show` has buttons to change it. Your "
        "sheets follow you to every server.\n"
        "Bring in many at once with `/character import` or `/character paste`. A GM's sheets serve as foes too.",
        ("character",),
    ),
    "spells": Path(
        "To cast spells",
        "Saved spells, potions, and effects",
        "`/character spell` saves a spell, a prayer or a potion on your sheet.\n"
        "On your turn, pick it from **Cast a spell**, and pick whom it is for. After that, one button casts it again.\n"
        "`/cast` also takes a spell that you never saved. A GM puts on an effect with `/gm effect`, and ends one with "
        "`/gm cure`.",
        ("character spell", "cast", "dismiss", "gm effect", "gm cure", "rest"),
    ),
    "dice": Path(
        "To roll dice",
        "What you can type, exact odds, and checks",
        "`/roll` rolls them, and `/chance` gives their exact odds. A GM's `/check` gives everyone a **Roll** button.\n"
        "**Keep** `4d6kh3` `2d20kl1` `4d6d1` `d20+5 adv`\n"
        "**Explode** `3d6!` `3d6!!` `3d6!>=5` · **Reroll** `2d6r1` `2d6ro<3` `8d6min2`\n"
        "**Count** `8d10>=7` `5d10 t8 f1` · **Succeed or fail** `d20+5 vs 15` `d100<=45`\n"
        "**More** `(2d6+3)/2` `4dF` `6x4d6kh3` `2d6[fire] and a comment`\n"
        "**In words** `d20+5 dc 15 with advantage` `4d6 drop lowest`",
        ("roll", "chance", "check"),
    ),
    "maps": Path(
        "To fight on a map",
        "A grid, walls and cover, and moving",
        "`/map new` lays a grid, with your own picture or a preset. `/map draw` adds walls, cover and rough ground, "
        "and `/map label` names a place.\n"
        "Move with the **Move** menu or `/move to:D7`. The tracker and `/map show` have the picture.",
        ("map", "move"),
    ),
    "campaign": Path(
        "To keep a party",
        "Wounds, healing and rests between fights",
        "Ending a fight keeps the party, wounds and all. **Bring the party** brings it to the next.\n"
        "Between fights, `/party show` says how everyone is, and `/cast`, `/gm heal` and `/rest` work on them. "
        "A thread shares its channel's party.",
        ("party", "rest", "gm refresh", "encounter history"),
    ),
    "plans": Path(
        "To prepare a fight",
        "Private plans, and how hard they are",
        "`/plan add` puts foes in a plan that only you can see, and `/plan forecast` says how hard the party will "
        "find it.\n"
        "`/encounter new plan:` opens it, and `/plan play` brings it into a fight as a wave.",
        ("plan", "encounter export", "encounter import"),
    ),
    "by post": Path(
        "To play by post",
        "Deadlines, orders, and being away",
        "With `/fight pace:declared`, everyone posts once in any order, and the round plays as one story. "
        "`pace:post` takes turns instead, allies together, with a day for each. "
        "`/encounter settings autopilot:True` plays the foes.\n"
        "`/orders next` plays your turn the moment that it comes, and `/away` keeps anyone from waiting for you. "
        "`/myturns` and `/recap` catch you up, and `/notify` sends a DM when you are up.",
        ("orders", "away", "back", "myturns", "recap", "notify", "encounter pause", "encounter resume"),
    ),
    "prose": Path(
        "To tell the story",
        "Narrating, speaking, and the fight as a page",
        "Tap **Narrate** to tell your turn in prose, and use `/say` to speak at any time. Dice in double brackets, "
        "such as `[[d20+3]]`, are rolled. `/say edit:True` changes or retracts your last post.\n"
        "Already wrote it as a message? Choose **Apps**, then **Add to the story**, from that message's menu.\n"
        "`/encounter log format:story` makes a page of it all.",
        ("say", "act", "character portrait", "recap", "encounter log"),
    ),
    "privacy": Path(
        "Your data",
        "What I keep, a copy of it, and erasing it",
        "I keep your sheets, plans and pictures, and the fights that you take part in. I read no message unless "
        "someone adds it to the story.\n"
        "`/privacy` says what I have of yours, gives you a copy, and erases it if you ask.",
        ("privacy", "character export", "character erase"),
    ),
    "operator": Path(
        "To host the bot",
        "Permissions, the doctor, backups",
        "No tracker, or no map? **Check permissions** says what I lack in this channel, and how to give it.\n\n"
        "On the machine that runs me:\n"
        "`quintain doctor` tests the token and the database, and prints the invite link.\n"
        "`quintain backup FILE` copies the database while I run.\n"
        "`quintain erase USER_ID` hands over one person's data, and erases it.\n\n"
        "If a GM has gone, anyone with Manage Server can take over, with `/encounter gm` and `/party claim`.",
        ("encounter gm", "party claim", "help"),
    ),
}
OTHER_NAMES = {
    "party": "campaign",
    "checks": "dice",
    "story": "prose",
    "narrate": "prose",
    "doctor": "operator",
    "backup": "operator",
    "host": "operator",
}
