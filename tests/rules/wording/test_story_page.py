import re

from rules.actions.deeds import Attack
from rules.actions.gm import Afflict
from rules.actions.lifecycle import End
from rules.actions.speaking import Speak
from rules.core.view import view
from rules.games.fifth.combat.state import remark
from rules.games.registry import SYSTEMS
from rules.model.events import Entry, Forgotten, RoundBegan
from rules.wording.story_page import StoryPage
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, GM, Game, skirmish, statblock


def page_of(game):
    page = StoryPage(game.encounter, view(game.encounter), SYSTEMS[game.fight.system])
    for entry in reversed(game.log):
        page.add(entry)
    return page.finished({}, True).decode().partition("<main>\n")[2]


def lines_on(game):
    """As they are read with every roll folded away."""
    return re.sub(r'<div class="rolls">.*?</div>|<[^>]*>', "", page_of(game)).strip().splitlines()


def test_a_fight_on_a_map_opens_with_its_first_round_and_no_line_names_a_command():
    game = Fight(hero(), "Goblin", squares="A1 B1")
    game.log.append(Entry(number=99, at=0, user=None, events=(Forgotten(no_gm=True),)))
    assert lines_on(game) == ["Round 1", "Someone has had their data erased"]


def test_a_roll_stands_in_the_prose_as_its_total_and_one_in_a_spoiler_stays_covered():
    game = skirmish().begin()
    game.do(Speak(words=r"Up [[d100+1]], \[[d6]] ||and [[d100 theft]]|| <:orc:216154654256398347>"), ANN, dice=[41, 63])
    assert (
        'Up <span class="roll">42</span>, [[d6]] '
        '<span class="spoiler" tabindex="0">and <span class="roll">63</span></span> :orc:'
    ) in page_of(game)
    assert lines_on(game)[-2:] == ["Rolled d100+1: 42", "Rolled in a spoiler"]


def test_a_blow_shares_its_line_with_its_wound_and_not_with_the_turns_that_follow():
    game = skirmish().begin()
    game.do(Afflict(target="Borin", name="Stunned", skip=True, rounds=1))
    game.do(Attack(target="Orc"), ANN, dice=[30, 99, 5])
    assert lines_on(game)[-3:] == [
        "Aria hits Orc for 5 · Orc is hurt",
        "Borin&#x27;s turn goes by: Stunned",
        "Stunned ends on Borin",
    ]


def test_a_games_own_remark_joins_a_blow_only_if_it_came_of_it():
    game = Fight(hero(), "Ogre")
    blow = game.attack("Ogre", 15, 4)
    remarks = [remark(game["Ogre"], "absorbed", number=2), remark(game["Ogre"], "recharged", "Roar")]
    game.log[-1] = blow.but(events=(*blow.events, *remarks))
    assert lines_on(game)[-2:] == [
        "Brenna hits Ogre for 7 · Ogre is hurt · Temporary HP take 2 of it",
        "Ogre&#x27;s Roar recharges",
    ]


def test_a_round_in_which_nothing_happened_has_no_chapter():
    game = skirmish().begin()
    game.passes(3)
    game.do(End())
    assert lines_on(game)[:5] == ["Quint 1", "Aria passes", "Borin passes", "Orc passes", "The fight is over"]


def test_a_chance_of_an_injury_shares_its_blows_line_and_later_damage_does_not():
    game = skirmish().begin()
    game.do(Afflict(target="Borin", name="Bleeding", damage="1"))
    game.do(Attack(target="Orc"), ANN, dice=[30, 99, 7])
    assert lines_on(game)[-2:] == [
        "Aria hits Orc for 7 · Orc is hurt · ⚠️ Grievous Injury chance",
        "Borin takes 1 from Bleeding · Borin is at 29/30 DP",
    ]


def test_a_later_round_is_a_chapter_unless_it_began_quietly():
    game = skirmish().begin()
    game.passes(5)
    assert lines_on(game)[-2:] == ["Quint 2", "Aria passes"]
    game.log[-2] = game.log[-2].but(events=(RoundBegan(number=2, quiet=True),))
    assert "Quint 2" not in lines_on(game)


def test_before_the_fight_begins_its_arrivals_are_left_to_the_cast():
    assert lines_on(skirmish()) == []


def test_those_with_a_portrait_lead_the_cast_and_speak_under_it():
    game = (
        Game("quint").add(statblock("Orc")).add(statblock("Wolf").but(portrait="picture-1")).add(statblock("Aria"), ANN)
    )
    game.begin().do(Speak(name="Wolf", words="Grr"))
    page = StoryPage(game.encounter, view(game.encounter), SYSTEMS["quint"]).finished({}, True).decode()
    assert re.findall(r"(\w+)</li>", page) == ["Wolf", "Aria", "Orc"]
    game.log[-1] = game.log[-1].but(events=(game.log[-1].events[0].but(portrait=None),))
    assert 'class="face picture-1"' in page_of(game)


def test_a_secret_wound_does_not_share_the_line_of_a_public_blow():
    game = skirmish().begin()
    entry = game.do(Attack(target="Orc"), ANN, dice=[30, 99, 5])
    blow, wound, *_ = entry.events
    page = StoryPage(game.encounter, view(game.encounter, GM), SYSTEMS["quint"])
    page.add(entry.but(events=(blow, wound.but(secret=True))))
    told = re.sub(r'<div class="rolls">.*?</div>|<[^>]*>', "", page.finished({}, True).decode().partition("<main>")[2])
    assert told.strip().splitlines() == ["Aria hits Orc for 5", "Orc is at 25/30 DP"]
