"""Changing a post on a card that has been sent."""

from discord import Embed

from rules.embeds import posts
from rules.embeds.speech import PARCHMENT, in_order
from rules.model.events import Acted, Said, Who
from tests.support.game import skirmish

FIGHT = skirmish().encounter
ARIA, BORIN = Who(id=1, name="Aria"), Who(id=2, name="Borin")


def speech(words, who=ARIA):
    return in_order(FIGHT, [Said(who=who, words=words)]).embeds[0]


def changed(embeds, old, new):
    found = posts.with_post_changed(FIGHT, embeds, old, new)
    return found and [embed.description for embed in found]


def test_only_the_speech_with_that_speaker_and_those_words_is_changed():
    old, new = Said(who=ARIA, words="Hold on"), Said(who=ARIA, words="Run")
    others = [speech("Hold on", BORIN), speech("Hold"), Embed(description="> Hold on").set_author(name="Aria")]
    assert changed([speech("Hold on"), *others], old, new) == ["> Run", "> Hold on", "> Hold", "> Hold on"]


def test_a_speech_that_was_cut_short_is_known_by_its_beginning():
    old, new = Said(who=ARIA, words="Hold on to the rope"), Said(who=ARIA, words="Run")
    cut, other = speech("Hold on to"), speech("Let go of it")
    for embed in (cut, other):
        embed.description += "\n*…and more, in the log.*"
    assert (changed([cut], old, new), changed([other], old, new)) == (["> Run"], None)


def test_a_deed_is_changed_only_among_results_that_name_its_doer():
    old, new = Acted(who=ARIA, what="bars the door"), Acted(who=ARIA, what="")
    assert changed([Embed(title="Aria acts", description="a\nbars the door\nb")], old, new) == ["a\n*Retracted.*\nb"]
    assert changed([Embed(title="Borin acts", description="bars the door")], old, new) is None
    assert changed([Embed(title="Aria", description="bars the door", colour=PARCHMENT)], old, new) is None


def test_an_edit_is_cut_to_what_the_rest_of_its_card_leaves():
    old, new = Said(who=ARIA, words="Hi"), Said(who=ARIA, words="word " * 399 + "end")
    found = posts.with_post_changed(FIGHT, [speech("Hi"), *[Embed(description="x" * 2_500)] * 2], old, new)
    assert found[0].description.endswith("in the log.*") and sum(map(len, found)) <= 5_900


def test_a_picture_that_discord_gave_back_as_a_link_is_an_attachment_again():
    sent = speech("Hi").set_thumbnail(url="https://example.org/1/face.png?ex=9").set_image(url="attachment://map.png")
    edited = posts.with_words(sent, "Bye")
    assert (edited.thumbnail.url, edited.image.url) == ("attachment://face.png", "attachment://map.png")


def test_an_edit_is_cut_to_what_the_rest_of_its_embed_leaves():
    old, new = Acted(who=ARIA, what="bars the door"), Acted(who=ARIA, what="word " * 99 + "end")
    [text] = changed([Embed(title="Aria acts", description="x" * 3_800 + "\nbars the door")], old, new)
    assert text.endswith("in the log.*") and len(text) <= 4_000
