"""The pipeline that lines, timed words, files and streams all go through. See docs/architecture.md."""

import copy
import datetime
import itertools
import numbers
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from itn_jax.errors import InputError
from itn_jax.files import guarding_inputs, note_input
from itn_jax.formats.chunks import FileOptions
from itn_jax.formats.outputs import convert_to_file
from itn_jax.formats.word_lists import convert_words
from itn_jax.itn.finder import Lexicons
from itn_jax.languages import language
from itn_jax.languages.entries import read_entries
from itn_jax.live import Live
from itn_jax.semiotics.resolving import Preference
from itn_jax.stages import Pipeline, Stage
from itn_jax.stages.case import RestoreCase
from itn_jax.stages.compounds import FindCompounds, HouseStyle, Select, read_classes
from itn_jax.stages.entities import FindEntities, Prepare, Preset
from itn_jax.stages.expecting import Expected, ReadAnswers, read_expected
from itn_jax.stages.figures import WriteFigures
from itn_jax.stages.fillers import DropFillers
from itn_jax.stages.punctuation import Punctuate
from itn_jax.stages.replacing import FindReplacements, MakeRoom, Replacements, WriteReplacements
from itn_jax.stages.resolving import FindNow, Resolve
from itn_jax.stream import Stream
from itn_jax.text import write
from itn_jax.text.doc import LONG_PAUSE, LONGEST_HESITATION, Doc
from itn_jax.text.entities import KINDS
from itn_jax.text.results import Result
from itn_jax.text.words import Word

if TYPE_CHECKING:
    from itn_jax.casing.truecaser import Truecaser
    from itn_jax.redaction.call import Call
    from itn_jax.stages.redaction import FindSecrets

Moment = datetime.datetime | str | None
_MODELS = ("default", "large", "lexicon", "tagger")
_BATCH_LINES, _CALL_LINES = 256, 2048  # Redaction looks back over as many as it has.


