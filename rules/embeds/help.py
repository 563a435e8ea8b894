"""/help: the answer to a question, and a page for each subject and command, with only what the game in play uses."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from discord import Embed
from discord.app_commands import Command

from rules.embeds.cards import Card
from rules.embeds.control import MENU_OPTIONS, Control
from rules.embeds.help_answers import Answer, answers_in, answers_to, nearest_to
from rules.embeds.help_paths import FRONT, OTHER_NAMES, ROLES, SUBJECTS, Path
from rules.embeds.insight import topic_block
from rules.embeds.layout import paged
from rules.games.base import Game
from rules.games.registry import SYSTEMS
from rules.insight import scope
from rules.insight.lookup import rules_about
from rules.insight.matching import query
from rules.insight.questions import subject_of
from rules.parsing.names import key, suggest
from rules.refusal import Refusal, listing, quote
from rules.wording.text import PURPLE, sentence

Commands = Mapping[str, Command[Any, ..., Any]]

PATHS = {name: (path.title, path.text) for name, path in SUBJECTS.items()}
PERMISSIONS = "permissions"
_ANSWERS_SHOWN, _TOPICS_SHOWN, _COMMANDS_SHOWN, _VALUES_SHOWN = 2, 2, 6, 6
_MORE = "/help also takes a question, a command's name, or any word on a card. /rules looks up a rule."


def help_card(topic: str | None, commands: Commands, playing: str | None = None) -> Embed:
    embed = help_page(topic, commands, playing).embed
    assert embed is not None
    return embed


def help_page(topic: str | None, commands: Commands, playing: str | None = None) -> Card:
    game = SYSTEMS[playing] if playing else None
    if topic is None:
        here = f"\n\nThis channel plays **{game.title}**, so that is all that I show here." if game else ""
        return _page("Quintain", [FRONT.format(foes=_some_foes(game)) + here], game)
    wanted, as_command = topic.strip().removeprefix("/"), topic.strip().startswith("/")
    paths = {} if as_command else _paths(None)
    paths |= {other: paths[name] for other, name in OTHER_NAMES.items() if name in paths}
    if path := next((path for name, path in paths.items() if key(name) == key(wanted)), None):
        return _path_page(path, commands, game)
    if named := next((name for name in commands if key(name) == key(wanted)), None):
        return _command_page(named, commands[named], game)
    if begun := [name for name in suggest(wanted, paths) if len(wanted) > 2 and query(wanted).is_in(name)]:
        return _path_page(paths[begun[0]], commands, game)
    return _search_page(topic, commands, game) if as_command else _question_page(wanted, commands, game)


def topics(commands: Commands, playing: str | None) -> list[str]:
    """For autocomplete."""
    game = SYSTEMS[playing] if playing else None
    return [*_paths(game), PERMISSIONS, *(f"/{name}" for name in _used(commands, game))]


def ways_on(playing: str | None, commands: Commands | None = None) -> list[list[Control]]:
    """The controls under every page."""
    paths = _paths(SYSTEMS[playing] if playing else None)
    subjects = [(path.title, name, path.about) for name, path in paths.items() if name not in ROLES]
    subjects.append(("Check permissions", PERMISSIONS, "What I can do in this channel"))
    rows = [
        [Control(label, "help", name, emoji) for name, (label, emoji) in ROLES.items()],
        [Control("Pick a subject", "help", "subjects", options=tuple(subjects[:MENU_OPTIONS]))],
    ]
    if commands:
        options = tuple((f"/{name}", f"/{name}", command.description) for name, command in commands.items())
        rows.insert(0, [Control("See a command's options", "help", "commands", options=options[:MENU_OPTIONS])])
    return rows


def commands_about(topic: str, commands: Commands, playing: str | None = None) -> list[str]:
    """Those whose descriptions hold the words, and then those whose options do."""
    wanted, game = query(topic), SYSTEMS[playing] if playing else None
    used = _used(commands, game)
    about = {name: f"{name} {command.description}" for name, command in used.items()}
    options = {name: " ".join(_options(name, command, game)) for name, command in used.items()}
    ways = ((about, False), (options, False), (about, True))
    found = (name for texts, loosely in ways for name, text in texts.items() if wanted.is_in(text, loosely))
    return list(dict.fromkeys(found))[:_COMMANDS_SHOWN]


def _some_foes(game: Game | None) -> str:
    """An example that `/fight` would take here."""
    names = [foe.name.lower() for foe in game.foes] if game else []
    return f"{names[0]} x2" if names and not any("guard" in name for name in names) else "two guards"


def _used(commands: Commands, game: Game | None) -> Commands:
    return {name: command for name, command in commands.items() if not game or scope.uses_command(game, name)}


def _paths(game: Game | None) -> dict[str, Path]:
    """The game in play has a page too, as has each game where none is."""
    games = {
        each.key: Path(
            sentence(each.title),
            sentence(each.about) if each.about else "Its own commands",
            f"{each.rulebook.guide}\n`/rules` has every rule, and says whether it is printed or ours.".strip(),
            (*scope.own_commands(each), "rules"),
        )
        for each in ([game] if game else SYSTEMS.values())
    }
    return games | SUBJECTS


def _page(title: str, blocks: Iterable[str], game: Game | None, commands: Commands | None = None) -> Card:
    return Card(paged(title, blocks, PURPLE, _MORE)[0], controls=ways_on(game.key if game else None, commands))


def _path_page(path: Path, commands: Commands, game: Game | None) -> Card:
    wanted, text = list(path.commands), path.text
    if game and path is SUBJECTS["player"]:
        wanted += [command.name for command in game.commands]
    if game and path is SUBJECTS["dice"] and game.ready_made and (values := list(game.ready_made[0].numbers())):
        text += f"\n**Your sheet's values** {' '.join(f'`{value}`' for value in values[:_VALUES_SHOWN])}…"
    used = _used(commands, game)
    listed = {name: used[name] for each in wanted for name in used if each in (name, name.partition(" ")[0])}
    card = _page(path.title, [text], game, listed)
    if path is SUBJECTS["operator"]:
        return card._replace(controls=[[Control("Check permissions", "help", PERMISSIONS, "🔑")], *card.controls])
    return card


def _options(name: str, command: Command[Any, ..., Any], game: Game | None) -> list[str]:
    lines = []
    for option in command.parameters:
        about = scope.meaning(game, name, option.name, option.description) if game else option.description
        if about is None:
            continue
        choices = [c.name for c in option.choices if not game or scope.uses_choice(game, name, option.name, c.name)]
        unsaid = choices and not all(choice in about for choice in choices)
        line = f"`{option.display_name}`{' (needed)' if option.required else ''} {about}"
        lines.append(f"{line} ({listing(choices, 'or')})" if unsaid else line)
    return lines


def _command_page(name: str, command: Command[Any, ..., Any], game: Game | None) -> Card:
    """Another game's is shown to whoever asks for it by name."""
    if game and not scope.uses_command(game, name):
        note = f"*This channel plays {game.title}, which has no use for it.*"
        return _page(f"/{name}", [command.description, note, "", *_options(name, command, None)], game)
    taps = [answer.how for answer in answers_in(game.key if game else None) if answer.command == name]
    return _page(f"/{name}", [command.description, *taps[:1], "", *_options(name, command, game)], game)


