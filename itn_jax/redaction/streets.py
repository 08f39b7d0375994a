"""Street addresses and postcodes. A town by itself stays."""

import re

from itn_jax.redaction.call import Known
from itn_jax.redaction.chains import digit_groups, is_dash_or_slash, is_letter
from itn_jax.redaction.speech import Speech
from itn_jax.redaction.terms import Term

_NAME_WORDS = 4  # Of a street, before "road".
_LONGEST = 40  # Terms.
# Those of the UK, Canada and Ireland, with A for a letter and 9 for a digit.
_POSTCODE = re.compile(r"AA?9[9A]?9AA|A9A9A9|A99[A9]{4}")
_NAMES_OF_PLACES = ("unknown", "surname", "proper")  # The classes of word that streets are named with.
_LONGEST_POSTCODE = 7


def _is_number(term: Term) -> bool:
    is_free = term.sense != "quantity" and not term.has("pause") and term.secret in ("", "STREET")
    is_free = is_free and not term.is_decade
    return is_free and (term.is_numeral or term.is_mixed or term.has("digit"))


def _may_name(term: Term) -> bool:
    """Whether it may be a word of a street's name."""
    if term.has("road", "road-or-word", "unit-or-word", "in-street") and not term.has("number"):
        return True
    is_small = term.has(
        "small", "determiner", "link", "pause", "no-name", "street", "pronoun", "postcode", "letter"
    )
    is_noun = term.is_counted and term.word_class != "unknown"  # Of an unknown word, that is only a guess.
    return term.is_word and not (is_small or is_noun or term.sense == "quantity" or term.is_numeral)


def _is_compound(term: Term) -> bool:
    """Whether it is a name and a word for a place in one: शाहपुरा (Shahpura)."""
    return term.has("road", "road-or-word") and term.word_class == "unknown" and not term.is_latin


def _is_rare(term: Term) -> bool:
    return _may_name(term) and (term.has_capital or term.word_class not in ("common", "ordinary"))


def mask_streets(speech: Speech, known: Known) -> None:
    for i, term in enumerate(speech.terms):
        if term.secret:
            continue
        if stop := _postcode_end(speech, i):
            _mask(speech, _with_units(speech, i), stop, known)
        elif term.has("road", "road-or-word") and (first := _street_start(speech, i)) is not None:
            _mask(speech, _with_units(speech, first), _address_end(speech, i + 1), known)
        elif term.has("unit") and _is_home(speech, i):
            _mask(speech, _with_units(speech, _before_unit(speech, i)), _address_end(speech, i), known)
        elif (
            (_is_number(term) or term.key == "number")
            and not (term.is_ordinal or term.is_mixed)
            and _opens_answer(speech, i)
        ):
            _mask(speech, _with_units(speech, i), _address_end(speech, i), known)


def _mask(speech: Speech, first: int, stop: int, known: Known) -> None:
    is_between = speech.next_to(first, -2).secret == "STREET" and speech[first - 1].word_class == "unknown"
    terms = speech.terms[first:stop]
    speech.mask(first - is_between, stop, "STREET")
    known.add_number("".join(digit_groups(terms)), "STREET")
    if any(map(_is_number, terms)):
        for term in terms:
            if _may_name(term) and term.word_class in _NAMES_OF_PLACES:
                known.add_word(term, "STREET")


def _is_asked(speech: Speech, i: int) -> bool:
    lead = speech.lead(i, "mail", "other", "street", "postcode", "phone", "pin", "account", "birth")
    if lead is None or lead.role not in ("street", "postcode"):
        return False
    return (
        lead.is_linked
        or (speech.is_answer(i) and lead.turns <= 2)
        or (lead.turns <= 1 and speech[i - 1].has("link", "pronoun"))
    )


def _follows_address(speech: Speech, i: int) -> bool:
    last = speech.last_secret(i, "STREET")
    return last is not None and last.turns <= 1


def _names_street(name: list[Term], road: Term) -> bool:
    """Whether the words between a number and "road" show a street by themselves."""
    is_named = any(_is_rare(term) or term.is_ordinal for term in name) or road.has_capital
    if len(name) > 2:
        return is_named and road.has("road")
    return is_named or road.has("road") or all(term.word_class != "common" for term in name)


