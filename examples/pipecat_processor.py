"""A pipecat processor that writes what the user says as one readable turn.

    pip install pipecat-ai
    python examples/pipecat_processor.py

A speech recogniser ends a result at any pause, so "send two hundred" and "and fifty dollars" come apart. Each
by itself would read "Send 200." and "And $50." Put a `ReadableTurns` straight after your STT service, and
what follows it gets "Send $250."
"""

import asyncio
import dataclasses

from pipecat.frames.frames import (
    EndFrame,
    Frame,
    InterimTranscriptionFrame,
    TranscriptionFrame,
    VADUserStartedSpeakingFrame,
    VADUserStoppedSpeakingFrame,
)
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.tests.utils import SleepFrame, run_test

import itn_jax


class ReadableTurns(FrameProcessor):
    """Passes on one transcription for each turn, once the user has been quiet for `quiet` seconds.

    Until then, the turn so far goes on as interim results.
    """

    def __init__(self, normalizer: itn_jax.Normalizer, quiet: float = 0.7) -> None:
        super().__init__()
        normalizer("five")  # Its models load now, and not in the first turn.
        self._live, self._quiet = normalizer.live(), quiet
        self._settled = ""
        self._last: TranscriptionFrame | None = None  # The last final result of a turn that has not ended.
        self._timer: asyncio.Task | None = None
        self._is_speaking = False

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, TranscriptionFrame | InterimTranscriptionFrame):
            await self._hear(frame)
            return
        if isinstance(frame, VADUserStartedSpeakingFrame | VADUserStoppedSpeakingFrame):
            self._is_speaking = isinstance(frame, VADUserStartedSpeakingFrame)
            await self._wait(self._last is not None and not self._is_speaking)
        elif isinstance(frame, EndFrame):
            await self._wait(False)
            await self._end_turn()
        await self.push_frame(frame, direction)

    async def cleanup(self) -> None:
        await self._wait(False)
        await super().cleanup()

    async def _hear(self, frame: TranscriptionFrame | InterimTranscriptionFrame) -> None:
        is_final = isinstance(frame, TranscriptionFrame)
        self._last = frame if is_final else self._last
        await self._wait(self._last is not None and not self._is_speaking)
        update = self._live.update(frame.text, final=is_final)
        self._settled += update.settled
        so_far = self._settled + update.provisional
        await self.push_frame(
            InterimTranscriptionFrame(so_far, frame.user_id, frame.timestamp, frame.language)
        )

    async def _wait(self, ends_turn: bool) -> None:
        """Stops the wait for the end of the turn, and with `ends_turn` starts it anew."""
        timer, self._timer = self._timer, None
        if timer:
            await self.cancel_task(timer)
        if ends_turn:
            self._timer = self.create_task(self._end_turn(after=self._quiet))

    async def _end_turn(self, after: float = 0) -> None:
        await asyncio.sleep(after)
        if self._last:
            text = self._settled + self._live.finish().settled
            last, self._last, self._settled, self._timer = self._last, None, "", None
            await self.push_frame(dataclasses.replace(last, text=text, finalized=True))


async def main() -> None:
    """Plays two turns through the processor, in place of a microphone and an STT service."""
    said = [
        TranscriptionFrame("send two hundred", "caller", ""),
        SleepFrame(0.3),
        InterimTranscriptionFrame("and fifty", "caller", ""),
        TranscriptionFrame("and fifty dollars", "caller", ""),
        SleepFrame(1.5),
        TranscriptionFrame("is that okay", "caller", ""),
    ]
    processor = ReadableTurns(itn_jax.Normalizer("en", readable=True))
    frames, _ = await run_test(processor, frames_to_send=said)
    print(*(frame.text for frame in frames if isinstance(frame, TranscriptionFrame)), sep="\n")


if __name__ == "__main__":
    asyncio.run(main())
