"""Prints the share of each kind of secret that `--redact` masks whole, and of other words that it keeps.

    python tools/redaction.py tests/redaction/cases/held_out_calls.txt

In a file, secrets are marked as ⟦KIND:words⟧. Given text with no such marks, it shows what is masked in vain.
"""

import argparse
import collections
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import itn_jax
from itn_jax.files import read_lines
from itn_jax.redaction.call import Call
from itn_jax.text.doc import Doc

_SECRET = re.compile(r"⟦([A-Z?]+):(.*?)⟧")
_WORD = re.compile(r"[^\s,.?]+")
_HARMLESS = ("uh", "um", "and", "then", "dash", "space")  # They may stay between the groups of a secret.


class Tally(NamedTuple):
    secrets: collections.Counter[str]
    masked: collections.Counter[str]
    others: int
    lost: collections.Counter[str]  # Other words that were masked, by the kind of their mask.

    @property
    def recall(self) -> float:
        return 100 * self.masked.total() / max(self.secrets.total(), 1)

    @property
    def kept(self) -> float:
        return 100 - 100 * self.lost.total() / max(self.others, 1)


def tally(lines: Iterable[str]) -> Tally:
    marked, call, docs = list(lines), Call(), []
    for line in marked:
        call = call if line.strip() else Call()
        docs.append(Doc(_SECRET.sub(r"\2", line), call=call))
    secrets, masked, lost = (collections.Counter[str]() for _ in range(3))
    others = 0
    for line, doc in zip(marked, itn_jax.Normalizer(redact=True).convert(docs), strict=True):
        hidden = {at: span.kind for span in doc.spans if span.masked for at in range(span.start, span.end)}
        inside: set[int] = set()
        for found in _SECRET.finditer(line):
            start = len(_SECRET.sub(r"\2", line[: found.start()]))
            inside.update(places := range(start, start + len(found[2])))
            left = "".join(" " if at in hidden else doc.text[at] for at in places)
            if found[1] != "?":
                secrets[found[1]] += 1
                masked[found[1]] += all(word in _HARMLESS for word in re.findall(r"[^\W_]+", left))
        for word in (range(*found.span()) for found in _WORD.finditer(doc.text)):
            if inside.isdisjoint(word):
                others += 1
                lost.update([hidden[at] for at in word if at in hidden][:1])
    return Tally(secrets, masked, others, lost)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    for path in parser.parse_args().files:
        found = tally(line.text for line in read_lines(path))
        print(f"{path}: {found.recall:.1f}% of {found.secrets.total()} secrets masked whole")
        for kind, count in sorted(found.secrets.items()):
            print(f"  {kind:8} {found.masked[kind]} of {count}")
        print(f"  {found.kept:.2f}% of {found.others} other words kept; masked as {dict(found.lost)}")


if __name__ == "__main__":
    main()
