"""Forms. All that one needs is in its id, so it can be sent after a restart."""

import re
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import discord

FORMAT = 1
_TITLE, _LABEL, _NOTE, LONGEST = 45, 45, 100, 4_000
_ID = re.compile(r"f(?P<format>[0-9]+):(?P<topic>[a-z]+):[0-9a-f]+:(?P<argument>.*)")

Answers = Mapping[str, str]


class Field(NamedTuple):
    id: str
    label: str
    value: str = ""
    example: str = ""
    most: int = 100
    needed: bool = False
    long: bool = False  # of several lines
    note: str = ""
    options: Sequence[tuple[str, str]] = ()  # labels and values, which make it a menu


class Form(NamedTuple):
    title: str
    fields: Sequence[Field]  # at most five


class FormTopic(NamedTuple):
    """Both are given the form's argument, which can be 50 characters long. Either may refuse."""

    build: Callable[[discord.Interaction, str], Awaitable[Form]]
    submit: Callable[[discord.Interaction, str, Answers], Awaitable[None]]


class Submission(NamedTuple):
    format: int
    topic: str
    argument: str
    answers: Answers


def modal(form: Form, topic: str, argument: str, nonce: int, answers: Answers) -> discord.ui.Modal:
    """The nonce makes each opening a new form to the user's client, so that no older draft shows in it."""
    title = form.title if len(form.title) <= _TITLE else form.title[: _TITLE - 1] + "…"
    made = discord.ui.Modal(title=title, custom_id=f"f{FORMAT}:{topic}:{nonce:x}:{argument}")
    for field in form.fields:
        entry = _entry(field, answers.get(field.id, field.value))
        made.add_item(
            discord.ui.Label(text=field.label[:_LABEL], description=field.note[:_NOTE] or None, component=entry)
        )
    made.stop()  # so that discord.py does not keep it
    return made


def _entry(field: Field, value: str) -> discord.ui.Item[Any]:
    if field.options:
        options = [discord.SelectOption(label=label, value=own, default=own == value) for label, own in field.options]
        return discord.ui.Select(
            custom_id=field.id, options=options, required=field.needed, min_values=int(field.needed)
        )
    return discord.ui.TextInput(
        custom_id=field.id,
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        placeholder=field.example[:_NOTE] or None,
        default=value[:LONGEST] or None,
        max_length=min(LONGEST, max(field.most, len(value))),
        required=field.needed,
    )


def submission(interaction: discord.Interaction) -> Submission | None:
    if interaction.type is not discord.InteractionType.modal_submit:
        return None
    data: Any = interaction.data
    found = _ID.fullmatch(data["custom_id"])
    return found and Submission(int(found["format"]), found["topic"], found["argument"], dict(_answers(data)))


def _answers(node: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    if "value" in node or "values" in node:
        yield node["custom_id"], node.get("value") or "".join(node.get("values") or ())
    for child in filter(None, [node.get("component"), *node.get("components", ())]):
        yield from _answers(child)
