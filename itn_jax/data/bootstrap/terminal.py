"""The review at a terminal. Questions go to standard error, and answers come from standard input."""

import sys
from collections.abc import Sequence

from itn_jax.data.bootstrap.decisions import REJECTED, Decisions
from itn_jax.data.bootstrap.questions import Question
from itn_jax.errors import InputError
from itn_jax.languages.entries import parse_units
from itn_jax.text.units import Unit

_CHOICES = ("yes", "no", "correct", "skip", "back", "quit")
_PROMPT = ", ".join(f"[{choice[0]}]{choice[1:]}" for choice in _CHOICES)


def review(questions: Sequence[Question], decisions: Decisions) -> bool:
    """Asks each question, and records each answer before the next. Returns False if the person quit."""
    index = 0
    try:
        while index < len(questions):
            question = questions[index]
            _show(question, f"{index + 1}/{len(questions)}")
            choice = _choose()
            if choice == "quit":
                return False
            if choice in ("yes", "no"):
                decisions.record(
                    [question.answer(question.suggestion.units if choice == "yes" else REJECTED)]
                )
            elif choice == "correct":
                if not (units := _ask_units()):
                    continue
                decisions.record([question.answer(units)])
            index = max(0, index - 1) if choice == "back" else index + 1
    except (EOFError, KeyboardInterrupt):
        print(file=sys.stderr)
        return False
    return True


def _show(question: Question, place: str) -> None:
    spelling, units, *_ = question.suggestion
    grounds = f"like {question.resembles}; seen {question.occurrences:,}×"
    heading = f"{place}  {spelling} = {' '.join(units)}?  ({grounds})"
    print("", heading, *(f"    {quote}" for quote in question.quotes), sep="\n", file=sys.stderr)


def _choose() -> str:
    while True:
        typed = _input(_PROMPT).lower()
        if choice := next((choice for choice in _CHOICES if typed in (choice, choice[0])), None):
            return choice


def _ask_units() -> tuple[Unit, ...]:
    while typed := _input("Its meaning, such as 5000, lakh or INR (nothing to go back)"):
        try:
            return parse_units(typed)
        except InputError as error:
            print(error, file=sys.stderr)
    return ()


def _input(prompt: str) -> str:
    print(f"{prompt}: ", end="", file=sys.stderr, flush=True)
    return input().strip()
