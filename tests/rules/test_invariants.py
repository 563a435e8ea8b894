"""What must hold whatever is played, in any game. Any exception but a refusal fails these."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from rules.actions.gm import Skip
from rules.actions.history import Rewind
from rules.actions.table import SetAway
from rules.core.flow import declared
from rules.core.view import view
from rules.embeds import cards, status, story, turn_controls
from rules.files import codec
from rules.files.fights import read_fight, write_fight
from rules.games.quint.stances import StanceTaken
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from rules.model.fight import Origin
from rules.model.map_events import Walked
from rules.model.reaction_events import MadeReady, Protecting, Released
from rules.refusal import Refusal
from tests.support import strategies as some
from tests.support.game import ANN, BEA, GM, STRANGER, Game
from tests.support.limits import as_sent, assert_fits
from tests.support.strategies import games, scripts, scripts_with_undo, take
from tests.support.waiting import assert_someone_will_move_it_on

absences = st.tuples(some.one(GM, ANN, BEA), st.builds(SetAway, away=some.one(True, True, False)))


@given(games(), scripts_with_undo)
def test_no_command_alters_the_encounter_that_it_was_given(game, script):
    """The store keeps that one after a refusal, so this is what makes a refusal change nothing."""
    for step in script:
        before, saved = game.encounter, codec.ENCOUNTER.dump(game.encounter)
        take(game, step)
        assert codec.ENCOUNTER.dump(before) == saved


@given(games(), scripts_with_undo)
def test_everything_survives_saving_and_loading(game, script):
    for step in script:
        if entry := take(game, step):
            assert codec.ENTRY.load(codec.ENTRY.dump(entry)) == entry
            assert codec.ENCOUNTER.load(codec.ENCOUNTER.dump(game.encounter)) == game.encounter


class Referee:
    """Counts turns from the log alone, without the engine's own record of who has acted."""

    def __init__(self, game):
        self.game = game
        self.standing, self.owed, self.holding, self.released = set(), set(), set(), set()
        self.finished, self.moved, self.attacks = set(), set(), Counter()
        self.catch_up()

    def catch_up(self):
        self.standing = {fighter.id for fighter in self.game.fight.fighters if fighter.standing}
        self.decided = self.game.fight.decided

    def helps(self, caster, name):
        spell = self.game.fight.get(caster).sheet.spell(name)
        return spell is not None and spell.helpful

    def see(self, event):
        match event:
            case ev.RoundBegan():
                assert not self.owed, "someone lost a turn"
                self.owed, self.finished, self.moved, self.attacks = set(self.standing), set(), set(), Counter()
            case ev.LifeChanged(vitals=ev.Vitals(condition="unhurt" | "hurt" | "bloodied")):
                self.standing.add(event.who.id)
            case ev.LifeChanged() | ev.Left():
                self.standing.discard(event.who.id)
                self.owed.discard(event.who.id)
            case StanceTaken(stance="defend", booked=False):
                self.owed.discard(event.who.id)
            case MadeReady():
                self.spend(event.who.id)
                self.finished.add(event.who.id)
                self.holding.add(event.who.id)
            case Released():
                assert event.who.id in self.holding, "someone let fly what they did not hold"
                self.holding.remove(event.who.id)
                self.released.add(event.who.id)
            case ev.Attacked() | ev.SpellCast() if event.who.id in self.released:
                self.released.remove(event.who.id)
            case ev.SpellCast(spell="Parry"):  # the only reaction that these fighters have
                pass
            case ev.SpellCast(spell=spell) if self.decided and self.helps(event.who.id, spell):  # at leisure
                pass
            case ev.Attacked(free=False):
                self.spend(event.who.id)
                self.attacks[event.who.id] += 1
                if self.attacks[event.who.id] == getattr(self.game.fight.get(event.who.id).sheet, "attacks", 1):
                    self.finished.add(event.who.id)
            case Walked():
                self.spend(event.who.id)
            case ev.Moved():
                self.spend(event.who.id)
                assert event.who.id not in self.moved, "someone moved twice"
                (self.moved if event.may_attack else self.finished).add(event.who.id)
            case ev.Passed() | ev.TurnLost() | ev.Acted() | ev.SpellCast() | ev.GearUsed() | Protecting():
                if getattr(event, "action", None) != "wield":
                    self.spend(event.who.id)
                    self.finished.add(event.who.id)

    def spend(self, fighter):
        assert fighter not in self.finished, "someone acted twice"
        self.owed.discard(fighter)


@given(games(("quad", "quint", "any")), scripts)  # a turn of 5e has too many parts to count from the log
def test_nobody_acts_twice_in_a_round_or_loses_a_turn(game, script):
    referee = Referee(game)
    for step in [*script, *[(GM, Skip())] * 8]:
        for event in getattr(take(game, step), "events", ()):
            referee.see(event)
        referee.catch_up()
        assert bool(game.up) == bool(referee.standing) or declared.applies(game.fight, game.table)
        assert len(game.up) <= 1 or game.table.settings.order in ("blocks", "sides")


