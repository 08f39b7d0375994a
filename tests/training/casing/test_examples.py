import numpy as np
import pytest

from itn_jax.casing.network import Config
from itn_jax.errors import InputError
from itn_jax.training.casing.examples import Examples
from itn_jax.training.casing.sampling import Noise
from itn_jax.training.casing.texts import CasedText

LINES = [f"In {year}, McAdam sold {year % 7} iPods to NASA. They broke." for year in range(1900, 1960)]
NOISE = Noise(0.3, 0.3, 0.3, 0.1, 0.3)


def source(tmp_path, text, **options):
    (tmp_path / "text.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
    return Examples(
        Config(count_features=options.pop("counts", 4)), ["text.txt"], tmp_path, rows=4, **options
    )


def same(one, other):
    return all(np.array_equal(one[name], other[name]) for name in one)


def test_a_batch_depends_on_the_seed_and_the_step_alone(tmp_path):
    first, second, reseeded = (
        source(tmp_path, "\n".join(LINES), noise=NOISE, seed=seed) for seed in (0, 0, 1)
    )
    earlier = first.batch(0, 2)
    assert same(first.batch(7, 2), second.batch(7, 2))
    assert not same(first.batch(7, 2), earlier)
    assert not same(first.batch(7, 2), reseeded.batch(7, 2))
    assert all(
        array.shape == first.batch(9, 2)[name].shape and len(array) == 2 for name, array in earlier.items()
    )


def test_a_file_as_windows_saves_it_gives_the_same_batches(tmp_path):
    clean = source(tmp_path, "\n".join(LINES) + "\n").batch(0, 1)
    assert same(clean, source(tmp_path, "\ufeff" + "\r\n \r\n".join(LINES)).batch(0, 1))


@pytest.mark.parametrize(("counts", "expected"), [(0, {"McAdam", "iPods", "NASA"}), (4, {"McAdam", "iPods"})])
def test_the_speller_learns_the_words_that_counts_do_not_settle(tmp_path, counts, expected):
    block = source(tmp_path, "\n".join(LINES), counts=counts).block(0, 4)
    letters = zip(
        *(block[name].ravel() for name in ("characters", "capitals", "character_starts")), strict=True
    )
    text = "".join(" " * int(start) + (chr(c).upper() if up else chr(c)) for c, up, start in letters if c)
    assert set(text.split()) == expected
    assert block["other"].ravel()[block["character_places"][block["characters"] > 0]].all()


@pytest.mark.parametrize("text", ["Hi", "Hi Bob", "I\n...\n?", "Go " + "to Oz " * 200])
def test_the_smallest_and_oddest_texts_give_batches(tmp_path, text):
    assert source(tmp_path, text, noise=NOISE).batch(1, 1)["words"].shape == (1, 4, 64)


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "no capitals"), ("all lower", "no capitals"), (b"Ok\n\xff", "line 2: byte 0xff")],
)
def test_unusable_text_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        source(tmp_path, text)


def test_held_out_lines_are_not_trained_on(tmp_path):
    (tmp_path / "text.txt").write_text("".join(f"{number}\n" for number in range(1, 251)))
    held_out, rest = (list(CasedText("*.txt").lines(tmp_path, held_out=flag)) for flag in (True, False))
    assert held_out == ["100", "200"]
    assert len(rest) == 248 and not set(rest) & set(held_out)
