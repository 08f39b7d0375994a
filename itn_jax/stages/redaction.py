"""Masks secrets. It reads all the turns of a call together, and where in doubt it masks."""

import bisect
import dataclasses
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from itn_jax.errors import InputError
from itn_jax.itn.finder import Rules
from itn_jax.languages import language
from itn_jax.redaction.call import Call, Known
from itn_jax.redaction.fields import Fields
from itn_jax.redaction.finder import Secret, find_secrets, secrets_of
from itn_jax.redaction.numbers import mask_all_digits
from itn_jax.redaction.terms import Term, read_terms
from itn_jax.stages.compounds import FindCompounds
from itn_jax.text.doc import Doc
from itn_jax.text.entities import SECRET_KINDS
from itn_jax.text.spans import Masked, Span

FindSecrets = Callable[[str], Iterable[tuple[int, int, str]]]
_SECRET_ANSWERS = {"digits": "CODE", "expiry": "CODE", "phone": "PHONE"}
_DIGITS, _KIND = "DIGITS", re.compile("[A-Za-z_]+")


def read_kinds(mask: str | Iterable[str] | None) -> frozenset[str]:
    """Reads "phone, code" or a list of names. "digits" adds to the others, or by itself to all."""
    listed = mask.split(",") if isinstance(mask, str) else ["all"] if mask is None else mask
    names = {str(name).strip().upper() for name in listed}
    if unknown := sorted((names or {""}) - {"ALL", _DIGITS, *SECRET_KINDS}):
        choices = ", ".join(SECRET_KINDS).lower()
        raise InputError(
            f"{unknown[0].lower()!r:.60} cannot be masked; give all, digits, or some of {choices}"
        )
    return frozenset(names | set(SECRET_KINDS) if "ALL" in names or names == {_DIGITS} else names)


@dataclasses.dataclass(frozen=True)
class Redact:
    """A doc without a `call` is one by itself.

    Args:
      more: gives further stretches of a text to mask.
    """

    rules: Rules
    kinds: frozenset[str]
    more: FindSecrets | None = None

    def __call__(self, docs: Sequence[Doc]) -> None:
        calls: dict[Call, list[Doc]] = {}
        for doc in docs:
            calls.setdefault(doc.call or Call(), []).append(doc)
        for call, own in calls.items():
            own.sort(key=lambda doc: doc.order)
            for turn, doc in enumerate(own, call.turns):
                open_turn = call.open_turn if doc is own[0] else None
                doc.terms = self._terms(doc, turn if open_turn is None else open_turn)
            terms = [term for doc in own for term in doc.terms]
            call.add(terms, find_secrets(terms, call))
            fields = Fields(call.known, self.kinds, self._in_prose)
            for doc in own:
                doc.fields = fields
                self._mask(doc)

    def _in_prose(self, text: str, known: Known) -> list[Secret]:
        """Finds the secrets of a field or a note. The lexicon alone reads its numbers."""
        doc = Doc(text, call=Call(), lang=language.detect(text).code)
        doc.call.known, doc.spans = known, self.rules(doc.lang).read(text)
        FindCompounds(self.rules, rated=False)([doc])
        self([doc])
        return [Secret(span.start, span.end, span.kind) for span in doc.spans if span.masked]

    def _terms(self, doc: Doc, turn: int) -> list[Term]:
        rules = self.rules(doc.lang)
        terms = [
            t for t in read_terms(doc, rules.language, rules.morphs(doc), turn) if t.start >= doc.settled
        ]
        for secret in self._given(doc):
            first = bisect.bisect_right(terms, secret.start, key=lambda term: term.end)
            for term in terms[first : bisect.bisect_left(terms, secret.end, key=lambda term: term.start)]:
                term.secret = secret.kind
        return terms

    def _given(self, doc: Doc) -> Iterator[Secret]:
        if kind := _SECRET_ANSWERS.get(doc.expect):
            yield from (Secret(span.start, span.end, kind) for span in doc.answers)
        if self.more is None:
            return
        for found in self.more(doc.text):
            match found:
                case (int(start), int(end), str(kind)) if 0 <= start < end <= len(
                    doc.text
                ) and _KIND.fullmatch(kind):
                    yield Secret(start, end, kind.upper())
                case _:
                    raise InputError(
                        "`secrets` must give (start, end, kind): inside the text, and a kind in letters"
                    )

    def _mask(self, doc: Doc) -> None:
        """A secret takes the place of the entities that it touches."""
        terms = [
            term if term.secret in self.kinds or term.secret not in SECRET_KINDS else _in_clear(term)
            for term in doc.terms
        ]
        if _DIGITS in self.kinds:
            mask_all_digits(terms)
        if not (secrets := list(secrets_of(terms))):
            return
        ends = [secret.end for secret in secrets]

        def is_clear(span: Span) -> bool:
            index = bisect.bisect_right(ends, span.start)
            return index == len(secrets) or secrets[index].start >= span.end

        subtypes = {span.start: getattr(span.value, "subtype", "") for span in doc.spans}
        kept = [part for span in doc.spans for part in ([span] if is_clear(span) else span.parts)]
        masks = [Span(s.start, s.end, Masked(s.kind, subtypes.get(s.start, ""))) for s in secrets]
        doc.spans = sorted([*filter(is_clear, kept), *masks], key=lambda span: span.start)
        doc.unreported = list(filter(is_clear, doc.unreported))


def _in_clear(term: Term) -> Term:
    return dataclasses.replace(term, secret="")
