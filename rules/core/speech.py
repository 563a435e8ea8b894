"""Words in character, and the dice that they hold."""

from collections.abc import Sequence

from rules import limits
from rules.core.play import Play, who
from rules.core.view import concerning, in_sight
from rules.dice import slips
from rules.dice.notation import Expression, parse
from rules.model.events import Acted, InlineRoll, Said, Who
from rules.model.fight import Fighter
from rules.model.order_events import WordsKept, WordsReturned
from rules.parsing.names import clean_text
from rules.parsing.prose import clean_prose, inline_dice, with_dice_replaced
from rules.refusal import Meaning, Refusal, Slip

NOBODY = -1  # the id of a speaker who is no fighter that the channel knows of


def checked(play: Play, typed: str, fighter: Fighter | None, most: int = limits.PROSE, option: str = "say") -> str:
    """The words, cleaned. They are refused if their dice cannot be rolled, and a slip would mend them in `option`."""
    words = clean_prose(typed, most)
    if len(dice := inline_dice(words)) > limits.PROSE_ROLLS:
        raise Refusal(f"One passage can hold at most {limits.PROSE_ROLLS} rolls in double brackets. Use /roll too.")
    for expression in dice:
        try:
            _read(play, expression, fighter)
        except Slip as slip:
            meanings = [
                Meaning(label, {option: with_dice_replaced(words, expression, str(changes["dice"]))})
                for label, changes in slip.meanings
            ]
            raise Slip(str(slip), *meanings) from None
    note_writer(play, play.actor.user)
    return words


def note_writer(play: Play, user: int | None) -> None:
    if user is not None and user not in play.table.writers:
        play.change_table(writers=(*play.table.writers, user))


def spoken(play: Play, speaker: Fighter | str, words: str) -> Said:
    """Under a bare name, it shows nothing of any sheet. Brackets that hold no dice are left as text."""
    fighter = None if isinstance(speaker, str) else speaker
    rolls = []
    for typed in inline_dice(words)[: limits.PROSE_ROLLS]:
        try:
            text, expression = _read(play, typed, fighter)
        except Refusal:
            continue
        rolls.append(InlineRoll(typed, expression.results(play.dice), expression.explain(text)))
    return Said(
        who=Who(NOBODY, speaker) if isinstance(speaker, str) else who(speaker),
        words=words,
        rolls=tuple(rolls),
        portrait=play.table.portrait(fighter) if fighter else None,
    )


def describe_deed(play: Play, fighter: Fighter, what: str) -> None:
    """A deed in its doer's own words. If they hold dice, they are told as a speech is."""
    if inline_dice(what):
        lead_with(play, fighter, checked(play, what, fighter, limits.SPEECH, "what"), len(play.events))
        play.emit(Acted(who=who(fighter), what=""))
    else:
        note_writer(play, play.actor.user)
        play.emit(Acted(who=who(fighter), what=clean_text(what, limits.SPEECH)))


def lead_with(play: Play, fighter: Fighter, words: str, start: int) -> None:
    """Puts the words ahead of the deed whose events began at `start`. They are a secret only if all of it was."""
    after = play.fight.get(fighter.id) or fighter
    said = spoken(play, after, words).but(automatic=play.automatic)
    if not (in_sight(fighter) or in_sight(after)):
        said = said.but(secret=True, confidant=after.player)
    play.events.insert(start, said)


def _read(play: Play, typed: str, fighter: Fighter | None) -> tuple[str, Expression]:
    values = fighter.sheet.numbers() if fighter else {}
    text = slips.as_meant(typed, values, play.system.check_die, play.system.check_values)
    dice = parse(text, values)
    slips.require_a_die(text, dice, play.system.check_die)
    return text, dice


def return_words(play: Play, fighter: Fighter, passages: Sequence[str], quietly: bool = False) -> None:
    """`quietly` is for one who has changed their own mind, which the channel is not told."""
    if passages and fighter.player and not quietly:
        play.emit(concerning(fighter, WordsKept(who=who(fighter))))
    for words in passages:
        play.emit(WordsReturned(who=who(fighter), words=words, secret=True, confidant=fighter.player))
