"""The stages of the pipeline. Each takes some `Doc`s and only annotates them. See docs/architecture.md."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from itn_jax.text.doc import Doc

Stage = Callable[[Sequence[Doc]], None]  # It must pickle, and be safe to share between threads.


class Pipeline(NamedTuple):
    """The stages that read the spoken words, and then those that read the written ones."""

    spoken: Sequence[Stage]
    written: Sequence[Stage] = ()

    def __call__(self, docs: Sequence[Doc]) -> Sequence[Doc]:
        self.parse(docs)
        self.finish(docs)
        return docs

    def after(self, stage: Stage) -> "Pipeline":
        return self._replace(spoken=[stage, *self.spoken])

    def parse(self, docs: Sequence[Doc]) -> None:
        for stage in self.spoken:
            stage(docs)

    def finish(self, docs: Sequence[Doc]) -> None:
        for stage in self.written:
            stage(docs)

    @property
    def rejected_blocks(self) -> int:
        return sum(getattr(stage, "rejected_blocks", 0) for stage in self.spoken)