def _question_page(question: str, commands: Commands, game: Game | None) -> Card:
    is_group = any(name.startswith(f"{question.lower()} ") for name in commands)
    if not is_group and (answers := answers_to(question, game.key if game else None)):
        return _answer_page(question, answers, commands, game)
    if (subject := subject_of(question).lower()) in _used(commands, game):
        return _command_page(subject, commands[subject], game)
    return _search_page(question, commands, game)


def _answer_page(question: str, answers: Sequence[Answer], commands: Commands, game: Game | None) -> Card:
    """The best answer, then the game's rule of that name, then the next best."""
    best, *others = answers[:_ANSWERS_SHOWN]
    subject = subject_of(question)
    found = rules_about(question, game.key if game else None)
    rules = [hit for hit in found if query(subject).is_in(hit.topic.title, loosely=True)]
    blocks = [best.how, *map(topic_block, rules[:1]), *(f"\n**{other.title}**\n{other.how}" for other in others)]
    return _page(best.title, blocks, game, {answer.command: commands[answer.command] for answer in (best, *others)})


def _search_page(topic: str, commands: Commands, game: Game | None) -> Card:
    wanted, playing = topic.strip().removeprefix("/"), game.key if game else None
    related = suggest(wanted, _used(commands, game))
    hits = [] if topic.startswith("/") else rules_about(wanted, playing)[:_TOPICS_SHOWN]
    hits[1:] = [hit for hit in hits[1:] if query(wanted).is_in(hit.topic.title)]
    if len(wanted) < 3 and hits:  # such as HA, which is also in "character"
        related = []
    is_question = subject_of(wanted) != wanted
    if not (related or (is_question and hits)):
        related = commands_about(subject_of(wanted), commands, playing)
    if len(related) == 1 and not hits:
        return _command_page(related[0], commands[related[0]], game)
    if not (related or hits):
        if nearest := nearest_to(wanted, playing):
            return _answer_page(wanted, nearest, commands, game)
        raise Refusal(f"I have no help on {quote(topic)}. Try other words, /rules, or {listing(PATHS, 'or')}.")
    lines = [*map(topic_block, hits), "", *(f"`/{name}` {commands[name].description}" for name in related)]
    return _page("Help", lines, game, {name: commands[name] for name in related})