@given(games(), scripts_with_undo)
def test_someone_is_always_up_and_a_deadline_always_runs_or_says_why_not(game, script):
    for step in script:
        take(game, step)
        if game.fight.phase == "fighting" and not (game.table.unfinished or declared.applies(game.fight, game.table)):
            assert bool(game.up) == any(map(SYSTEMS[game.fight.system].can_act, game.fight.fighters))
        excused = game.table.paused or game.fight.decided or game.fight.phase != "fighting"
        assert (game.encounter.deadline is not None) == bool(game.table.settings.deadline and not excused)
        assert_someone_will_move_it_on(game.encounter)


@given(games(), st.lists(some.turn_steps | absences | st.just((None, some.DEADLINE)), min_size=8, max_size=20))
def test_however_people_come_and_go_a_pause_calls_on_someone_who_is_there(game, script):
    game.set(deadline=60)
    for step in script:
        entry = take(game, step)
        assert_someone_will_move_it_on(game.encounter)
        if entry and game.events(ev.Paused) and not game.fight.decided:
            assert any(user == GM or not game.table.seat(user).away for user in (*entry.pings, entry.user) if user)


def shown_to(game, entry, viewer):
    """All that the engine's state can put before this person."""
    encounter, system = game.encounter, SYSTEMS[game.fight.system]
    seen = view(encounter, viewer)
    embeds = [
        status.tracker(encounter, 0)[0],
        *status.status_pages(encounter, seen, 0),
        *status.turns_pages([encounter], viewer),
        *cards.entry_pages(encounter, entry, seen),
    ]
    shown = [cards.Card(embed, controls=turn_controls.controls(encounter, seen)) for embed in embeds]
    shown += [cards.result_card(encounter, entry, 0)] if entry.public else []
    shown += filter(None, [cards.secret_card(encounter, entry, viewer, 0)])
    return shown, [*story.recap([entry], seen, system), story.log_section(entry, seen, system, False)]


@given(games(), scripts_with_undo)
def test_every_card_fits_discords_limits(game, script):
    for step in script:
        if entry := take(game, step):
            for card in shown_to(game, entry, entry.user or GM)[0]:
                assert_fits(card, game.encounter)


@given(games(), scripts)
def test_undo_restores_the_fight_exactly_after_any_command_and_redo_puts_it_back(game, script):
    fights = [game.fight]
    for step in script:
        if "order" in getattr(step[1], "changes", ()):
            continue  # it decides who is up in a restored fight, and is not itself undone
        was = game.table.history.current
        take(game, step)
        if game.table.history.current == was:
            assert game.fight == fights[-1]
            continue
        fights.append(game.fight)
        for redo, fight in ((False, fights[-2]), (True, fights[-1])):
            game.do(Rewind(redo=redo))
            assert game.fight == fight
    for fight in reversed(fights[:-1]):
        game.do(Rewind())
        assert game.fight == fight


@given(games(), scripts)
def test_export_then_import_gives_the_same_fight(game, script):
    for number, step in enumerate(script):
        if take(game, step) and number % 3 == 0:
            imported = Game(game.fight.system, opening=read_fight(write_fight(game.encounter)))
            # These point into the old channel's log.
            fighters = tuple(fighter.but(injury_chances=(), origin=Origin()) for fighter in game.fight.fighters)
            assert imported.fight == game.fight.but(fighters=fighters, departed=(), stunt=None)
            assert imported.table.settings == game.table.settings


def lurking(system, pace, initiative, name, foe):
    system = SYSTEMS[system]
    game = Game(system.key, pace=pace).set(trust="full")
    game.add(system.ready_made[0].but(name="Aria"), ANN, initiative=20)
    game.add(system.ready_made[1].but(name="Borin"), BEA, initiative=12)
    place = {"position": 7 * foe} if system.has_line else {}
    game.add(some.nth(system.foes, foe), name=name, hidden=True, initiative=initiative, **place)
    return game.add(system.foes[1], name="Orc", count=2, initiative=8).begin()


@given(
    some.one(*SYSTEMS),
    some.one("live", "post"),
    some.one(30, 15, 10, 1),
    some.one("Imp", "Orc", "Orc 1", "Aria", "Ar", "party", "Soldier", "Sellsword"),
    st.lists(
        st.tuples(
            some.one(ANN, BEA, STRANGER),
            some.turn_deeds | some.plans | some.joins.map(lambda join: join.but(initiative=9)),
        ),
        min_size=10,
        max_size=25,
    ),
)
def test_two_fights_that_differ_only_in_a_hidden_fighter_look_the_same_to_a_player(system, pace, place, name, script):
    def experience(game):
        seen = [as_sent(card) for card in shown_to(game, game.log[-1], ANN)[0]]
        for user, action in script:
            try:
                entries = [game.do(some.resolved(action, game), user)]
            except Refusal as refusal:
                entries = []
                seen.append(str(refusal))
            if game.up and not any(fighter.player for fighter in game.fight.up):
                entries.append(game.do(Skip()))
            for entry in entries:
                shown, texts = shown_to(game, entry, user)
                seen += [[as_sent(card, game.encounter) for card in shown], texts]
        return seen

    assert experience(lurking(system, pace, place, name, 0)) == experience(lurking(system, pace, place, "Zzyzx", 3))
