"""One word has one meaning, so that a reader who meets a name need not ask which it is."""

import ast
import re
from collections import Counter
from pathlib import Path

import skirmish


def types_in(path):
    for node in ast.parse(path.read_text("utf-8")).body:
        if isinstance(node, ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign) and "TypeVar" not in ast.unparse(node.value):
            yield ast.unparse(node.targets[0])


def test_no_two_public_types_share_a_name():
    paths = Path(skirmish.__file__).parent.rglob("*.py")
    names = Counter(name for path in paths for name in types_in(path))
    assert names["Unit"] == names["Side"] == 1
    assert [it for it in names if names[it] > 1 and re.match("[A-Z][a-z]", it)] == []
