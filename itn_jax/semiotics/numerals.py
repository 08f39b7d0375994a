"""Cardinal numerals, with decimals and fractions: 30 1 1K 8 1C is 31,800.

Each reader yields every well-formed numeral that starts at a unit: 30, 31, 31,000, 31,008 and 31,800. Where
two parts fit together but may be separate numbers, the numeral that joins them has a feature that says why.
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from itn_jax.semiotics.parses import Features, features
from itn_jax.semiotics.run import Run
from itn_jax.text.units import BELOW_HUNDRED, COMMA, DIGITS, FRACTIONS, REPEATS, SCALES, STOP, TENS

_MAX_DECIMALS = 100
_LONGEST_END = 12  # Units, of one end of a range.
_PLAIN_FIGURE = re.compile(r"(0|[1-9][0-9,]*)(?:\.([0-9]+))?")


class Numeral(NamedTuple):
    value: int | Fraction
    stop: int
    features: Features = ()
    decimals: str = ""  # As spoken, so that "two point five zero" keeps its zero.


class _Term(NamedTuple):
    value: int | Fraction
    scale: int


def digit(run: Run, i: int) -> int | None:
    if run.has(i, "written"):
        return DIGITS.get(run.morphs[i].text)
    return 0 if run.has(i, "oh") else DIGITS.get(run.units[i])


def written(run: Run, i: int) -> Iterator[Numeral]:
    """Reads a number that the input has in digits."""
    if run.has(i, "written") and (figure := _PLAIN_FIGURE.fullmatch(run.morphs[i].text)):
        whole = Numeral(int(figure[1].replace(",", "")), i + 1)
        yield _with_decimals(whole, figure[2], i + 1) if figure[2] else whole


def below_hundred(run: Run, i: int) -> list[Numeral]:
    """Reads 1 to 99."""
    unit = run.units[i]
    if unit not in BELOW_HUNDRED:
        return [n for n in written(run, i) if n.value in range(1, 100)] if unit == "written" else []
    found = []
    if unit in TENS and (run.shares_morph(i + 1) or not run.habits(i).whole_numerals):
        is_hundreds = run.has(i + 2, "1C") and run.shares_morph(i + 2)  # இருபது ஐநூறு is 20, 500.
        if DIGITS.get(run.units[i + 1]) and not is_hundreds:
            found.append(Numeral(TENS[unit] + DIGITS[run.units[i + 1]], i + 2, _ones_features(run, i + 1)))
        if run.has(i + 1, "written") and (ones := digit(run, i + 1)):
            found.append(Numeral(TENS[unit] + ones, i + 2, features(ones_in_digits=not run.morphs[i].bound)))
        if run.has(i + 1, "a") and (run.morphs[i].bound or run.morphs[i + 1].fused):
            found.append(Numeral(TENS[unit] + 1, i + 2))
    return [*found, Numeral(BELOW_HUNDRED[unit], i + 1)]


def cardinals(run: Run, i: int) -> Iterator[Numeral]:
    """Reads a number of any size."""
    if run.has(i, "0"):
        yield Numeral(0, i + 1)
    for group in _groups(run, i):
        yield from _with_scale(run, group)
    if run.units[i] in SCALES and not run.has(i, "k"):
        yield from _grow(run, [_Term(SCALES[run.units[i]], SCALES[run.units[i]])], Numeral(0, i + 1))


def continued(run: Run, lead: Numeral) -> Iterator[Numeral]:
    """Reads the numbers whose first whole part is `lead`: "one fifty" in "one fifty point six million"."""
    for group in (lead, *_decimals(run, lead), *fractions(run, lead)):
        yield from _with_scale(run, group)


def fractions(run: Run, whole: Numeral) -> Iterator[Numeral]:
    """Adds the fraction of ரெண்டரை (2½), பத்தே கால் (10¼) or "two and a half" to `whole`."""
    i = whole.stop
    # Not in "quarter three and quarter four".
    if run.joins(i) and (run.shares_morph(i) or not run.has(i + 1, "1/4")):
        i = run.skip(i + 1, "a", "1")
    elif run.has(i, "+link"):
        i += 1
    elif run.has(i, "1/4") or not run.habits(i).bare_fractions:  # ரெண்டு கால் is two legs, or two calls.
        return
    if run.units[i] in FRACTIONS:
        yield _with_decimals(whole, FRACTIONS[run.units[i]], i + 1)


def starts_digits(run: Run, i: int) -> bool:
    """Whether digits are read out from `i` on, and so are no part of the "eight hundred" before them."""
    return not run.morphs[i - 1].bound and all(
        digit(run, at) is not None or run.units[at] in REPEATS for at in range(i, i + 3)
    )


def are_neighbours(first: float | Fraction, second: float | Fraction) -> bool:
    """Whether two numbers over twenty follow one another in counting: sixty six, sixty seven."""
    return first > 20 and second == first + 1


def _is_free_form(run: Run, i: int) -> bool:
    """Whether the word before `i` could have promised more of the number, and does not."""
    return run.habits(i - 1).joining_forms and not (_promises_more(run, i) or run.morphs[i].fused)


def _promises_more(run: Run, i: int) -> bool:
    """Whether the word before `i` is in its joining form: ஆயிரத்து (thousand and), கோடியே (crore and)."""
    return run.morphs[i - 1].bound or run.has(i, "+link")


def _ones_features(run: Run, i: int) -> Features:
    is_ordinal = run.has(i + 1, "th") and run.shares_morph(i + 1)
    is_in_date = run.is_a(i - 2, "month") or run.is_a(i + 2, "month") or run.has(i + 2, "date")
    is_second = is_ordinal and run.has(i, "2") and not is_in_date
    is_borrowed = not (run.morphs[i].text.isascii() and run.morphs[i - 1].english)
    return features(
        ones_after_free_form=_is_free_form(run, i),
        ones_in_other_language=run.morphs[i - 1].english and not run.morphs[i].english,
        ones_before_quarter=is_ordinal and run.has(i + 2, "1/4"),
        ones_may_be_seconds=is_second and (run.has(i - 2, "a") or is_borrowed),
    )


def _hundreds(run: Run, i: int) -> Iterator[Numeral]:
    """Reads 1 to 999, and up to 9,999 as in "twelve hundred"."""
    leads = below_hundred(run, i)
    if run.has(i, "a") and (run.has(i + 1, "1C") or run.units[i + 1] in SCALES) and not run.has(i + 1, "k"):
        leads.append(Numeral(1, i + 1))
    hundreds = [Numeral(100, i + 1)] if run.has(i, "1C") else []
    for lead in leads:
        is_apart = not run.multiplies(lead.stop)  # Tamil has a word for 300, and no "twelve hundred".
        if run.has(lead.stop, "1C") and (lead.value % 10 or not is_apart):
            doubts = features(
                hundreds_apart=is_apart,
                hundreds_of_many=is_apart and lead.value > 9,
                hundreds_of_tens=lead.value % 10 == 0,
            )
            hundreds.append(Numeral(lead.value * 100, lead.stop + 1, lead.features + doubts))
    yield from _fractional_hundreds(run, leads)
    for head in hundreds:
        start = head.stop + run.joins(head.stop)
        for rest in (*below_hundred(run, start), *_last_one(run, start)):
            # "two hundred fifty, three hundred"; "a hundred and five eighths"
            if run.multiplies(_morph_end(run, rest.stop)) or run.has(rest.stop, "parts"):
                continue
            is_count = rest.value < 10 and run.counts_other(rest.stop)
            doubts = features(
                hundreds_before_count=is_count and _is_free_form(run, head.stop),
                hundreds_before_digits=starts_digits(run, head.stop),
                rest_in_other_language=run.morphs[head.stop - 1].english and not run.morphs[start].english,
                rest_closes_range=start > head.stop and _needs_its_and(run, i, rest.stop),
            )
            yield Numeral(head.value + rest.value, rest.stop, head.features + rest.features + doubts)
    yield from hundreds
    yield from (lead for lead in leads if not run.has(i, "a") or not run.has(lead.stop, "1C"))


def _morph_end(run: Run, i: int) -> int:
    """Steps over the fraction of डेढ़ (1½), which is in one morph with its whole part."""
    return i + 2 if run.has(i, "and") and run.shares_morph(i) else i


def _fractional_hundreds(run: Run, leads: list[Numeral]) -> Iterator[Numeral]:
    """Reads साढ़े तीन सौ (3½ hundred)."""
    for lead in leads:
        if run.habits(lead.stop).leading_fractions:
            counts = (count for count in fractions(run, lead) if run.has(count.stop, "1C"))
            yield from (Numeral(int(count.value * 100), count.stop + 1, count.features) for count in counts)


def _needs_its_and(run: Run, start: int, stop: int) -> bool:
    """Whether a "between" has no other word to part its ends: between two hundred and two fifty."""
    if not (run.has(start - 1, "between") and run.is_a(stop, "number", "numeric")):
        return False
    return {"and", "to", "or"}.isdisjoint(run.units[stop : stop + _LONGEST_END])


def _last_one(run: Run, i: int) -> Iterator[Numeral]:
    """Reads the article as the 1 that ends a number: நூற்றி ஒரு (a hundred and one)."""
    if run.has(i, "a") and run.morphs[i - 1].bound:
        yield Numeral(1, i + 1)


def _groups(run: Run, i: int) -> Iterator[Numeral]:
    """Reads what a scale word can multiply: up to hundreds, with decimals or a fraction."""
    fraction = run.skip(i, "a") if run.habits(i).articles else i
    if run.units[fraction] in FRACTIONS:
        stop = run.skip(run.skip(fraction + 1, "of"), "a")
        if run.units[stop] in SCALES:
            yield _with_decimals(Numeral(0, i), FRACTIONS[run.units[fraction]], stop)
    if run.has(i, "0", "oh") or (
        run.has(i, "point") and not run.has(i + 1, "written")
    ):  # Point 2 is an item.
        yield from _decimals(run, Numeral(0, run.skip(i, "0", "oh")))
    for whole in _hundreds(run, i):
        if run.categories[whole.stop] != "gap":
            yield from _decimals(run, whole)
            yield from fractions(run, whole)
        yield whole
    if run.has(i, "written"):
        yield from (numeral for numeral in written(run, i) if numeral.value not in range(1, 100))


def _decimals(run: Run, whole: Numeral) -> Iterator[Numeral]:
    """Reads "point" and single digits, or zeros and one number: point zero twenty five."""
    if not run.has(whole.stop, "point"):
        return
    i, digits = whole.stop + 1, ""
    while True:
        if not digits.strip("0"):
            for rest in (
                rest
                for rest in _hundreds(run, i)
                if rest.value >= 10 and not (digits and run.has(rest.stop, "point"))
            ):
                yield _with_decimals(whole, digits + str(rest.value), rest.stop, rest.features)
        following = digit(run, i)
        if following is None or len(digits) == _MAX_DECIMALS or run.has(i + 1, "1C", "th"):
            return
        if digits and run.has(i + 1, "point"):  # "one point two, one point three"
            return
        i, digits = i + 1, digits + str(following)
        yield _with_decimals(whole, digits, i)


def _with_decimals(whole: Numeral, decimals: str, stop: int, more: Features = ()) -> Numeral:
    value = whole.value + Fraction(int(decimals), 10 ** len(decimals))
    return Numeral(value, stop, whole.features + more, decimals)


def _with_scale(run: Run, group: Numeral) -> Iterator[Numeral]:
    """Yields `group`, and the numbers that start with it times the scale word after it."""
    if scale := SCALES.get(run.units[group.stop]):
        i = group.stop
        # ஐநூறு ஆயிரம் is "five hundred or a thousand": for 500,000 Tamil says five lakh.
        is_rough = run.has(i - 1, "1C") and run.shares_morph(i - 1) and run.has(i, "1K")
        doubts = features(
            hundreds_or_thousand=is_rough and not (run.morphs[i].bound or run.morphs[i].fused),
            scale_is_k=run.has(i, "k"),
            k_in_code=run.has(i, "k") and run.has(i - 2, "code"),
        )
        so_far = Numeral(0, i + 1, group.features + doubts, group.decimals)
        yield from _grow(run, [_Term(group.value * scale, scale)], so_far)
    if group.value > 1 or not run.has(group.stop - 1, "a", "of", *FRACTIONS):  # These need their scale word.
        yield group


def _grow(run: Run, terms: list[_Term], so_far: Numeral) -> Iterator[Numeral]:
    """Yields the number that `terms` make, which ends in a scale word, and each longer one."""
    stop, last = so_far.stop, terms[-1].scale
    total = sum(term.value for term in terms)
    yield Numeral(total, stop, so_far.features)
    if len(terms) == 1 and run.joins(stop) and run.has(stop + 1, "a") and run.has(stop + 2, "1/2"):
        yield Numeral(total + last // 2, stop + 3, so_far.features)
    if (scale := SCALES.get(run.units[stop])) and (grown := _add_scale(run, stop, terms, None, scale)):
        yield from _grow(run, grown, so_far._replace(stop=stop + 1))
    if so_far.decimals or run.has(stop - 1, "k"):  # Nothing smaller follows "1.5 billion".
        return
    is_joiner = (
        run.joins(stop) or run.has(stop, COMMA) or (run.has(stop - 1, "crore") and run.has(stop, "+link"))
    )
    start = stop + is_joiner
    groups = (*_groups(run, start), *_last_one(run, start))
    for group in groups:
        scale = SCALES.get(run.units[group.stop])
        # A comma is taken in only before a multiple of a scale word. "A thousand, a hundred, ten" is a list.
        if run.has(stop, COMMA) and (run.has(start, "written") or not (scale or group.value >= 200)):
            continue
        # No percentage runs to millions: "ninety million, eight percent higher".
        if run.has(group.stop, "percent") and last > SCALES["1K"]:
            continue
        joined = so_far.features + group.features + features(across_comma=run.has(stop, COMMA))
        if scale and (grown := _add_scale(run, stop, terms, group, scale)):
            yield from _grow(run, grown, Numeral(0, group.stop + 1, joined, group.decimals))
        elif not scale and group.value < last and not run.multiplies(group.stop):
            joined += _remainder_features(run, stop, start, group, last)
            larger = (g.value >= last or (g.decimals and run.units[g.stop] in SCALES) for g in groups)
            joined += features(rest_starts_larger=any(larger))
            yield Numeral(total + group.value, group.stop, joined, group.decimals)


def _remainder_features(run: Run, stop: int, start: int, group: Numeral, scale: int) -> Features:
    """Whether `group` ends the number before it, or is the 2 of "5,000 two times"."""
    if _promises_more(run, stop) or run.has(stop, "point"):
        return ()
    is_hundreds = group.value >= 100 and scale == 1000
    changes_language = run.morphs[stop - 1].english and not run.morphs[start].english
    is_day = group.value <= 31 and run.has(group.stop, "date")
    is_small_count = is_day or (group.value < 10 and run.counts_other(group.stop))
    is_usual = not is_small_count if run.habits(stop - 1).whole_numerals else scale == 1000
    is_natural = is_usual and not (run.habits(stop - 1).joining_forms or changes_language)
    if is_natural and not run.has(stop, COMMA):
        return ()
    return features(
        rest_unannounced=True,
        rest_is_hundreds=is_hundreds,
        rest_counts_other=(is_day or run.counts_other(group.stop)) and not is_natural,
        rest_ends_phrase=not is_hundreds
        and (run.has(group.stop, STOP) or run.is_a(group.stop, "currency", "suffix")),
    )


def _add_scale(run: Run, i: int, terms: list[_Term], group: Numeral | None, scale: int) -> list[_Term] | None:
    """Returns `terms` with `group` times `scale` worked in, or None if that starts another number."""
    value, last = (group.value if group else 1) * scale, terms[-1].scale
    promised = _promises_more(run, i)
    if scale < last:
        is_whole = group is not None and (not group.decimals or run.shares_morph(group.stop - 1))
        fits = value < last and (promised or is_whole)
        return [*terms, _Term(value, scale)] if fits else None
    # A larger scale multiplies all that came before it: 2,600 crore; one lakh crore.
    if scale <= terms[0].scale or scale < SCALES["million"]:
        return None
    if group and not (group.value < last and (promised or (last == 1000 and group.value >= 10))):
        return None
    return [_Term((sum(term.value for term in terms) + (group.value if group else 0)) * scale, scale)]
