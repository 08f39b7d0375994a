"""What a request may say. Any other key is refused, so no request can name a path or change an option."""

import re
from typing import Annotated, Self

import pydantic

from itn_jax.formats.destinations import Output
from itn_jax.languages import language
from itn_jax.pipeline import preset
from itn_jax.stages.entities import Preset
from itn_jax.stages.expecting import Expected
from itn_jax.text.words import Word

_Text = Annotated[str, pydantic.Field(strict=True)]


class _Strict(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(extra="forbid", allow_inf_nan=False)

    @pydantic.model_validator(mode="before")
    @classmethod
    def _given(cls, keys: object) -> object:
        """Typed clients send null for what is not set."""
        if not isinstance(keys, dict):
            return keys
        if cls.model_config["extra"] == "forbid" and (unknown := keys.keys() - cls.model_fields.keys()):
            raise ValueError(f"{min(unknown):.80}: no such key; choose from {', '.join(cls.model_fields)}")
        return {key: value for key, value in keys.items() if value is not None}


class TimedWord(_Strict):
    """A recogniser's word. Any further keys that it has are passed over."""

    model_config = pydantic.ConfigDict(extra="ignore")
    text: _Text = pydantic.Field(validation_alias=pydantic.AliasChoices("text", "word"))
    start: float | None = None
    end: float | None = None
    speaker: str | int | None = None
    confidence: float | None = pydantic.Field(
        None, validation_alias=pydantic.AliasChoices("confidence", "probability")
    )


class Settings(_Strict):
    now: _Text | None = pydantic.Field(None, description="The time of speaking, in ISO 8601.")
    expect: Expected | None = None
    lang: _Text = pydantic.Field("auto", description="A language's code. By default, the service's own.")

    @pydantic.field_validator("now")
    @classmethod
    def _with_plus(cls, now: str) -> str:
        """A query turns the plus sign of +05:30 into a space."""
        return re.sub(r"(?<=:\d\d) (?=\d\d:?\d\d$)", "+", now)

    @pydantic.field_validator("lang")
    @classmethod
    def _is_shipped(cls, lang: str) -> str:
        if lang not in ("auto", *language.codes()):
            raise ValueError(f"choose from auto, {', '.join(language.codes())}")
        return lang

    def preset(self) -> Preset:
        return preset(self.now, self.expect, self.lang)


class _Speech(_Strict):
    text: _Text | None = None
    words: list[TimedWord] | None = None

    @pydantic.field_validator("words", mode="before")
    @classmethod
    def _as_objects(cls, words: object) -> object:
        return [{"text": w} if isinstance(w, str) else w for w in words] if isinstance(words, list) else words

    def timed(self) -> list[Word]:
        return [Word(**word.model_dump()) for word in self.words or ()]


class Turns(Settings, _Speech):
    """One of `text`, `texts` and `words`. For redaction, `texts` are the turns of one call."""

    texts: list[_Text] | None = None

    @pydantic.model_validator(mode="after")
    def _has_one(self) -> Self:
        if sum(given is not None for given in (self.text, self.texts, self.words)) != 1:
            raise ValueError("give one of text, texts and words")
        return self


class FileQuery(Settings):
    """The options of `itn-jax normalize` that say how a file is read and written."""

    output: Output | None = None
    format: str | None = None
    field: str = "text"
    encoding: str = "utf-8"
    line_length: int | None = None
    now_field: str | None = None


class LiveUpdate(_Speech):
    final: pydantic.StrictBool = False
    finish: pydantic.StrictBool = False

    @pydantic.model_validator(mode="after")
    def _has_one(self) -> Self:
        if (self.text is not None) + (self.words is not None) + self.finish != 1:
            raise ValueError("give one of text, words and finish")
        return self


class Refusal(pydantic.BaseModel):
    error: str
