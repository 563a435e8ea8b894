"""What the linters cannot hold."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[1]
SOURCE = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for package in ("bot", "cogs", "db", "rules")
    for path in (ROOT / package).rglob("*.py")
}


def places(matches):
    return [f"{path}:{node.lineno}" for path, tree in SOURCE.items() for node in ast.walk(tree) if matches(node)]


def test_only_the_view_and_the_model_ask_whether_something_is_hidden():
    def asks(node):
        """`self.hidden` is a command's own option."""
        return isinstance(node, ast.Attribute) and node.attr == "hidden" and ast.unparse(node.value) != "self"

    assert {place.partition(":")[0] for place in places(asks)} == {
        "rules/core/view.py",
        "rules/model/fight.py",
        "rules/model/table.py",
    }


def test_no_text_or_list_is_multiplied_by_a_condition():
    def multiplies(node):
        if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)):
            return False
        text = isinstance(node.left, ast.Constant) and isinstance(node.left.value, str)
        condition = isinstance(node.right, ast.Compare | ast.BoolOp) or ast.unparse(node.right).startswith(
            ("bool(", "not ")
        )
        return (text or isinstance(node.left, ast.List | ast.JoinedStr)) and condition

    assert places(multiplies) == []


def test_no_modules_import_each_other_in_a_circle():
    """Even for types alone."""
    graph = grimp.build_graph("bot", "cogs", "db", "rules", cache_dir=None)
    TopologicalSorter({module: graph.find_modules_directly_imported_by(module) for module in graph.modules}).prepare()
