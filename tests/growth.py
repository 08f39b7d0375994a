"""What version 0.1.0 stored, and a project that has since gained words, a class and a letter."""

import tarfile
from pathlib import Path

import pytest

from itn_jax.itn.editor import edits
from itn_jax.itn.tagger import labels
from itn_jax.languages import language
from itn_jax.languages.entries import Entry
from itn_jax.text.units import CATEGORIES

# That is five. Pay ten rupees tomorrow. Five hundred rupees.
SENTENCES = "அது ஐந்து", "நாளை பத்து ரூபாய் கட்டு", "ஐநூறு ரூபாய்"


@pytest.fixture(scope="session")
def sentences():
    return SENTENCES


@pytest.fixture
def released(tmp_path):
    """Unpacks an archive of tests/stored, and returns the folder that it is in."""

    def unpack(name, version="0.1.0"):
        with tarfile.open(Path(__file__).parent / f"stored/{version}/{name}.tar.xz") as archive:
            archive.extractall(tmp_path / "released", filter="data")
        return tmp_path / "released"

    return unpack


@pytest.fixture
def grow(monkeypatch):
    """Adds a unit, a word for five of it, a class and a consonant. Each goes before those that there are."""

    def add(unit="dozen", kind="COLOUR", consonant="ñ"):
        tamil = language.load("ta")
        entries = tamil.entries()
        monkeypatch.setitem(CATEGORIES, unit, CATEGORIES["measure"])
        monkeypatch.setattr(labels, "UNITS", (unit, *labels.UNITS))
        monkeypatch.setattr(tamil, "entries", lambda: [Entry(f"five{unit}", ("5", unit)), *entries])
        monkeypatch.setattr(edits, "KINDS", (kind, *edits.KINDS))
        monkeypatch.setattr(tamil.spelling, "consonants", consonant + tamil.spelling.consonants)

    return add
