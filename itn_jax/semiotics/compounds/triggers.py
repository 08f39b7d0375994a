"""Trigger words: those that say what some digits are. "OTP", "call me on", "room"."""

from typing import NamedTuple

from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.semiotics.compounds.roles import Role, Roles

_ROLES: tuple[Role, ...] = ("secret", "record", "phone", "label")
_BEFORE, _AFTER = 12, 3  # Items.
_LONGEST_SPELLED = 5  # Letters.


class Trigger(NamedTuple):
    role: Role | None = None  # "number" where nothing says which number.
    subtype: str = ""
    is_linked: bool = False  # Only words such as "is" and "number" stand between it and the digits.
    says_number: bool = False


def trigger_of(line: ItemLine, start: int, stop: int) -> Trigger:
    """Returns the nearest trigger word before some items or, if there is none, just after them."""
    is_linked, says_number = True, False
    for i in range(start - 1, max(start - _BEFORE, 0) - 1, -1):
        roles = _roles(line, i)
        if role := next((role for role in _ROLES if role in roles), None):
            return Trigger(role, roles[role], is_linked, says_number or "number" in roles)
        if line.has(i + 1, "number") and not line.has(i, "link", "number"):  # The driver's number; my number.
            return Trigger("number", "", is_linked, True)
        says_number |= "number" in roles
        is_linked &= "link" in roles or "number" in roles or line.is_filler(i) or line.items[i].text in ",:#"
    if says_number:
        return Trigger("number", "", is_linked, True)
    for i in range(stop, stop + _AFTER):
        if role := next((role for role in _ROLES[:3] if line.has(i, role)), None):
            return Trigger(role, line.meaning(i, role))
    return Trigger()


def _roles(line: ItemLine, i: int) -> Roles:
    """Returns the roles of item `i`, or of the word whose last letter it is: o t p."""
    spellings, roles = [""], line.items[i].roles
    for at in range(i, i - _LONGEST_SPELLED, -1):
        if not line.has(at, "letter"):
            break
        spellings = [letter + rest for letter in line.meaning(at, "letter").split() for rest in spellings]
        for found in (line.glossary.term(word).roles for word in spellings if at < i):
            roles = roles if found.keys().isdisjoint((*_ROLES, "number")) else found
    return roles
