from html import escape
from html.parser import HTMLParser

from cogs.ui import logs
from tests.support.forms import send_form
from tests.support.pictures import halves, saved

HOSTILE = '<img src=x onerror=alert(1)></style>"&'


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.html, self.tags, self.attributes, self.text = file.decode(), set(), set(), ""
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


async def story(server, who):
    return Page((await server.say(who, "/encounter log format:story")).files["story.html"])


async def test_the_page_has_chapters_prose_before_folded_rolls_and_each_portrait_once(server):
    server.files["face.png"] = saved(halves())
    await server.skirmish()
    await server.say("ann", "/character portrait character:Aria file:face.png")
    await send_form(server, "ann", await server.tap("ann", "Narrate"), words="She *feints*.\n\nA ||trick||\nworks.")
    await server.play("bea: /attack target:Orc say:Taken back\ngm: /undo\nbea: /pass\ngm: /pass\ngm: /pass")
    assert "Quint 2" not in (await story(server, "bea")).text
    await server.say("ann", "/say words:Again!")
    html = (await story(server, "bea")).html
    in_order = ["<h2>Quint 1</h2>", "She <em>feints</em>.</p>", "trick</span><br>works.", "<details", "To hit"]
    places = [html.index(text) for text in (*in_order, "Borin passes", "<h2>Quint 2</h2>", "Again!")]
    assert places == sorted(places)
    assert (
        "joins" not in html and html.count("data:image/png") == 1 and "Taken back" not in html and "http:" not in html
    )


async def test_all_that_users_typed_stays_text(server):
    await server.skirmish(f"name:{HOSTILE}")
    await server.play(f"""
        gm: /gm add foe:Orc name:{HOSTILE}
        gm: /say as:{HOSTILE} words:**{HOSTILE}** [[d6 # {HOSTILE}]] [link](https://example.com)
        gm: /gm effect target:Aria name:{HOSTILE} modifier:1
        ann: /attack target:{HOSTILE}
        bea: /act what:{HOSTILE}
    """)
    page = await story(server, "ann")
    for place in (
        "{}\nPlayed in",
        "{} joins",
        " [link](",
        "Rolled d6 # {}",
        "gains {}",
        "Borin acts · {}",
    ):
        assert place.format(HOSTILE) in page.text
    assert f"<strong>{escape(HOSTILE)}</strong>" in page.html
    assert not page.tags & {"img", "a", "script"} and not page.attributes & {"src", "href", "onerror"}


async def test_only_what_its_reader_may_see_is_there(server):
    await server.skirmish()
    await server.play("""
        gm: /gm add foe:Orc name:Lurker hidden:true initiative:25
        ann: /cast spell:Spark target:Orc damage:7
        gm: /cast spell:Brood say:It waits.
    """)
    players, gms = (await story(server, "ann")).text, (await story(server, "gm")).text
    for secret in ("Lurker", "It waits", "53/60"):
        assert secret in gms and secret not in players


async def test_the_copy_to_share_has_nobodys_secrets(server):
    await server.skirmish()
    await server.play("""
        gm: /gm add foe:Orc name:Lurker hidden:true
        gm: /gm set target:Aria hidden:true
        ann: /cast spell:Scheme say:Nobody saw me.
        bea: /say words:Where did she go?
    """)
    for who, secret in (("gm", "Lurker"), ("ann", "Nobody saw me")):
        assert secret in (await story(server, who)).text
        shared = (await server.tap(who, "Copy to share")).files["story-to-share.html"].decode()
        assert "Where did she go?" in shared and "Lurker" not in shared and "Nobody saw me" not in shared
    assert (await server.say("gm", "/encounter log format:share")).file.decode() == shared


async def test_the_history_offers_a_past_fights_story_beside_its_log(server):
    await server.skirmish("name:The Ford")
    await server.play("ann: /say words:Long ago.\ngm: /encounter end\ngm: /encounter new system:quad")
    log = await server.pick("bea", "The Ford", (await server.say("bea", "/encounter history")).card)
    assert "Long ago." in log.files["fight.md"].decode()
    assert "Long ago." in Page((await server.tap("bea", "Story")).files["story.html"]).text


async def test_a_fight_too_long_for_one_file_keeps_its_end(server, monkeypatch):
    monkeypatch.setattr(logs, "STORY_BYTES", 10)
    await server.skirmish()
    await server.play("ann: /say words:Early\nann: /say words:Late")
    text = (await story(server, "ann")).text
    assert "Late" in text and "Early" not in text and "earlier turns are left out" in text
