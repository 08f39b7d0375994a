import lzma

import pytest

from itn_jax.data import corpora
from itn_jax.errors import InputError


def test_the_option_goes_before_the_variable(tmp_path, monkeypatch):
    monkeypatch.delenv("ITN_JAX_DATA", raising=False)
    assert corpora.find_data_dir() is None
    monkeypatch.setenv("ITN_JAX_DATA", str(tmp_path / "absent"))
    assert corpora.find_data_dir(tmp_path) == tmp_path
    with pytest.raises(InputError, match=r"absent: no such folder \(ITN_JAX_DATA"):
        corpora.find_data_dir()


def test_plain_and_compressed_files_read_alike(tmp_path):
    data = "\ufeffone \r\n\r\ntwo".encode()
    (tmp_path / "pool").mkdir()
    (tmp_path / "pool/a.txt.xz").write_bytes(lzma.compress(data))
    (tmp_path / "pool/b.txt").write_bytes(data)
    (tmp_path / "pool/._b.txt").write_bytes(b"\xff")  # What macOS leaves beside a file.
    paths = corpora.corpus_files(tmp_path, "pool")
    assert [list(corpora.read_sentences(path)) for path in paths] == [["one", "two"]] * 2


def test_a_missing_part_says_where_it_goes(tmp_path):
    with pytest.raises(InputError, match="--data-dir"):
        corpora.corpus_files(None, "ta/pool")
    with pytest.raises(InputError, match=r"parallel: no \.tsv or \.tsv\.xz file"):
        corpora.corpus_files(tmp_path, "ta/parallel", "tsv")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.tsv", b"a\tb\n\nc\n", "line 3: expected English, a tab"),
        ("a.tsv", b"a\t\xff\n", "line 1: byte 0xff"),
        ("a.tsv.xz", lzma.compress(b"a\tb\n")[:-9], "not a whole .xz file"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=message):
        list(corpora.read_parallel(tmp_path / name))
