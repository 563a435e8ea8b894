"""Reading and sending a form that a step has opened."""


def filled_in(opened):
    """Its answers as they stand, by id. It is checked against Discord's limits."""
    form, answers = opened.result.modal, {}
    assert len(form["custom_id"]) <= 100 and len(form["title"]) <= 45 and 1 <= len(form["components"]) <= 5
    for row in form["components"]:
        entry = row["component"]
        assert len(row["label"]) <= 45 and len(row.get("description") or "") <= 100
        chosen = "".join(option["value"] for option in entry.get("options", ()) if option.get("default"))
        answers[entry["custom_id"]] = entry.get("value") or chosen
    return answers


async def send_form(server, who, opened, **changed):
    menus = {
        row["component"]["custom_id"] for row in opened.result.modal["components"] if "options" in row["component"]
    }
    answers = {
        id_: list(filter(None, [text])) if id_ in menus else text for id_, text in (filled_in(opened) | changed).items()
    }
    return await server.watch(server.stage.person(who).submit_modal(opened.result, answers))
