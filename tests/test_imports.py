"""The direction of imports that docs/architecture.md states."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "itn_jax"
LAYERS = [
    ("errors", "files"),
    ("text",),
    ("semiotics",),
    ("languages", "networks"),
    ("itn", "casing", "punctuation"),
    ("formats",),
    ("pipeline", "readability", "live"),
    ("training", "data", "evaluation"),
    ("cli", "tasks"),
]
HEIGHTS = {package: height for height, layer in enumerate(LAYERS) for package in layer}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize(
    "package", [name for name in HEIGHTS if (PACKAGE / name).is_dir() and name != "tasks"]
)
def test_imports_point_down(package):
    for path in (PACKAGE / package).rglob("*.py"):
        is_adapter = "t5x" in path.relative_to(PACKAGE).parts
        for first, *rest in imports(path):
            assert is_adapter or first not in ("tensorflow", "seqio", "t5x"), path
            if first == "itn_jax" and rest and not is_adapter:
                assert HEIGHTS.get(rest[0], 0) <= HEIGHTS[package], f"{path} imports {rest[0]}"
