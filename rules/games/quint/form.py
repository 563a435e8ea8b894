"""A quint sheet from five short answers, which is all that a Discord form can hold."""

from typing import NamedTuple

from rules.games.quint.sheet import Character
from rules.parsing.answers import read_answer


class Answers(NamedTuple):
    name: str = ""
    attributes: str = ""
    dp: str = ""
    weapon: str = ""
    armour: str = ""


def options(answers: Answers) -> dict[str, object]:
    """The same options that /character quint takes."""
    read = (read_answer(question, Character.columns, getattr(answers, question.id)) for question in Character.form)
    return {option: text for typed in read for option, text in typed.items()}
