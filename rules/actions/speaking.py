"""Speaking in character, which costs nothing and waits for no turn."""

from collections.abc import Sequence

from rules.actions.base import EVERY_PHASE, Action, FighterAction, require_whole_action
from rules.core import speech
from rules.core.play import Play, who
from rules.core.view import View, in_sight
from rules.model.events import Acted, NameGiven
from rules.model.fight import Fighter
from rules.parsing.names import clean_name, key, pick
from rules.parsing.prose import clean_prose
from rules.refusal import Refusal, listing

NARRATOR = "The GM"
_LONGEST_MESSAGE = 4_000  # Discord's own limit, with Nitro


def speaker(seen: View, name: str | None, party: Sequence[Fighter] = ()) -> Fighter | str:
    """Whom the viewer speaks as: a fighter, a member of the party who missed the fight or, for a GM, any name."""
    present = {key(fighter.name) for fighter in seen.fighters}
    cast = [*seen.fighters, *(member.but(id=speech.NOBODY) for member in party if key(member.name) not in present)]
    own = [fighter for fighter in cast if fighter.player == seen.viewer]
    if not (own or seen.is_gm):
        raise Refusal("You have no fighter here to speak as. Bring one in with /join.")
    if name is None:
        return _obvious(seen, own)
    if not seen.is_gm:
        hint = "A player speaks only as their own."
        return pick(name, {fighter.name: fighter for fighter in own}, "fighter of yours", hint)
    name = clean_name(name)
    # Only a whole name reaches a hidden fighter or a player's, so that a new name cannot be taken for one.
    exact = [f for f in cast if key(f.name) == key(name)]
    begun = [f for f in cast if key(f.name).startswith(key(name)) and in_sight(f) and not f.player]
    return (exact or begun)[0] if len(exact or begun) == 1 else name


def _obvious(seen: View, own: list[Fighter]) -> Fighter | str:
    if seen.is_gm:
        voices = [fighter for fighter in (*seen.up, *own) if fighter.player in (None, seen.viewer)]
        return next(filter(in_sight, voices), NARRATOR)
    for likely in ([fighter for fighter in seen.up if fighter in own][:1], [f for f in own if f.standing], own):
        if len(likely) == 1:
            return likely[0]
    raise Refusal(f"Say who is speaking, with as: {listing((fighter.name for fighter in own), 'or')}.")


class Speak(Action):
    """After a fight it is that fight's epilogue. Where there has been none, it goes in the party's log."""

    phases = EVERY_PHASE
    rouses = False
    words: str
    name: str | None = None
    party: Sequence[Fighter] = ()  # between fights

    def perform(self, play: Play) -> None:
        voice = speaker(play.view, self.name, self.party)
        if isinstance(voice, Fighter) and not in_sight(voice):
            play.emit(NameGiven(who=who(voice)))
            voice = voice.name
        words = speech.checked(play, self.words, None if isinstance(voice, str) else voice, option="words")
        play.emit(speech.spoken(play, voice, words))


class AddToStory(Action):
    """An ordinary message, which the channel has already seen. It goes under its author's fighter, or their name."""

    phases = EVERY_PHASE
    rouses = False
    words: str
    message: int
    author: int
    author_name: str

    def perform(self, play: Play) -> None:
        if not play.is_gm and self.author != play.actor.user:
            raise Refusal("Only its author or this fight's GM can add a message to the story. Ask one of them.")
        if not play.is_gm and all(fighter.player != self.author for fighter in play.view.fighters):
            raise Refusal("You have no fighter here. Bring one in with /join, or ask the GM to add your message.")
        seen = play.public
        own = [fighter for fighter in (*seen.up, *seen.fighters) if fighter.player == self.author]
        name = NARRATOR if self.author in play.table.gms else self.author_name
        said = speech.spoken(play, own[0] if own else name, clean_prose(self.words, _LONGEST_MESSAGE))
        play.emit(said.but(author=self.author, message=self.message))
        speech.note_writer(play, self.author)
        if any(self.author in play.table.users_for(f) for f in play.fight.up):
            play.summoned.append(self.author)


class Improvise(FighterAction):
    """A turn spent on whatever its `say` tells."""

    verb = "action"

    def act(self, play: Play, fighter: Fighter) -> None:
        require_whole_action(fighter)
        play.emit(Acted(who=who(fighter), what=""))
        play.system.after_action(play, fighter)


class SetPortrait(Action):
    """For the copies of one of the actor's sheets that are already here. It is no undo step."""

    phases = EVERY_PHASE
    rouses = False
    sheet: str
    portrait: str | None

    def copies(self, seen: View) -> list[Fighter]:
        return [f for f in seen.played if key(f.sheet.name) == key(self.sheet) and f.follows_sheet_of(seen.viewer)]

    def perform(self, play: Play) -> None:
        play.change_table(portraits=play.table.portraits | {f.id: self.portrait for f in self.copies(play.view)})
