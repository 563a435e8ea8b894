"""Declarations that leave the table: played, taken back, or overtaken. No word of one is lost."""

from rules.actions.base import is_anothers
from rules.actions.rehearsal import action_of
from rules.core import speech
from rules.core.autoplay.orders import tell_player
from rules.core.flow import declared, waiting
from rules.core.play import Play, who
from rules.core.view import concerning
from rules.model.declaration import Declaration
from rules.model.fight import Fighter
from rules.model.round_events import DeclarationLapsed, Lapse
from rules.model.table import Step
from rules.refusal import Refusal


def put(play: Play, fighter_id: int, declaration: Declaration | None) -> None:
    others = {id_: kept for id_, kept in play.table.declared.items() if id_ != fighter_id}
    play.change_table(declared=others | {fighter_id: declaration} if declaration else others)


def use(play: Play, fighter_id: int, left: Declaration | None = None) -> None:
    """An undo of this step gives it back."""
    play.used_declarations.setdefault(fighter_id, play.table.declared[fighter_id])
    put(play, fighter_id, left)


def tell_of_loss(play: Play, fighter: Fighter, declaration: Declaration, why: Lapse) -> None:
    """The card shows a fall or a lost turn, so those are worth a line and a ping only if there are words to return."""
    plain_to_see = why in ("fallen", "lost", "over")
    fighter = fighter.but(player=declaration.player)
    if fighter.player and (declaration.words or not plain_to_see):
        play.emit(concerning(fighter, DeclarationLapsed(who=who(fighter), why=why)))
        tell_player(play, fighter)
    speech.return_words(play, fighter, declaration.words)


def withdraw(play: Play, fighter: Fighter, declaration: Declaration, why: Lapse) -> None:
    """By a person, who may be its own player or a GM."""
    if is_anothers(play, fighter):
        tell_of_loss(play, fighter, declaration, why)
    else:
        speech.return_words(play, fighter, declaration.words, quietly=True)


def drop_lapsed(play: Play) -> None:
    for id_, declaration in play.table.declared.items():
        present = play.fight.get(id_)
        if why := _lapse(play, present, declaration):
            use(play, id_)
            if fighter := present or play.before.fight.get(id_):
                tell_of_loss(play, fighter, declaration, why)
        elif declaration.release != waiting.release():
            put(play, id_, declaration.but(release=waiting.release()))


def _lapse(play: Play, fighter: Fighter | None, declaration: Declaration) -> Lapse | None:
    """One who is only down keeps theirs, as they may be healed before their turn."""
    if declaration.round > play.fight.round or play.fight.phase == "setup":
        return "undone"
    if fighter is None or not fighter.in_play:
        return "fallen"
    if not declared.applies(play.fight, play.table):
        return "over" if play.table.settings.order == "declared" else "setting"
    if fighter.turn == "done" or declaration.round < play.fight.round:
        return "lost" if fighter.standing else "fallen"
    if fighter.player != declaration.player:
        return "handed"
    return None if declaration.release == waiting.release() or _still_reads(declaration) else "upgrade"


def _still_reads(declaration: Declaration) -> bool:
    """It has rolled no die, so unlike a suspended action it can be played by newer rules."""
    try:
        for deed in declaration.deeds:
            action_of(deed)
    except Refusal:
        return False
    return True


def rewind(play: Play, step: Step, redo: bool) -> None:
    """After the fight has been restored. One that has been changed since the step is newer, and stays."""
    if redo:
        for id_, used in step.declarations.items():
            if play.table.declared.get(id_) == used and _lapse(play, play.fight.get(id_), used):
                put(play, id_, None)
        return
    drop_lapsed(play)
    for id_, used in step.declarations.items():
        if play.table.declared.get(id_, used).deeds == used.deeds:
            put(play, id_, used)
