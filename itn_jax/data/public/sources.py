"""The public sources, and downloading their files. checksums.tsv lists each file with its SHA-256."""

import re
import urllib.parse
from pathlib import Path
from typing import NamedTuple

import pooch
import requests
import urllib3

from itn_jax.errors import InputError
from itn_jax.files import read_rows

GITHUB = "https://raw.githubusercontent.com"
CHECKSUMS = Path(__file__).with_name("checksums.tsv")
_FOR_SCORING = "no open licence is stated, so use it only for scoring"
_RETRIES = 4
_PATIENCE = 30  # Seconds without a byte.


class Dataset(NamedTuple):
    repository: str
    commit: str
    credit: str
    licence: str


SOURCES = {
    "wikisource": Dataset(
        "Digital-Tamil-Studies/open_tamil_texts",
        "ce7ca9a474c2178549a75c9de617c6f964e8a577",
        "books of Tamil Wikisource, gathered by Digital Tamil Studies",
        "CC0 1.0",
    ),
    "joshua": Dataset(
        "joshua-decoder/indian-parallel-corpora",
        "a2cd1a99a4f2dbf3a15fffce8182162cd27c1b7b",
        "the Indian parallel corpora of the Joshua project",
        "CC BY-SA 3.0",
    ),
    "ntrex": Dataset(
        "MicrosoftTranslator/NTREX",
        "8561f6a622db9edad1217683e5c83daefd8bb2bf",
        "NTREX-128, by Microsoft",
        "CC BY-SA 4.0",
    ),
    "wikisplit": Dataset(
        "google-research-datasets/wiki-split",
        "80f5bddf42d1a68201b7b107ee4b8d86d82e9fde",
        "Wikipedia's sentences in WikiSplit, by Google",
        "CC BY-SA 4.0",
    ),
    "gap": Dataset(
        "google-research-datasets/gap-coreference",
        "83135f26025cdd705c04f77e940d0c9201116b80",
        "Wikipedia's passages in GAP, by Google",
        "Apache 2.0; Wikipedia's text is CC BY-SA",
    ),
    "sgd": Dataset(
        "google-research-datasets/dstc8-schema-guided-dialogue",
        "e852981ae34990f4358979625854259302feaa78",
        "Schema-Guided Dialogue, by Google",
        "CC BY-SA 4.0",
    ),
    "changelog": Dataset(
        "thechangelog/transcripts",
        "44a0e16c5919d332e05de481919fbfca90a2c90b",
        "the transcripts of Changelog's podcasts",
        "CC BY-SA 4.0",
    ),
    "intrinsic": Dataset(
        "google-research-datasets/wikipedia-intrinsic-capitalization",
        "1ba5e2fedadac9a0911e3f4a4cc81fc39cbc3836",
        "the test set of Zhang et al., labelled by their crowd workers",
        "CC0 1.0",
    ),
    "simplification": Dataset(
        "raymondhs/char-rnn-truecase",
        "6c91b81621a6a2a5e311f00251e6e7946f4ed139",
        "the Wikipedia set of Coster and Kauchak, as Susanto et al. split it",
        "CC BY-SA",
    ),
    "earnings": Dataset(
        "revdotcom/speech-datasets",
        "2f1a8f00bc2bd72e57a459c7ac8dae4041e3e078",
        "Earnings-21 and Earnings-22, transcribed by Rev",
        "CC BY-SA 4.0",
    ),
    "ted": Dataset(
        "xashru/punctuation-restoration",
        "0f32a37cc4db37a818eb22560b31010c67a63a56",
        "TED's talks in the IWSLT sets of 2011 and 2012",
        _FOR_SCORING,
    ),
    "gramvaani": Dataset(
        "anish9208/gramvaani_hindi_asr",
        "0870657ffc4dbfdd1abb26eab9a400de429b6a4c",
        "Gram Vaani's transcripts of Hindi telephone speech",
        _FOR_SCORING,
    ),
    "indictts": Dataset(
        "a10shy/malayalam-tacotron2",
        "48b9a5c2a000858bdb4be521749833efa02b1308",
        "the Malayalam sentences of IndicTTS",
        _FOR_SCORING,
    ),
}


def source_of(name: str) -> Dataset:
    return SOURCES[name.partition("/")[0]]


def download(name: str, folder: Path, host: str) -> dict[str, str]:
    """Returns the text of each of a source's files, by its path. None in `folder` is fetched again.

    `name` may end in one part or language of the source, as "ntrex/hi" does.
    """
    if not re.match("https?://[^/]", host):
        raise InputError(f"{host}: a mirror's address starts with https:// or http://")
    source, store_name = source_of(name), name.partition("/")[0]
    registry = {path: checksum for _, (own, path, checksum) in read_rows(CHECKSUMS) if own == name}
    base = f"{host.rstrip('/')}/{source.repository}/{source.commit}"
    urls = {path: f"{base}/{urllib.parse.quote(path, safe='/%')}" for path in registry}
    store = pooch.create(folder / store_name, base, registry=registry, urls=urls)
    pooch.get_logger().setLevel("ERROR")
    texts = {}
    for path, url in urls.items():
        try:
            saved = Path(store.fetch(path, downloader=_save))
            texts[urllib.parse.unquote(path)] = saved.read_text("utf-8-sig")
        except OSError as error:
            raise InputError(f"{url}: it could not be fetched ({error}); run again to go on") from None
        except ValueError:
            raise InputError(
                f"{url}: this is not the file that was pinned, as its checksum differs"
            ) from None
    return texts


def _save(url: str, path: str, _store: pooch.Pooch) -> None:
    """A downloader for pooch that waits as long as a busy host's Retry-After says."""
    retry = urllib3.Retry(_RETRIES, backoff_factor=1, status_forcelist=(429, 500, 502, 503, 504))
    with requests.Session() as session:
        session.mount(url, requests.adapters.HTTPAdapter(max_retries=retry))
        response = session.get(url, timeout=_PATIENCE)
        response.raise_for_status()
        Path(path).write_bytes(response.content)