def _street_start(speech: Speech, road: int) -> int | None:
    """Returns the start of "61 Marlowe Road", or None if this "road" is in no address."""
    first = road
    while road - first < _NAME_WORDS and (_may_name(last := speech.next_to(first, -1)) or last.is_ordinal):
        first -= 1
    name = speech.terms[first:road]
    house = first - (speech.next_to(first, -1).text == ",")
    numbered = house - 1
    if speech.next_to(house, -1).has("letter") and speech[numbered].key != "a":  # 36 B; 36 bar B.
        numbered -= 1 + speech[numbered - 1].has("sign")
    has_number = _is_number(speech[numbered]) and speech[numbered].turn == speech[road].turn
    has_number = has_number and speech[numbered].sense != "date"
    is_sure = speech[road].has("road")
    if has_number:
        start = _number_start(speech, house - 1)
        if name and (_names_street(name, speech[road]) or _is_asked(speech, start)):
            return start
        if _is_compound(speech[road]) and (_is_asked(speech, start) or _follows_address(speech, start)):
            return start
    if not name or not (is_sure or speech[road].has_capital or name[-1].word_class in _NAMES_OF_PLACES):
        return None
    if is_sure and speech.is_answer(first) and _is_asked(speech, first):
        return first
    if is_sure and (homes := [i for i in range(first, road - 1) if speech[i].has("house")]):
        return max(homes[0] - 1, first)  # Rose Cottage, Chapel Lane.
    first = next((i for i in range(first, road) if _is_rare(speech[i]) or speech[i].is_ordinal), road - 1)
    name_before = speech.last_secret(first, "NAME") or speech.next_to(first, -2).word_class == "given"
    is_numbered_after = any(_is_number(speech.next_to(road, step)) for step in (1, 2))
    is_listed = (
        is_sure and speech[first - 1].text == "," and (speech[first - 2].has_capital or bool(name_before))
    )
    is_placed = _is_asked(speech, first) or _follows_address(speech, first) or is_listed
    return first if is_placed or (is_sure and is_numbered_after and not speech[road].text.islower()) else None


def _before_unit(speech: Speech, unit: int) -> int:
    """Returns the start of "4118 North Juniper, apartment 3", or else `unit`."""
    first = last = unit - (speech.next_to(unit, -1).text == ",")
    while last - first < _NAME_WORDS and _may_name(speech.next_to(first, -1)):
        first -= 1
    has_number = first < last and _is_number(speech.next_to(first, -1))
    return _number_start(speech, first - 1) if has_number else unit


def _number_start(speech: Speech, i: int) -> int:
    """Returns the start of the house number that ends at `i`: 14/2, "two oh one b"."""
    first, place = i, i
    while i - place < _LONGEST and (term := speech.next_to(place, -1)).turn >= 0:
        place -= 1
        if _is_number(term) or (term.has("letter") and (not term.has("plain") or not term.is_latin)):
            first = place
        elif (
            not (term.text in "/#" or term.has("sign", "filler", "unit-or-word") or term.key in ("oh", "o"))
            or term.roles.get("sign") == "@"
            or (term.key == "and" and "1C" not in speech[place - 1].units)
        ):
            break
    return first


def _with_units(speech: Speech, first: int) -> int:
    """Takes in "flat 2," and "number" before a house number."""
    for _ in range(2 * _NAME_WORDS):
        before = first - 1 - (speech.next_to(first, -1).text in (",", ".", "#"))
        if speech[before].turn != speech[first].turn:
            break
        if _is_number(speech[before]) and speech[before].sense != "date":
            first = _number_start(speech, before)
        elif (
            (speech[before].has("unit", "unit-or-word") and not speech[before].has("link"))
            or (speech[before].has_capital and _may_name(speech[before]) and _is_house_name(speech, before))
            or (is_letter(speech[before]) and speech[first].has("unit", "unit-or-word"))
            or _is_compound(speech[before])
        ):
            first = before
        else:
            break
    return first


def _is_house_name(speech: Speech, i: int) -> bool:
    """Whether a word with a capital is of "Low Barn," and not of the person who lives there."""
    return speech[i].word_class not in ("given", "surname") and speech[i - 1].word_class != "given"


def _address_end(speech: Speech, start: int) -> int:
    """Returns where an address ends that goes on at `start`: after its flat, its town and its postcode."""
    stop, turn = start, speech[start - speech[start - 1].has("road", "road-or-word")].turn
    plain = 0  # Ordinary words since the last that is surely a part of it.
    for i in range(start, start + _LONGEST):
        term = speech[i]
        if term.turn != turn or term.secret not in ("", "STREET") or term.sense == "quantity":
            break
        is_letter_of_it = is_letter(term) and (
            not term.has("plain") or (_is_number(speech[i - 1]) and not speech.next_to(i).is_word)
        )
        is_before_road = speech.next_to(i).has("road", "road-or-word") and not term.is_latin
        is_count = speech.next_to(i).is_counted and not is_before_road
        is_part = _is_number(term) and term.sense != "date" and not is_count
        follows_number = _is_number(speech[i - 1]) and _may_name(term) and term.word_class != "common"
        if term.has("road", "road-or-word") or (not plain and (is_part or is_letter_of_it or follows_number)):
            stop, plain = i + 1, 0
        elif (not plain and _is_rare(term) and (term.is_latin or speech.next_to(i).text == ",")) or (
            speech[i - 1].has("unit-or-word", "name-part") and speech[i - 1].is_latin and _may_name(term)
        ):
            stop = i + 1
        elif term.has("unit", "unit-or-word") and not term.has("link"):
            stop = i + 1 if speech[i - 1].is_ordinal or not speech.next_to(i).is_word else stop
            plain = 0
        elif (_may_name(term) or (is_before_road and not term.has("small", "link"))) and plain < 2:
            plain += 1
        elif not (
            term.text in ",/#" or term.has("filler") or term.key in ("oh", "o") or is_dash_or_slash(term)
        ):
            break
    return stop