class Normalizer:
    """Turns spoken lines into written ones. One instance is safe to share between threads, and to pickle.

    Args:
      lang: a language's code, the folder of a language of your own, or "auto" to go by each line's script.
      model: "default" is the lexicon and the shipped networks together; "lexicon" and "tagger" are each by
        itself; "large" is the default, but with a pretrained encoder wherever that is better. Else it is the
        folder of an exported model, a run or a checkpoint, for the lines of its language.
      base: a folder to read the large model's base from, in place of the hub.
      lexicon: a file of additions to the lexicon.
      min_confidence: entities that a network is less sure of stay spoken, and are not reported.
      min_number: plain counts and ordinals below it stay words. Each language has its own default.
      locale: such as "en-IN". It decides how digits are grouped, and which dollars and rupees are meant.
      now: the moment of speaking, or its ISO 8601 form. Dates and times are resolved against it.
      prefer: "future" or "past": which way from `now` a bare weekday, day or date lies.
      classes: those to find and write: "all", or their names. By default, the first four.
      redact: writes [PHONE], [ADDRESS], [CODE], [NAME], [STREET] and [BIRTH], in every field of a result.
      mask: with `redact`, the kinds to mask: all by default. "digits" adds every run of three or more.
      secrets: with `redact`, a function from a text to more (start, end, kind) to mask.
      truecase: True to restore letter case as well, or the `Truecaser` to do it with.
      keep_case: False to ignore the capitals that words come with. By default they are kept.
      punctuate: True to restore commas, periods and question marks, or the punctuator model to do it with.
      readable: all that a reader wants: `classes="all"`, `punctuate` and `truecase`.
      drop_fillers: leaves out uh and um.
      clean: leaves out those, and stutters, cut-off words, repeats and asides too.
      dictation: `readable`, but the speaker says the marks and the line breaks, and no other mark is added.
      replace: your own rewrites: a file of `spoken<TAB>written` lines, or a dict.
      expect: what every turn answers: "amount", "date", "time", "digits", "phone" or "expiry".

    Raises:
      InputError: if an argument or the lexicon file cannot be used.
    """

    def __init__(
        self,
        lang: str | os.PathLike[str] = "auto",
        *,
        model: str | os.PathLike[str] | None = None,
        base: str | os.PathLike[str] | None = None,
        lexicon: str | os.PathLike[str] | None = None,
        min_confidence: float | None = None,
        min_number: int | None = None,
        locale: str | None = None,
        now: Moment = None,
        prefer: Preference | None = None,
        classes: str | Iterable[str] | None = None,
        redact: bool = False,
        mask: str | Iterable[str] | None = None,
        secrets: "FindSecrets | None" = None,
        truecase: "bool | Truecaser" = False,
        keep_case: bool | None = None,
        punctuate: bool | str | os.PathLike[str] = False,
        readable: bool = False,
        drop_fillers: bool = False,
        clean: bool = False,
        dictation: bool = False,
        replace: Replacements | None = None,
        expect: Expected | None = None,
    ) -> None:
        _expect("lang", lang, str | os.PathLike, 'a code such as "en", or a folder')
        _expect("model", model, str | os.PathLike | None, "a model's name or folder")
        _expect("base", base, str | os.PathLike | None, "the folder of a pretrained model")
        _expect("lexicon", lexicon, str | os.PathLike | None, "the path of a lexicon file")
        _expect("min_confidence", min_confidence, numbers.Real | None, "a number from 0 to 1")
        _expect("min_number", min_number, numbers.Real | None, "a whole number")
        _expect("locale", locale, str | None, 'a name such as "en-IN"')
        _expect("punctuate", punctuate, bool | str | os.PathLike, "True, False or a punctuator's folder")
        _expect("classes", classes, Iterable | None, '"all" or the names of some classes')
        flags = {"redact": redact, "readable": readable, "drop_fillers": drop_fillers}
        for name, flag in (flags | {"clean": clean, "dictation": dictation}).items():
            _expect(name, flag, bool, "True or False")
        _expect("keep_case", keep_case, bool | None, "True or False")
        _expect("mask", mask, Iterable | None, "the names of some kinds")
        _expect("secrets", secrets, Callable | None, "a function of a text")
        _expect("replace", replace, str | os.PathLike | Mapping | None, "the path of a file, or a dict")
        if dictation and punctuate:
            raise InputError("in dictation the speaker says the marks; leave out punctuate")
        if not redact and (mask is not None or secrets is not None):
            raise InputError(f"`{'secrets' if secrets else 'mask'}` says what to redact; add redact=True")
        if prefer not in (None, "future", "past"):
            raise InputError(f'prefer must be "future" or "past", not {prefer!r:.60}')
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise InputError(f"the least confidence must be from 0 to 1, not {min_confidence}")
        if min_number is not None and min_number < 0:
            raise InputError(f"the smallest number to write must be 0 or more, not {min_number}")
        self._lang = _language(lang)
        model = "default" if model is None else os.fspath(model)
        punctuator = None if isinstance(punctuate, bool) else punctuate
        large = (model, base) if _is_large(model) else None
        if large:
            model, punctuator = "default", punctuator or model
        additions = () if lexicon is None else tuple(read_entries(lexicon))
        self._lexicons = lexicons = Lexicons(
            additions, None if locale is None else language.find_locale(locale, self._lang)
        )
        kinds = read_classes("all" if (readable or dictation) and classes is None else classes)
        has_compounds, has_marks = not kinds.issubset(KINDS), bool(punctuate or readable) and not dictation
        truecaser = _truecaser(truecase or readable or dictation)
        pause = LONGEST_HESITATION if has_marks or dictation else LONG_PAUSE
        spoken = _stages(
            Prepare(self._lang, _moment(now), read_expected(expect)),
            None if replace is None else FindReplacements(replace),
            FindEntities(lexicons, model, has_compounds or redact, large, self._lang),
            FindCompounds(lexicons, model != "lexicon", is_wanted=has_compounds or redact),
            ReadAnswers(lexicons, model != "lexicon"),
            _redaction(lexicons, mask, secrets) if redact else None,
            FindNow(lexicons),
            Select(kinds, min_confidence or 0.0),
            HouseStyle(lexicons, min_number) if has_compounds else None,
            None if replace is None else MakeRoom(),
            Resolve(lexicons, prefer),
            WriteFigures(min_number, lexicons.locale),
            None if replace is None else WriteReplacements(),
            _dictation() if dictation else None,
            _dropping(lexicons, drop_fillers, clean),
        )
        written = _stages(
            Punctuate(lexicons, punctuator, base) if has_marks else None,
            RestoreCase(truecaser, pause, keep_case) if truecaser else None,
        )
        self.pipeline = Pipeline(spoken, written)
        self.redacts = redact
        edits = drop_fillers or clean or replace is not None or expect
        self._can_stream = not (has_compounds or redact or edits or self.pipeline.written)

    def __call__(
        self, text: str, *, now: Moment = None, expect: Expected | None = None, call: "Call | None" = None
    ) -> Result:
        """Normalizes one line.

        `now` and `expect` take the place of the normalizer's own. With a `call`, redaction knows the
        earlier turns.
        """
        return write.result(self.pipeline_for(now, expect)([Doc(text, call=call)])[0])

    def batch(
        self, lines: Iterable[str], *, now: Moment = None, expect: Expected | None = None
    ) -> Iterator[Result]:
        """Normalizes `lines` lazily and in order. For redaction, an empty line parts two calls."""
        if isinstance(lines, str):
            raise TypeError("batch() takes an iterable of lines; call the Normalizer itself with one line")
        docs, convert = self.docs_of(lines), self.pipeline_for(now, expect)
        size = _CALL_LINES if self.redacts else _BATCH_LINES
        chunks = iter(lambda: list(itertools.islice(docs, size)), [])
        return (write.result(doc) for chunk in chunks for doc in convert(chunk))

    def words(
        self,
        words: Iterable[Word],
        *,
        now: Moment = None,
        expect: Expected | None = None,
        call: "Call | None" = None,
    ) -> Result:
        """Normalizes a recogniser's words. The result's `words` are the written ones, with their times.

        No entity reaches across a long pause or from one speaker to the next.
        """
        pipeline = self.pipeline_for(now, expect)
        return convert_words(
            words, lambda docs: pipeline(list(_in_calls(docs, call)) if self.redacts else docs)
        )

    def live(self, *, now: Moment = None, expect: Expected | None = None, call: "Call | None" = None) -> Live:
        """Returns a `Live`, which follows a recogniser's partial and final results as they come.

        Give the `Live` of each channel the same `call`, so that redaction hears what the other asks for.
        """
        pipeline = self.pipeline_for(now, expect)
        if self.redacts:
            from itn_jax.live_redaction import RedactingLive

            return RedactingLive(pipeline, call)
        return Live(pipeline)

    def stream(self) -> Stream:
        """Returns a `Stream`, which takes words as a recogniser emits them. One thread uses it at a time."""
        if not self._lang:
            choices = " or ".join(f'"{code}"' for code in language.codes())
            raise InputError(f"a stream cannot wait to see the script of its line; give lang={choices}")
        if not self._can_stream:
            raise InputError("a stream only writes numbers, with no further classes or edits; use live()")
        return Stream(self.pipeline, self._lexicons(self._lang))

    @property
    def rejected_blocks(self) -> int:
        """How many of an editor's or a seq2seq model's blocks did not hold, and so stayed spoken."""
        return self.pipeline.rejected_blocks

    # The rest is for the file formats and the service, and is no part of the public API.

    def convert(self, docs: Sequence[Doc]) -> Sequence[Doc]:
        return self.pipeline(docs)

    def docs_of(self, lines: Iterable[str]) -> Iterator[Doc]:
        docs = map(Doc, iter(lines))
        return _in_calls(docs) if self.redacts else docs

    def pipeline_for(self, now: Moment, expect: str | None) -> Pipeline:
        return (
            self.pipeline.after(preset(now, expect))
            if now is not None or expect is not None
            else self.pipeline
        )

    def within(self, settings: Preset) -> "Normalizer":
        """Returns this normalizer, with those settings before its own."""
        other = copy.copy(self)
        other.pipeline = self.pipeline.after(settings)
        return other


