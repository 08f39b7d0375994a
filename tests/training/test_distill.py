import shutil
from pathlib import Path

import pytest

from itn_jax.errors import InputError
from itn_jax.training import distill
from itn_jax.training.casing import shards
from itn_jax.training.casing.texts import CasedText

STORED = Path(__file__).parent / "distilled_format_1"
LINES = ["The train left SALEM.", "Paris is big. It is old.", "THE end", "We met.", "They left."]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr(distill, "SHARD_LINES", 2)
    (tmp_path / "text.txt").write_text("\n".join(LINES))

    def run(prefix="so,", **options):
        distill.distill("truecaser", [tmp_path / "text.txt"], tmp_path / "out", prefix=prefix, **options)
        return list(CasedText("out").lines(tmp_path))

    return run


def test_the_teacher_decides_every_word(run):
    assert run()[:3] == ["the train left Salem.", "Paris is big. it is old.", "the end"]


def test_or_only_those_whose_capital_may_be_positional(run):
    assert run(keep_gold=True)[:3] == ["the train left SALEM.", "Paris is big. it is old.", "THE end"]


def test_only_missing_shards_are_made_again(run, tmp_path):
    expected = run()
    shards.shard_path(tmp_path / "out", 1).unlink()
    shards.shard_path(tmp_path / "out", 2).write_text("untouched\n")
    with pytest.raises(InputError, match="shards are missing"):
        CasedText("out").paths(tmp_path)
    assert run() == [*expected[:4], "untouched"]


def test_other_settings_are_not_mixed_into_a_folder(run, tmp_path):
    run()
    (tmp_path / "text.txt").write_text("Other text")
    with pytest.raises(InputError, match=r"other settings \(inputs, prefix\)"):
        run("it is known that")


def test_format_1_still_opens_and_a_newer_one_says_so(tmp_path):
    assert list(CasedText(STORED).lines(None)) == ["the train left Salem."]
    manifest = Path(shutil.copytree(STORED, tmp_path / "newer"), shards.MANIFEST)
    manifest.write_text(manifest.read_text().replace('"format": 1', '"format": 2'))
    with pytest.raises(InputError, match="format 2 is newer"):
        CasedText("newer").paths(tmp_path)
