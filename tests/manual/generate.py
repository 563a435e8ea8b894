"""Writes the command reference from the command tree, and the rules pages from what /rules shows."""

import asyncio
from itertools import groupby
from pathlib import Path

from discord import AppCommandType

from bot.demo.stage import open_stage
from cogs.ui.options import commands_of
from rules.embeds.insight import SOURCES
from rules.insight.lookup import BOOKS

DOCS = Path(__file__).parents[2] / "docs"
NOTICE = "<!-- Made by python -m tests.manual.generate. Edit the source, not this page. -->"
KINDS = {"string": "text", "integer": "number", "boolean": "true or false", "user": "a member", "attachment": "a file"}
INTRODUCTION = """Options in **bold** are needed. A description that starts with "GM" is for the fight's GMs alone.

Names have autocomplete, and match whatever their case or spacing: an exact name first, then a unique beginning.
`by` is the fighter who acts. Left out, it is your fighter who is up, else your only one; for a GM, whoever is up."""


def _values(option):
    if option.choices:
        return ", ".join(f"`{choice.value}`" for choice in option.choices)
    if option.max_value is None:
        return KINDS[option.type.name]
    if option.type.name == "string":
        return f"up to {option.max_value} characters"
    return f"{option.min_value:,} to {option.max_value:,}"


def _command(name, command):
    lines = [f"## /{name}", "", command.description, ""]
    if command.parameters:
        lines += ["| Option | Takes | Meaning |", "|---|---|---|"]
        for option in command.parameters:
            title = f"**`{option.display_name}`**" if option.required else f"`{option.display_name}`"
            lines.append(f"| {title} | {_values(option)} | {option.description} |")
        lines.append("")
    return lines


def _reference(commands, menus):
    contents = " · ".join(f"[/{name}](#{name.replace(' ', '-')})" for name in commands)
    entries = [line for name, command in commands.items() for line in _command(name, command)]
    on_messages = f"On any message, under Apps: {', '.join(f'**{menu.name}**' for menu in menus)}."
    return ["# Commands", "", INTRODUCTION, "", contents, "", on_messages, "", *entries]


def _rulebook(book):
    lines = [f"# {book.title}", "", f"{book.credit} {book.lacking}".strip(), ""]
    for (section, source), topics in groupby(book.topics, key=lambda topic: (topic.section, topic.source)):
        lines += [f"## {section}", "", f"*{SOURCES[source]}.*", ""]
        lines += [f"- **{f'{topic.code}. ' * bool(topic.code)}{topic.title}.** {topic.text}" for topic in topics]
        lines.append("")
    return lines


def pages(bot):
    made = {"commands.md": _reference(commands_of(bot), bot.tree.get_commands(type=AppCommandType.message))}
    made |= {f"rules-{name}.md": _rulebook(book) for name, book in BOOKS.items()}
    return {DOCS / name: "\n".join([NOTICE, "", *lines]) for name, lines in made.items()}


async def main():
    async with open_stage() as stage:
        return pages(stage.bot)


if __name__ == "__main__":
    for path, text in asyncio.run(main()).items():
        path.write_text(text, encoding="utf-8")