def preset(now: Moment = None, expect: str | None = None, lang: str = "auto") -> Preset:
    return Preset(_language(lang), _moment(now), read_expected(expect))


def punctuation(
    lang: str = "auto",
    *,
    model: str | os.PathLike[str] | None = None,
    base: str | os.PathLike[str] | None = None,
    keep_case: bool | None = None,
    words: str | os.PathLike[str] | Iterable[str] | None = None,
    drop_fillers: bool = False,
    clean: bool = False,
) -> Pipeline:
    """Returns what `punctuate` runs. It finds entities only so that no mark lands in one, and writes none."""
    from itn_jax.casing.truecaser import Truecaser

    lexicons = Lexicons()
    spoken = _stages(
        Prepare(_language(lang)),
        FindEntities(lexicons, "lexicon", keeps_morphs=False),
        _dropping(lexicons, drop_fillers, clean),
    )
    cased = [code for code in (*language.codes(), _language(lang)) if code and language.load(code).has_case]
    case = RestoreCase(Truecaser(words=words, keep_case=keep_case), LONGEST_HESITATION, langs=cased)
    return Pipeline(spoken, [Punctuate(lexicons, None if model == "default" else model, base), case])


def punctuate(text: str, lang: str = "auto", **options: Any) -> str:
    """Returns `text` with commas, periods and question marks and, in English, case: "Hello, how are you?"

    The options are those of `itn-jax punctuate`: `model`, `base`, `keep_case`, `words`, `drop_fillers`
    and `clean`.
    """
    return write.text(punctuation(lang, **options)([Doc(text)])[0])


