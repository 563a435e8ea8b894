"""What is one person's in a fight's stored JSON, and what is not."""

import json

import pytest

from rules.files.traces import FightTraces, Traces

WREN, ROOK = 10**18 + 7, 10**18 + 8
ARIA, ORC, GONE = [1, "Aria"], [2, "Orc"], [9, "Old Tom"]


def fighter(who, player=None, **keys):
    return {"id": who[0], "name": who[1], "player": player, "sheet": {}, "news": None, "origin": {"by": 0}} | keys


def fight(**keys):
    return {"name": "The Ford", "fighters": [fighter(ARIA, WREN), fighter(ORC)]} | keys


def table(*gms, **keys):
    return {"gms": list(gms or [ROOK]), "queued": {}, "standing": {}, "injuries": ["Cut"]} | keys


def event(kind, who=None, automatic=False, **keys):
    return {"kind": kind, "who": who, "automatic": automatic} | keys


def entry(user, *events):
    return {"user": user, "pings": [WREN, ROOK], "events": list(events)}


def wrens(*entries, stored=None, seats=None):
    traces = FightTraces(WREN, stored or fight(), seats or table())
    for each in entries:
        traces.learn_from(each)
    return traces


STOOD_DOWN = entry(ROOK, event("seat", user=WREN, change="not_gm"))
BROUGHT = {"health": {"player": WREN}}


@pytest.mark.parametrize("user", [10**15, 2**63 - 1])
def test_an_id_may_be_at_either_bound(user):
    assert Traces(user).without([user, 1]) == [1]


@pytest.mark.parametrize(
    ("origin", "entries", "theirs"),
    [
        ({"joined_by": WREN}, [], {1, 2}),
        ({"joined_by": ROOK}, [entry(WREN, event("joined", ORC, **BROUGHT))], {1}),
        ({"joined_by": ROOK}, [entry(WREN, event("left", GONE))], {1, 9}),
        ({"joined_by": ROOK}, [entry(ROOK, event("joined", GONE, **BROUGHT))], {1, 9}),
        ({"joined_by": ROOK}, [entry(WREN, event("attacked", GONE)), entry(ROOK, event("joined", GONE))], {1}),
        (None, [entry(WREN, event("joined", ORC))], {1, 2}),
        (None, [entry(WREN, event("attacked", ORC))], {1}),
        (None, [STOOD_DOWN, entry(WREN, event("joined", ORC))], {1}),
        (None, [entry(ROOK, event("seat", user=WREN, change="away")), entry(WREN, event("joined", ORC))], {1, 2}),
    ],
)
def test_a_fighter_is_theirs_if_they_brought_it_in_as_a_player(origin, entries, theirs):
    stored = fight(fighters=[fighter(ARIA, WREN), fighter(ORC, origin=origin)], seen={"player": WREN})
    assert set(wrens(*entries, stored=stored).fighters) == theirs


@pytest.mark.parametrize(
    ("was_gm", "user", "happened", "kept"),
    [
        (False, WREN, event("said", ORC), False),
        (False, WREN, event("round"), True),
        (False, ROOK, event("attacked", ORC, target=ARIA), False),
        (False, ROOK, event("said", ORC), True),
        (False, WREN, event("said", ORC, automatic=True), True),
        (True, ROOK, event("said", ORC, automatic=True), False),
        (True, ROOK, event("passed", ORC, automatic=True), True),
        (True, ROOK, event("said", GONE, automatic=True), True),
    ],
)
def test_an_event_goes_if_it_is_their_doing_or_names_them(was_gm, user, happened, kept):
    left = wrens(*[STOOD_DOWN] * was_gm).entry(entry(user, happened))
    assert left == {"user": None if user == WREN else user, "pings": [ROOK], "events": [happened] * kept}


def test_an_undo_stays_without_their_names():
    undos = event("rewound", doer="Aria"), event("rewound", doer="Orc", about=["Ari", "Orc"])
    left = wrens(entry(ROOK, event("passed", [1, "Ari"]), event("passed", ORC))).entry(entry(ROOK, *undos))["events"]
    assert left == [event("rewound", doer=None), event("rewound", doer="Orc", about=["Orc"])]


@pytest.mark.parametrize(
    ("seats", "entries", "title", "injuries"),
    [
        (table(WREN), [], None, []),
        (table(WREN, ROOK), [entry(WREN, event("passed"))], "The Ford", ["Cut"]),
        (table(link={"opened_by": [WREN]}), [], None, ["Cut"]),
        (table(), [entry(WREN, event("opened"), event("injuries"))], None, []),
        (table(), [entry(ROOK, event("injuries")), entry(WREN, event("injuries"))], "The Ford", ["Cut"]),
    ],
)
def test_the_title_and_the_injuries_go_if_they_gave_them(seats, entries, title, injuries):
    traces = wrens(*entries, seats=seats)
    assert (traces.fight(fight())["name"], traces.table(seats)["injuries"]) == (title, injuries)


@pytest.mark.parametrize(("attacker", "kept"), [("Aria", False), ("Troll", True)])
def test_news_that_names_them_goes_with_their_row_of_a_check(attacker, kept):
    news = {"attackers": [attacker]}
    stored = fight(checks=[{"rows": [{"fighter": 1}, {"fighter": 2}]}])
    stored["fighters"][1]["news"] = news
    left = wrens().fight(stored)
    assert (left["fighters"][0]["news"], left["checks"]) == (news if kept else None, [{"rows": [{"fighter": 2}]}])


@pytest.mark.parametrize(("target", "aim"), [(1, "someone"), (3, "Ar")])
def test_anothers_declaration_stays_but_is_no_longer_aimed_at_them(target, aim):
    deed = {"told": "hits Aria", "targets": [target], "action": ["attack", '{"target": "Ar"}', ROOK, "", ""]}
    declared = {"1": {"deeds": []}, "2": {"deeds": [deed]}, "3": {"by": WREN}}
    [(id_, left)] = wrens().table(table(declared=declared))["declared"].items()
    assert (id_, left["deeds"][0]["told"]) == ("2", "hits someone")
    assert json.loads(left["deeds"][0]["action"][1]) == {"target": aim}


@pytest.mark.parametrize(
    ("player", "gm", "takes_part", "alone"),
    [(WREN, WREN, True, True), (WREN, ROOK, True, False), (ROOK, WREN, True, False), (ROOK, ROOK, False, False)],
)
def test_they_take_part_as_a_player_or_a_gm(player, gm, takes_part, alone):
    traces = wrens(stored=fight(fighters=[fighter(ARIA, player), fighter(ORC)]), seats=table(gm))
    assert (traces.takes_part, traces.alone) == (takes_part, alone)


def test_a_gms_checks_go_and_only_what_was_there_is_handed_over():
    stored = fight(name=None, checks=[{"rows": []}])
    traces = wrens(stored=stored, seats=table(WREN))
    assert traces.fight(stored)["checks"] == [] and traces.taken == [fighter(ARIA, WREN)]
    assert "checks" not in traces.fight(fight()) and "declared" not in traces.table(table(WREN))
