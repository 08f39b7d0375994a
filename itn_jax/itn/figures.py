"""Numbers that the input already has in digits: $20, 5:30, 35th, 12%. The grammar reads them like words."""

import re

from itn_jax.languages.lexicon import Lexicon
from itn_jax.text.tokeniser import FORM
from itn_jax.text.units import Morph, Unit

_SIGNS: dict[str, Unit] = {"$": "USD", "₹": "indian-rupee", "€": "EUR", "£": "GBP"}
_FIGURE = re.compile(
    r"""["'“‘(]*+ (?P<sign>[$₹€£] | [^\W\d][^\d.]?\.)?  # A sign, or a short word for a currency: Rs.500
    (?P<figure> [0-9]{1,2}:[0-5][0-9]
              | (?:[0-9]{1,3}(?:,[0-9]{2,3}){0,5},[0-9]{3} | [0-9]{1,30}) (?:\.[0-9]{1,30})?)
    (?:-(?=[^\x00-\x7f]))?  # A hyphen may part digits from a suffix in another script.
    (?P<rest> [^0-9"'”’).,;:!?।]*+) ["'”’).,;:!?।]*+""",
    re.VERBOSE,
)
_MAY_FOLLOW = ("suffix", "measure", "currency", "clock", "calendar")


def read_figure(word: str, lexicon: Lexicon, *, english: bool) -> tuple[Morph, ...]:
    """Returns the morphs of a word that is a number in digits, or none for any other: B12, 1.2.3, 10-15."""
    parts = _FIGURE.fullmatch(word)
    if parts is None:
        return ()
    sign = []
    if parts["sign"]:
        if not (currency := _currency(parts["sign"], lexicon)):
            return ()
        sign = [Morph((currency,), *parts.span("sign"), parts["sign"])]
    figure = Morph(("written",), *parts.span("figure"), parts["figure"], english)
    if not parts["rest"]:
        return (*sign, figure)
    start = parts.start("rest")
    ending = [
        morph._replace(start=start + morph.start, end=start + morph.end, fused=True)
        for morph in _ending(parts["rest"], lexicon)
    ]
    return (*sign, figure._replace(end=start), *ending) if ending else ()


def _currency(sign: str, lexicon: Lexicon) -> Unit | None:
    named = (m.units[0] for m in lexicon.analyse(sign.rstrip(".")).morphs if m.category.name == "currency")
    return _SIGNS.get(sign) or next(named, None)


def _ending(rest: str, lexicon: Lexicon) -> tuple[Morph, ...]:
    if rest == "%":
        return (Morph(("percent",), 0, 1, rest),)
    if rest.lower() in ("st", "nd", "rd", "th"):
        return (Morph(("th",), 0, len(rest), rest, english=True),)
    if not FORM.fullmatch(f"0{rest}"):  # It may start with a vowel sign: 12-ാം (12th).
        return ()
    morphs = lexicon.analyse(rest).morphs
    may_follow = morphs and (morphs[0].category.name in _MAY_FOLLOW or morphs[0].units == ("k",))
    return morphs if may_follow else lexicon.suffixes_in(rest)
