"""What the classifier would accept, and the run does not."""

from types import SimpleNamespace

import pytest

from itn_jax.data.bootstrap.run import BootstrapRun
from itn_jax.languages.language import load


@pytest.mark.parametrize(("word", "is_accepted"), [("மாசு", False), ("மார்ச்சூ", True)])  # Pollution; March.
def test_an_everyday_word_is_no_new_spelling(tmp_path, monkeypatch, word, is_accepted):
    monkeypatch.setattr(BootstrapRun, "_judge", lambda *_: SimpleNamespace(objection=lambda _: None))
    run = BootstrapRun(tmp_path, load("ta"))
    run.search([word])
    assert run.classify() == is_accepted
