"""A program written for version 0.1.0 still finds every name, argument, option and task that it could use.

stored/0.1.0/surface.json is what the three functions here gave under that version.
"""

import importlib
import inspect
import json
from pathlib import Path

import pytest
import typer

import itn_jax
from itn_jax import cli

# Defaults whose change is in docs/upgrading.md.
CHANGED = {"--count = 400000", "--output = 'text'"}


def arguments(function):
    """Each named argument, with its place if it has one, and its default."""
    found = []
    for place, p in enumerate(inspect.signature(function).parameters.values()):
        if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL):
            default = "" if p.default is p.empty else f" = {p.default!r}"
            found.append(p.name + f" #{place}" * (p.kind != p.KEYWORD_ONLY) + default)
    return found


def python_surface():
    names = {name: getattr(itn_jax, name) for name in itn_jax.__all__ if name != "InputError"}
    names["Stream"] = type(itn_jax.Normalizer("en", model="lexicon").stream())
    found = {}
    for name, value in names.items():
        found[name] = arguments(value) if name != "Stream" else []
        for member, own in inspect.getmembers(value) if inspect.isclass(value) else ():
            if not member.startswith("_") or (member == "__call__" and inspect.isfunction(own)):
                found[f"{name}.{member}"] = arguments(own) if inspect.isfunction(own) else []
    return found


def command_surface():
    commands = typer.main.get_command(cli._app([])).commands
    return {
        name: [f"{flag} = {p.default!r}" for p in command.params for flag in p.opts]
        for name, command in commands.items()
    }


def task_surface():
    seqio = pytest.importorskip("seqio")
    importlib.import_module("itn_jax.tasks")
    tasks = {
        name: sorted(seqio.TaskRegistry.get(name).output_features) for name in seqio.TaskRegistry.names()
    }
    return tasks | {name: [] for name in seqio.MixtureRegistry.names()}


@pytest.mark.parametrize("surface", [python_surface, command_surface, task_surface])
def test_nothing_is_gone_or_moved_and_nothing_new_is_required(surface):
    released = json.loads((Path(__file__).parent / "stored/0.1.0/surface.json").read_text())[surface.__name__]
    today = surface()
    assert released and set(released) <= set(today)
    for name, parts in released.items():
        assert set(parts) - set(today[name]) <= CHANGED, name
        assert all(" = " in part for part in set(today[name]) - set(parts)), name