def _is_home(speech: Speech, unit: int) -> bool:
    """Whether a number follows "flat" or "apartment", and so is one's home."""
    if speech[unit - 1].has("unit", "determiner"):
        return False
    i = unit + 1
    while speech[i].has("unit", "number") or speech[i].text in (".", "#") or speech[i].key == "is":
        i += 1
    i += is_letter(speech[i]) and speech[i].turn == speech[unit].turn
    is_numbered = _is_number(speech[i]) and not speech[i].sense and not speech.next_to(i).is_counted
    is_lettered = is_letter(speech[i - 1]) and not speech[i - 1].has("plain")
    is_doubtful = speech[unit].key in ("flat", "unit", "plot") and not speech[unit].has_capital
    is_placed = speech.is_answer(unit) or _is_asked(speech, unit) or _follows_address(speech, unit)
    return (
        (is_numbered or is_lettered)
        and speech[i].turn == speech[unit].turn
        and (is_placed or not is_doubtful)
    )


def _opens_answer(speech: Speech, i: int) -> bool:
    """Whether a number is that of a house, though no "road" follows: "we're at 4118 North Juniper"."""
    if speech[i].key == "number":  # Next door, at number 16.
        after = speech.next_to(i)
        is_placed = speech[i - 1].key == "at" or _follows_address(speech, i) or _is_asked(speech, i)
        return is_placed and after.key != "one" and _is_number(after) and not speech.next_to(i, 2).is_numeral
    if _is_number(speech.next_to(i, -1)) or speech[i].sense == "date" or speech[i - 1].key == "in":
        return False
    way = next(
        (at for at in range(i, i + _NAME_WORDS + 1) if not _is_number(speech[at]) and speech[at].key != "oh"),
        i,
    )
    if speech[way].has("compass") and speech[way].turn == speech[i].turn:  # 1206 West Alder.
        return _may_name(street := speech.next_to(way)) and (
            street.word_class != "common" or street.has_capital
        )
    if not _is_asked(speech, i):
        return False
    stop = _address_end(speech, i)
    lead = speech.lead(i, "street", "postcode")
    has_name = any(_is_rare(t) or (_may_name(t) and not t.key.endswith("s")) for t in speech.terms[i:stop])
    is_number_asked = bool(lead and (lead.role == "postcode" or speech[lead.place].has("unit")))
    is_bare = speech.is_answer(i) and speech.next_to(stop - 1, 2).turn < 0
    return stop > i and (has_name or is_bare or (is_number_asked and not speech.last_secret(i, "STREET")))


def _postcode_end(speech: Speech, first: int) -> int:
    """Returns the end of a postcode of letters and digits that starts at `first`, or 0."""
    if not (is_letter(speech[first]) or speech[first].is_mixed):
        return 0
    stop, terms = 0, list[Term]()
    for i in range(first, first + 2 * _LONGEST_POSTCODE):
        term = speech[i]
        is_part = term.has("letter") or is_letter(term) or _is_number(term) or term.key in (",", "oh")
        if term.turn != speech[first].turn or not is_part:
            break
        terms += [term] * term.is_word
        stop = i + 1 if term.is_word and _POSTCODE.fullmatch(_shape(terms)) else stop
    is_written = speech[first].is_mixed and _shape(speech.terms[first:stop]).endswith("9AA")
    is_placed = stop and (
        _is_asked(speech, first) or _follows_address(speech, first) or speech.is_answer(first)
    )
    goes_on = is_letter(speech.next_to(stop - 1)) or _is_number(speech.next_to(stop - 1))
    return stop if (is_written or is_placed) and not goes_on else 0


def _shape(terms: list[Term]) -> str:
    shape = ""
    for term, last in zip(terms, [Term(), *terms], strict=False):
        if term.is_numeral or term.key == "oh":
            added = len("".join(digit_groups([last, term]))) - len("".join(digit_groups([last])))
            shape += "9" * added
        else:
            letters = "a" if term.has("letter", "letter-word") else term.key
            shape += re.sub(r"\d", "9", re.sub(r"\D", "A", letters))
    return shape
