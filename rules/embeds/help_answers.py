"""What /help answers to a question: the command for each thing that people want to do, and its tap."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from rules.games.base import Game
from rules.games.registry import SYSTEMS
from rules.insight import scope
from rules.insight.questions import Index

_COMMON_FOES = ("goblin", "orc", "dragon", "skeleton", "zombie", "bandit", "wolves", "ogre", "troll")


class Answer(NamedTuple):
    typed: str  # a command, with any options that make it this answer
    title: str
    text: str  # follows the command
    cues: str  # words that ask for it, as `questions.Index` reads them
    needs: Callable[[Game], bool] = lambda game: True  # beyond the command itself

    @property
    def command(self) -> str:
        return self.typed.partition(":")[0].rpartition(" ")[0] if ":" in self.typed else self.typed

    @property
    def how(self) -> str:
        return f"`/{self.typed}`{'' if self.text[0] in ',.' else ' '}{self.text}"


def _has_classes(game: Game) -> bool:
    return scope.uses_command(game, "character class")


_PLAYING = (
    Answer(
        "join",
        "To join a fight",
        ", or tap **Join** on the fight's card and pick a fighter. You need no sheet.",
        "join, rejoin, new someone, mid fight, enter|into fight|game, sign up, take part, participate, add "
        "me|myself, count me in, i play, pregen|premade|pregenerated, ready made, pick|choose character, "
        "late|latecomer, let me in, let me in fight, play two|second character",
    ),
    Answer(
        "attack",
        "To attack",
        ", or tap the first button on your turn's card. Its menu picks another target, and I make every roll.",
        "attack, hit, strike, stab, shoot, swing, slash, punch, kill, throw, smash, fire at|arrow, "
        "attack|hit|shoot|kill|fight foe, target, take my turn, roll attack|hit, use weapon",
    ),
    Answer(
        "cast",
        "To cast a spell, or use a potion",
        ", or pick it from **Cast a spell** on your turn's card. `/cast heal:2d4` does one that you never saved.",
        "cast, spell, magic, potion, drink, scroll, pray, heal, heal ally|myself|me, use item|ability|power, cast "
        "spell, fireball, buff, bandage, first aid, help|save downed|fallen|unconscious|dead ally, upcast, bonus "
        "action",
    ),
    Answer(
        "act",
        "To do anything else",
        ", or tap **More**, then **Something else**, and say it in your own words. The GM taps **Rule on it**.",
        "something|anything else, improvise, stunt, creative, custom|other action, climb, jump, push, shove, grab, "
        "grapple, trip, tackle, disarm, taunt, intimidate, persuade, negotiate, search, sneak, kick|open door, lever, "
        "swing rope|chandelier, i hide, not button",
    ),
    Answer(
        "move",
        "To move",
        ", or tap **Move toward** or pick from **Move**. On a map, **More** has **Move to a square**.",
        "move, walk, approach, charge, advance, close|closer|nearer to, closer, close distance|gap, step, run "
        "to|toward, go square|toward, back off|away, move away, take|behind cover, too far, out range|reach, move "
        "token|character, dash, disengage",
    ),
    Answer(
        "gear action:wield",
        "To change weapons",
        ", or tap **More**, then **Another weapon**. It is free on your turn.",
        "change|switch|swap|different|another|other weapon, wield, equip, draw weapon, unsheathe",
    ),
    Answer(
        "gear action:retrieve",
        "To get a thrown weapon back",
        ", or tap **Retrieve** or **Fetch**.",
        "retrieve, fetch, pick up, weapon back, threw|thrown weapon back",
        lambda game: "retrieve" in game.actions,
    ),
    Answer(
        "gear action:mount",
        "To ride",
        ", or tap **Mount** under **More**. `/gear action:dismount` gets you down.",
        "horse, mount, dismount, ride, horseback, saddle",
        lambda game: "mount" in game.actions,
    ),
    Answer(
        "pass",
        "To end your turn",
        ", or tap **Pass** or **End turn**.",
        "pass, end|skip my turn, end turn, nothing, im done, done turn, not|dont act|anything",
    ),
    Answer(
        "hold",
        "To act later in the round",
        ", or tap **More**, then **Hold**.",
        "hold, delay, wait, go|act later|last|after, delay|hold turn, postpone",
    ),
    Answer(
        "ready",
        "To wait for your moment",
        ", or tap **More**, then **Ready**. It holds an attack or a spell until an enemy attacks, casts or comes "
        "near, or until you tap **Now**.",
        "ready, overwatch, trigger, hold|ready|prepare shot|attack|action|spell|fire, wait|hold until|till, "
        "attack|shoot|strike when|if|soon comes|moves|approaches|appears|charges|casts, interrupt",
    ),
    Answer(
        "protect",
        "To protect an ally",
        ", or tap **More**, then **Protect**. Attacks aimed at them come at you until your next turn.",
        "protect, bodyguard, intercept, protect|guard|shield|cover|defend ally|someone|him|her|healer|wizard|mage, "
        "take hit|blow for|instead, stand over|front, tank",
    ),
    Answer(
        "stance",
        "To fight defensively, or all out",
        ", or tap **Defend Only** or **Attack Only**, on the card or under **More**.",
        "stance, defend, dodge, aggressive, reckless, all out, attack|defend only, berserk",
    ),
    Answer(
        "character spell takes:reaction",
        "To parry, or react",
        "saves a parry, a block or a ward, with its `defense` or `armour`. When it would stop a blow I ask you: tap "
        "it, or **Decline**. **More**, then **Reactions**, sets it to always or never.",
        "parry, defend, dodge, block, react, reaction, ward, riposte, counter, counterspell, deflect, decline, "
        "shield spell, parry|block attack|blow, opportunity attack",
    ),
    Answer(
        "save",
        "To roll a saving throw",
        ", or tap **Death save** when you are dying.",
        "saving throw, dead save, roll|make save, dex|con|wis|str|int|cha save, stabilise|stabilize",
    ),
    Answer(
        "cast spell:Rage",
        "To use a class feature",
        ", or tap its button, or pick it from the menu of spells. One that is free plays itself, and I ask about one "
        "that follows a roll. `/rules` explains each.",
        "feature, rage, smite, ki, sneak attack, action surge, second wind, wild shape, lay hands, inspiration, "
        "metamagic, class ability|feature",
        _has_classes,
    ),
    Answer(
        "leave",
        "To flee or surrender",
        ", or tap **More**, then **Flee** or **Surrender**. A GM picks who first.",
        "leave, flee, fled, escape, retreat, surrender, yield, quit, withdraw, run away|off, give up, get out, "
        "leave|exit|quit|escape fight, foe flee|surrender, run for it",
    ),
    Answer(
        "dismiss",
        "To end your spell",
        ", or tap **End** and its name under **More**.",
        "dismiss, end|cancel|remove spell|concentration|concentrating, sustain, concentration",
    ),
    Answer(
        "undo",
        "To take back a mistake",
        ", or as a GM tap **More**, then **Undo**. A player may have to tap **Ask the GM**.",
        "undo, mistake, oops, wrong, accident|accidentally, misclick, revert, rewind, take|go back, messed|screwed "
        "up, didnt mean, cancel, reopen, wrong target|button|foe, undo|cancel attack|move|turn",
    ),
    Answer("redo", "To put back what was undone", ", or tap **Redo**. The dice stay as they were.", "redo, undid"),
    Answer(
        "encounter status",
        "To see how the fight stands",
        ", or tap **More**, then **Status**. It has fresh buttons, and the pinned tracker shows the same.",
        "status, tracker, whose|who|whos turn|next|go|goes|first|up, turn|initiative order, much|many|my|see life, "
        "life left, buttons gone|lost|missing|disappeared|where|scrolled, what round, is|not my turn, see|how "
        "hurt|wounded foe, slots|uses left, many slots|uses, see buttons",
    ),
    Answer(
        "encounter status",
        "To find everything else",
        "has fresh buttons. Tap **More** there, on any turn's card or on the tracker, for a private panel with all "
        "that you may do.",
        "more, more button|menu|do, panel, what can do, options",
    ),
    Answer(
        "odds",
        "To know your chances",
        "gives an attack's exact odds. Players get them once the GM shows foes' numbers.",
        "odds, chance, likely, probability, chance|odds|likely hit|attack",
    ),
    Answer(
        "roll",
        "To roll dice",
        ", as in `/roll dice:2d6+3`. `private:True` shows it only to you, and `secret:True` to the GM too.",
        "roll, dice, roll dice, roll hide|private, roll advantage",
    ),
    Answer(
        "chance",
        "To know the odds of any dice",
        ", as in `/chance dice:d20+5 vs 15`.",
        "chance|odds|probability|average dice|roll, histogram",
    ),
    Answer(
        "help",
        "To see every command",
        "has a menu of subjects, and each lists its commands.",
        "commands, see|everyone commands, tutorial",
    ),
    Answer(
        "rules",
        "To look up a rule",
        "lists this game's, and takes any word on a card.",
        "rulebook, see|read|where rules, look up, what|which foe there|available, bestiary",
    ),
)
_SHEETS = (
    Answer(
        "character class",
        "To build a character, or level up",
        ", or tap **Join**, then **Build by class**. On a sheet's card, tap **Class and level**.",
        "class, what|which|pick|choose class, level, level up, gain level, multiclass, subclass, species|race, "
        "make|play|be barbarian|bard|cleric|druid|monk|paladin|ranger|rogue|sorcerer|warlock|wizard, make level "
        "character",
    ),
    Answer(
        "character form",
        "To make or change a character",
        ", or tap **Join**, then **Make my own**. On a sheet's card, tap **Edit**.",
        "class, make|new|own|custom|change|rename character, change stats|armour|scores, my own, change my name, "
        "level up, make|custom|homebrew|own foe, edit, make mage|warrior|archer|healer, equip|wear|buy armour",
    ),
    Answer(
        "character import",
        "To bring a character from a PDF",
        "takes D&D Beyond's PDF export, or the official fillable sheet. Import it again after a level.",
        "pdf, beyond|dndbeyond|ddb, import|upload|load|bring character, fillable",
        _has_classes,
    ),
    Answer(
        "character import",
        "To bring sheets from a file",
        "reads a spreadsheet, or a file that `/character export` gave.",
        "import, upload, spreadsheet|csv|excel|xlsx, import|upload|load character|foe, pdf",
    ),
    Answer(
        "character paste",
        "To paste a stat block",
        "opens a form for one, or for rows of a spreadsheet.",
        "paste, statblock, stat block, copy foe",
    ),
    Answer(
        "character show",
        "To see your sheet",
        ", or tap **More**, then **Sheet**. `/character list` has all of yours.",
        "see|check|where character|stats|inventory, my stats, what spell|weapon have",
    ),
    Answer(
        "character spell",
        "To save a spell or a potion",
        ", or tap **Add a spell** on your sheet's card. `does` takes its effect in words, such as `+2 damage`.",
        "add|make|save|learn|new|change|remove|custom|homebrew spell|potion|ability|power, spellbook",
    ),
    Answer(
        "character weapon",
        "To add a weapon to a sheet",
        ", or tap **Edit** on the sheet's card.",
        "add|new|second|buy|bought|found|remove|give weapon",
    ),
    Answer(
        "character portrait",
        "To give a character a picture",
        "takes one, which shows when they speak.",
        "picture, character|upload|add picture",
    ),
    Answer(
        "character delete",
        "To delete a sheet",
        "hands it back as a file, in case you regret it.",
        "remove my|old character, rid character",
    ),
    Answer(
        "character export", "To keep a copy of your sheets", "gives them as a file.", "export|download|backup character"
    ),
)
_RUNNING = (
    Answer(
        "fight",
        "To start a fight",
        "takes `foes` as you would say them, and asks which game the first time. "
        "Players tap **Join**, and you tap **Begin**.",
        "start, start|new|make|open|run|setup fight|game, set up, get started, i be|become gm, "
        "change|switch|choose|pick|different game|system, im gm, im gm what do",
    ),
    Answer(
        "encounter begin",
        "To roll initiative",
        ", or tap **Begin**. **Ambush** begins with a surprise round.",
        "initiative, roll initiative, ambush, surprise, everyone joined|ready, start first turn|round",
    ),
    Answer(
        "gm add",
        "To add foes",
        ", or tap **Add foes**, on the setup card or under **More**. It works at any time.",
        "add|more|another|spawn|summon|bring|put|extra|new foe, reinforcements, spawn, add hide foe, add ally",
    ),
    Answer(
        "gm damage",
        "To deal damage",
        ", or tap **More**, pick who, and tap **Damage**.",
        "damage, trap, fall|fell, hurt, lava, deal|apply|take damage, reduce|subtract|lower|lose life, damage "
        "foe|someone|everyone, lost life",
    ),
    Answer(
        "gm heal",
        "To give back life",
        ", or as a GM tap **More**, pick who, and tap **Heal**. A player heals with `/cast`.",
        "heal foe|someone, restore|give|regain life, gm heal, temporary|temp life, give life|points back",
    ),
    Answer(
        "gm effect",
        "To put on an effect",
        ", or as a GM tap **More**, pick who, and tap **Effect**. A spell can leave one too.",
        "effect, condition, for round, debuff, curse, paralyse|paralyze, sleep, slow, on fire, penalty, bonus, "
        "status effect, apply|add|give effect|condition, effect foe|someone, give someone hit|defense",
    ),
    Answer(
        "gm effect does:+2 damage",
        "To say an effect in words",
        "takes phrases such as `resists all damage` or `immune to Stunned`, and suggests them as you type. So does "
        "`/character spell`.",
        "resist|resistance|resistant, immune|immunity, vulnerable|vulnerability, extra|bonus|half|double damage, does "
        "option, resist|resistance|immune damage|effect",
    ),
    Answer(
        "gm cure",
        "To end an effect",
        ", or as a GM tap **More**, pick who, and tap **Cure**.",
        "cure, remove|end|clear|rid|cure|lift|longer effect|condition|curse|injury, wake, dispel",
    ),
    Answer(
        "gm set",
        "To correct a fighter",
        "changes life, initiative, side, square, name or player. `status:up` raises the dead.",
        "change|set|wrong life|initiative|side, change|set foe life|name, rename, rename foe, revive|resurrect, "
        "raise|back dead|life, reorder, switch side, give|hand control, teleport, weaker|stronger|tougher, make foe "
        "weaker|stronger|tougher, typo life|name",
    ),
    Answer(
        "gm set hidden:True",
        "To hide or reveal a foe",
        ", or tap **More**, pick who, and tap **Hide** or **Reveal**. `/fight` reads `a hidden troll` too.",
        "hide, reveal, unhide, hide|reveal foe, make foe hide",
    ),
    Answer(
        "gm remove",
        "To take someone out of the fight",
        ", or tap **More**, pick who, and tap **Remove**.",
        "remove, remove|rid foe|someone, remove from fight, too many foe",
    ),
    Answer(
        "gm skip",
        "To skip someone's turn",
        "passes for whoever is up. A GM may also tap that fighter's buttons for them.",
        "skip, afk, skip someone|foe|their|his|her, someone not|isnt|wont responding|answering|here|posting, "
        "unresponsive, stuck, stalled, someone slow|vanished|disappeared",
    ),
    Answer(
        "gm play",
        "To have the foes play themselves",
        ", or tap **Autoplay NPCs**. `/encounter settings autopilot:True` does so on every turn.",
        "autopilot, autoplay, automatic|automatically|automate|auto, foe themselves|automatically|automate|auto|ai, "
        "play|run|control foe",
    ),
    Answer(
        "gm injuries",
        "To use an injury table",
        "loads your own, which is then rolled for you. With none, tap **Record injury**.",
        "injury table, grievous",
    ),
    Answer(
        "check",
        "To ask for a roll",
        ", or tap **More**, pick who, and tap **Check**. Each player taps **Roll**, and you tap **Those who failed**.",
        "check, morale, ask|request|call|make|have roll someone|everyone|party, everyone|group|party roll, "
        "skill|ability check|test|roll, perception|stealth",
    ),
    Answer(
        "encounter end",
        "To end the fight",
        ", or tap **End the fight**, under **More** or on the last card.",
        "end|cancel|abort|remove fight|game, fight over|done, won|victory, wrap up, everyone foe dead, reset, were "
        "done",
    ),
    Answer(
        "encounter pause",
        "To pause",
        ", or tap **More**, then **Pause**. It stops the clock and automatic play.",
        "pause, break, freeze, end clock|deadline|tonight|night|evening",
    ),
    Answer(
        "encounter resume", "To carry on after a pause", ", or tap **Resume**.", "resume, unpause, continue, carry on"
    ),
    Answer(
        "encounter settings",
        "To change how the fight is run",
        ", or tap **More**, then **Settings**. `foe_life:numbers` shows foes' life, and `trust:full` lets players "
        "roll their own dice.",
        "settings, configure, see|hide foe life|numbers, own|real|physical dice, house rule, off|disable reaction, "
        "trust, cheat",
    ),
    Answer(
        "encounter settings deadline:24h",
        "To limit how long a turn takes",
        ", or tap **More**, then **Settings**. When time runs out, the fighter follows their standing order, or keeps "
        "safe.",
        "deadline, timer, time limit, timeout, clock, too long, weekend, long turn",
    ),
    Answer(
        "encounter gm",
        "To share or hand over running it",
        "adds or removes a co-GM. Anyone with Manage Server can add themselves.",
        "cogm, co|another|second|other|add|change|transfer|assistant|two gm, ally|someone gm, gm too|also, gm "
        "left|gone|quit, take over",
    ),
    Answer(
        "encounter forecast",
        "To see how hard a fight is",
        "plays it out many times. `/plan forecast` does so for one that you are preparing.",
        "forecast, difficulty|difficult, balance, hard|easy|deadly|fair|tough, tpk, simulate, chance|odds|will "
        "win|survive",
    ),
    Answer(
        "encounter log",
        "To read the whole fight",
        "gives every roll as a file, and `format:story` a page to read.",
        "log, transcript, story, see|previous|earlier rolls",
    ),
    Answer(
        "encounter history",
        "To find a past fight",
        "lists them, each with its log and its **Story**.",
        "history, past|old|previous|earlier fight",
    ),
    Answer(
        "encounter export",
        "To keep a fight, or move it",
        "gives a file, which `/encounter import` opens in any channel. Every step is saved without it.",
        "export, save|download|backup fight|game|progress, move|another|different channel|server",
    ),
    Answer(
        "map new",
        "To lay a map",
        "takes a preset, or your own picture.",
        "map, add|make|new|upload|own|use map, map picture",
    ),
    Answer(
        "map draw",
        "To draw on the map",
        "adds walls, cover and rough ground. `/map label` names a place.",
        "wall, terrain, obstacle, draw, add|draw|put wall|cover|terrain",
    ),
    Answer(
        "map show",
        "To see the map",
        ", or tap **More**, then **Show map**.",
        "see|where map, where am|everyone|foe, far away",
    ),
    Answer("map remove", "To take the map away", "plays on without one.", "remove|rid|without map"),
    Answer(
        "rest",
        "To rest the party",
        ", or tap **Rest the party** once a fight has ended.",
        "rest, camp, recover, heal|restore party|everyone, heal between|after fight, uses|slots|spell back, recharge",
    ),
    Answer("party show", "To see the party", ", or between fights tap **Show the party**.", "party, see party"),
    Answer(
        "party bring",
        "To bring the party to the next fight",
        ", or tap **Bring the party**. `/fight` brings it by itself, wounds and all.",
        "bring|keep|same|carry party|character|wounds, carry over, next fight, character next time|session",
    ),
    Answer(
        "plan add",
        "To prepare a fight",
        "puts foes in a private plan. Name the plan in `/fight` to open it.",
        "plan, prepare|prep, prepare|plan|prep fight, in advance fight, ahead time, beforehand",
    ),
)
_BY_POST = (
    Answer(
        "fight pace:declared",
        "To have everyone post once a round",
        "opens a fight whose buttons declare a turn, in any order. The round plays when the last is in, or a GM taps "
        "**Resolve**. In an open fight, use `/encounter settings order:declared`.",
        "declare|declaration, declared round, simultaneous|simultaneously, same time, everyone once, any order, "
        "resolve, resolve round, pbp, by post, async|asynchronous, forum",
    ),
    Answer(
        "orders next",
        "To give your turn in advance",
        "plays it the moment that it comes.",
        "orders, queue, turn|action|attack|move advance|ahead|early, preload, before my turn",
    ),
    Answer(
        "orders standing",
        "To say what you do when you are not there",
        "is followed whenever time runs out, or you are away.",
        "standing order, default action, miss turn|deadline, always attack",
    ),
    Answer(
        "orders show",
        "To see what is ordered or declared",
        ", or in a declared round tap **My turn**.",
        "see|what orders|declared|declaration",
    ),
    Answer(
        "orders clear",
        "To take back an order or a declaration",
        ", or in a declared round tap **Start again**.",
        "cancel|clear|remove|change orders|declaration|declared",
    ),
    Answer(
        "away",
        "To be away",
        "keeps the fight from waiting for you, until `/back`.",
        "away, vacation|holiday, absent, busy, offline, travel, im|be gone|afk, cant|wont play|post|around, dont "
        "wait, without me, bed, got|have go",
    ),
    Answer("back", "To come back", "has the fight wait for your turns again.", "im|am back, returned"),
    Answer(
        "myturns",
        "To see what waits on you",
        "lists every such fight, in any server.",
        "my turns|fights waiting|which|everyone, waiting on|for me, across|everyone|other my games|servers",
    ),
    Answer(
        "recap",
        "To catch up",
        "tells what has happened since you last acted.",
        "recap, catch up, what missed, happened since|last|far|while, summary|summarise|summarize",
    ),
    Answer(
        "notify",
        "To be told when you are up",
        "sends a DM when a turn with a deadline comes, and at its reminder.",
        "notify|notification, remind|reminder, alert, ping, gm|message|tell|ping me turn",
    ),
    Answer(
        "say",
        "To speak, or narrate",
        "speaks at any time, and costs no turn. Tap **Narrate** to tell your turn in prose.",
        "say, speak|talk, shout, narrate, describe, roleplay|rp, dialogue, prose, flavour|flavor, write, speak|talk "
        "character|foe, describe|narrate attack",
    ),
    Answer(
        "say edit:True",
        "To change what you wrote",
        ", or tap **More**, then **Edit my last post**. Emptying it retracts it.",
        "typo, retract, reword, change|remove post|message|wrote|said|prose|narration",
    ),
    Answer(
        "help topic:permissions",
        "If I am not working here",
        "says what I lack in this channel, and how to give it. `/help topic:operator` is for whoever hosts me.",
        "permission, invite, install, host, bot not|isnt|wont|broken|down, no|missing tracker",
    ),
    Answer(
        "privacy",
        "To see or erase your data",
        "has **Get a copy** and **Erase my data**.",
        "privacy, data, gdpr, forget me, remove data|account|everything",
    ),
)
ANSWERS = (*_PLAYING, *_SHEETS, *_RUNNING, *_BY_POST)


def answers_in(playing: str | None) -> list[Answer]:
    if playing is None:
        return list(ANSWERS)
    game = SYSTEMS[playing]
    return [answer for answer in ANSWERS if scope.uses_command(game, answer.command) and answer.needs(game)]


def answers_to(question: str, playing: str | None) -> list[Answer]:
    """The best first, from the game in play alone."""
    answers = answers_in(playing)
    by_option = [answer for answer in answers if f" {question.lower()}:" in answer.typed]
    return by_option or [answers[place] for place in _index(playing).rank(question)]


def nearest_to(question: str, playing: str | None) -> list[Answer]:
    """For one that meets no cue: those that have the most of its words."""
    answers = answers_in(playing)
    return [answers[place] for place in _index(playing).nearest(question)]


@cache
def _index(playing: str | None) -> Index:
    games = [SYSTEMS[playing]] if playing else SYSTEMS.values()
    kinds = {
        "spell": [spell.name for game in games for sheet in game.ready_made for spell in sheet.spells],
        "foe": [*_COMMON_FOES, *(foe.name for game in games for foe in game.foes)],
        "effect": [effect.name for game in games for effect in game.usual_effects],
    }
    return Index([(answer.cues, f"{answer.title} {answer.text}") for answer in answers_in(playing)], kinds)