def normalize(text: str, lang: str = "auto", **options: Any) -> Result:
    """Normalizes one line. It takes the arguments of `Normalizer`."""
    return Normalizer(lang, **options)(text)


def normalize_file(
    source: str | os.PathLike[str],
    destination: str | os.PathLike[str],
    *,
    format: str | None = None,
    field: str = "text",
    encoding: str = "utf-8",
    output: str | None = None,
    line_length: int | None = None,
    now_field: str | None = None,
    **options: Any,
) -> None:
    """Writes `destination`, whole or not at all, as `itn-jax normalize SOURCE -o DESTINATION` does.

    The keywords named here are that command's options. The rest are the arguments of `Normalizer`.
    """
    _expect("source", source, str | os.PathLike, "the path of a transcript")
    _expect("destination", destination, str | os.PathLike, "the path of the file to write")
    _expect("line_length", line_length, int | None, "a whole number")
    _expect("encoding", encoding, str, 'a name such as "cp1252"')
    how = FileOptions(format, field, encoding, output, line_length, now_field, options.get("redact", False))
    with guarding_inputs():
        note_input(source, is_converted=True)
        convert = Normalizer(**options).convert
        opened = Path(source).open("rb")  # noqa: SIM115
        convert_to_file(opened, source, os.fspath(source), Path(destination), convert, how)


def _stages(*stages: Stage | None) -> list[Stage]:
    return [stage for stage in stages if stage is not None]


def _dropping(lexicons: Lexicons, drop_fillers: bool, clean: bool) -> Stage | None:
    if not clean:
        return DropFillers(lexicons) if drop_fillers else None
    from itn_jax.stages.cleaning import Clean  # It imports NumPy.

    return Clean(lexicons)


def _dictation() -> Stage:
    from itn_jax.stages.dictation import Dictate

    return Dictate()


def _redaction(lexicons: Lexicons, mask: str | Iterable[str] | None, more: "FindSecrets | None") -> Stage:
    from itn_jax.stages.redaction import Redact, read_kinds  # A quick start does without its rules.

    return Redact(lexicons, read_kinds(mask), more)


def _in_calls(docs: Iterable[Doc], call: "Call | None" = None) -> Iterator[Doc]:
    from itn_jax.redaction.call import Call

    call = call or Call()
    for doc in docs:
        doc.call = call = Call() if isinstance(doc.text, str) and not doc.text.strip() else call
        yield doc


def _is_large(model: str) -> bool:
    """Whether it names the large model: the shipped one, or one that was trained or fine-tuned."""
    if model in _MODELS:
        return model == "large"
    from itn_jax.encoder.config import KIND
    from itn_jax.networks.model_folder import kind_of, shipped

    if model not in shipped() and not Path(model).exists():
        raise InputError(
            f"{model}: no such model; give {', '.join(_MODELS)}, or the folder of a model or a run"
        )
    return kind_of(model) == KIND


def _language(lang: str | os.PathLike[str]) -> str:
    return "" if lang == "auto" else language.load(lang).code


def _expect(name: str, value: object, kind: Any, expected: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be {expected}, not the {type(value).__name__} {value!r:.60}")


def _truecaser(truecase: "bool | Truecaser") -> "Truecaser | None":
    if not truecase:
        return None
    from itn_jax.casing.truecaser import Truecaser

    _expect("truecase", truecase, bool | Truecaser, "True, False or a Truecaser")
    return Truecaser() if truecase is True else truecase


def _moment(now: Moment) -> datetime.datetime | None:
    if now is None or isinstance(now, datetime.datetime):
        return now
    try:
        return datetime.datetime.fromisoformat(str(now))
    except ValueError:
        raise InputError(f"{now!r} is not an ISO 8601 time, such as 2026-03-04T10:00") from None
