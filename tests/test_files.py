import io
import itertools
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itn_jax import files
from itn_jax.errors import InputError


class Trickle(io.BytesIO):
    """A pipe that delivers a few bytes at a time."""

    def read1(self, size=-1):
        return super().read1(3)


def decode_lines(stream, name, encoding="utf-8"):
    return itertools.chain.from_iterable(files.line_batches(files.Decoded(stream, encoding), name, "mend it"))


@given(st.text("ab \r\nஅ\ufeff\u2028"))
def test_lines_are_exactly_the_file(text):
    whole, trickled = (list(decode_lines(kind(text.encode()), "f")) for kind in (io.BytesIO, Trickle))
    assert whole == trickled
    assert "".join(line.bom + line.text + line.end for line in whole) == text
    assert not any("\r" in line.text or "\n" in line.text for line in whole)


@pytest.mark.parametrize(
    "data", [b"fine\ncaf\xe9\n", b"fine\n\xe0\xae", b"fine\n" + "wide".encode("utf-16-le")]
)
def test_other_encodings_are_refused_after_the_good_lines(data):
    lines = decode_lines(io.BytesIO(data), "call.txt")
    assert next(lines).text == "fine"
    with pytest.raises(InputError, match=r"call.txt, line 2: byte 0x.. is not UTF-8"):
        next(lines)


def test_an_endless_line_is_refused_without_being_read():
    stream = io.BytesIO(b"a" * (3 * files.MAX_LINE_LENGTH))
    with pytest.raises(InputError, match="line 1: the line is longer"):
        list(decode_lines(stream, "f"))
    assert stream.tell() < 1.1 * files.MAX_LINE_LENGTH


def test_a_cut_xz_file_is_named(tmp_path):
    (tmp_path / "a.txt.xz").write_bytes(lzma.compress(b"line\n" * 100)[:-9])
    with pytest.raises(InputError, match=r"a\.txt\.xz: not a whole"):
        list(files.read_lines(tmp_path / "a.txt.xz"))


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(OSError, match="full"), files.write_whole(path) as stream:
        stream.write("new")
        raise OSError("the disk is full")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out.txt", "old")]
