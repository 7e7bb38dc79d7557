"""Textual's private names stay in one module, and only the version that is tested is allowed."""

import ast
import inspect
import re
import tomllib
from functools import cache
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).parents[2]
INTERNALS = ROOT / "skirmish/tui/kit/textual_internals.py"
NAMED_TUPLES = {"_replace", "_asdict", "_fields", "_make"}


def is_private(name):
    return name.startswith("_") and not name.startswith("__") and name not in NAMED_TUPLES


@cache
def private_names(kind):
    if not kind.__module__.startswith("textual."):
        return set()
    assigned = re.findall(r"self\.(\w+)(?::.*)? = ", inspect.getsource(kind))
    return set(filter(is_private, [*vars(kind), *assigned]))


def imported(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for each in node.names:
                name = f"{getattr(node, 'module', '')}.{each.name}".lstrip(".")
                if name.startswith("textual.") and "._" in name:
                    yield name


def inherited(tree, module):
    for definition in (it for it in tree.body if isinstance(it, ast.ClassDef)):
        theirs = set().union(*map(private_names, getattr(module, definition.name).__mro__))
        for node in ast.walk(definition):
            if isinstance(node, ast.Attribute) and node.attr in theirs:
                yield node.attr
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name in theirs:
                yield node.name


def of_other_objects(tree):
    for node in ast.walk(tree):
        private = isinstance(node, ast.Attribute) and is_private(node.attr)
        if private and ast.unparse(node.value) not in ("self", "cls", "super()"):
            yield node.attr


def used_in(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    return {*imported(tree), *inherited(tree, module), *of_other_objects(tree)}


def test_one_module_has_all_the_private_names():
    paths = (it for it in (ROOT / "skirmish/tui").rglob("*.py") if it.stem != "__init__")
    found = {path: names for path in paths if (names := used_in(path))}
    assert found.pop(INTERNALS) >= {
        "textual._styles_cache.StylesCache",
        "_exit_renderables",
        "_parse_extended_key",
    }
    assert found == {}


def test_only_the_version_under_test_is_allowed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert f"textual=={version('textual')}" in project["dependencies"]
