import pytest

from itn_jax.errors import InputError
from itn_jax.evaluation.labelled import read_labelled


def labelled(tmp_path, value):
    path = tmp_path / "gold.jsonl"
    path.write_text(
        f'{{"text":"forty","entities":[{{"start":0,"end":5.0,"class":"NUMBER","value":{value}}}]}}'
    )
    return read_labelled(path)


@pytest.mark.parametrize(
    ("saved", "value"),
    [
        ("40.0", "40"),
        ("40", "40"),
        ("2.50", "2.5"),
        ("1e+16", f"1{'0' * 16}"),
        ("1e-05", "0.00001"),
        ('"040"', "040"),
    ],
)
def test_a_value_that_was_saved_as_a_number_is_read_as_plain_digits(tmp_path, saved, value):
    assert labelled(tmp_path, saved)[0].labels[0].value == value


def test_a_number_too_long_for_python_gets_a_message(tmp_path):
    with pytest.raises(InputError, match="line 1: not a labelled sentence"):
        labelled(tmp_path, "9" * 5000)
