"""From bytes to text. A byte order mark decides the encoding, and else the caller does."""

import codecs
import itertools
import re
from collections.abc import Iterator
from typing import BinaryIO

import webencodings

from itn_jax.errors import InputError

UTF8 = "utf-8"
BOM = "\ufeff"
CHUNK_BYTES = 1 << 18
_LONGEST_BOM = 3  # Bytes.
# A byte that cannot be read becomes a lone surrogate, and is refused later, where its line is known.
_KEEP_BAD_BYTES = "itn_jax.keep"
BAD_BYTE = re.compile("[\0\udc00-\udcff]")  # NUL gives away UTF-16 without a mark, and what is no text.


def _keep(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return "".join(chr(0xDC00 + byte) for byte in error.object[error.start : error.end]), error.end


codecs.register_error(_KEEP_BAD_BYTES, _keep)


class Decoded:
    """The text of a stream, in pieces of whatever has arrived. A byte order mark stays in it.

    Attributes:
      encoding: Python's name for the encoding that it is read in.
      size: how many bytes have been read.
    """

    def __init__(self, stream: BinaryIO, encoding: str = UTF8, chunk_bytes: int = CHUNK_BYTES) -> None:
        fallback = _lookup(encoding)
        chunks = iter(lambda: stream.read1(chunk_bytes), b"")  # type: ignore[attr-defined]
        start = b""
        # Not the library's `iter_decode`, which would wait for a third byte before it answered "5\n".
        while len(start) < _LONGEST_BOM and b"\n" not in start and (chunk := next(chunks, None)):
            start += chunk
        codec = webencodings.decode(start[:_LONGEST_BOM], fallback)[1].codec_info
        self.encoding: str = codec.name
        self.size = 0
        self.pieces = self._decode(itertools.chain([start], chunks), codec)

    def _decode(self, chunks: Iterator[bytes], codec: codecs.CodecInfo) -> Iterator[str]:
        decoder = codec.incrementaldecoder(_KEEP_BAD_BYTES)
        for chunk in chunks:
            self.size += len(chunk)
            yield decoder.decode(chunk)
        yield decoder.decode(b"", final=True)

    def cause(self, bad: str) -> str:
        """Says what is wrong with a character that `BAD_BYTE` found."""
        return f"byte 0x{ord(bad) & 0xFF:02x} is not {self.encoding.upper()} text"


def _lookup(name: str) -> webencodings.Encoding:
    """Python's names are read too, as the web has no "latin-1" or "cp437"."""
    try:
        found = webencodings.lookup(name) or webencodings.Encoding(name, codecs.lookup(name))
        "".encode(found.codec_info.name)  # It refuses a codec that is not of text, such as "zip".
    except (LookupError, ValueError):
        raise InputError(f"unknown encoding {name!r}; give one such as utf-8, cp1252 or utf-16le") from None
    return found
