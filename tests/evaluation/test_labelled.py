import json

import pytest

from itn_jax.errors import InputError
from itn_jax.evaluation.labelled import Label, read_labelled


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


def test_labels_that_went_through_a_spreadsheet_are_read_as_clean_ones(tmp_path):
    entity = {"start": "0", "end": "10", "class": "money ", "value": " 3,40,000 INR"}
    (path := tmp_path / "gold.jsonl").write_text(json.dumps({"text": "three lakh", "entities": [entity]}))
    assert read_labelled(path)[0].labels == (Label(0, 10, "MONEY", "340000 INR"),)


def test_a_decimal_comma_is_not_taken_for_grouping(tmp_path):
    assert labelled(tmp_path, '"1,50"')[0].labels[0].value == "1,50"


def test_joined_files_may_each_have_a_byte_order_mark(tmp_path):
    (path := tmp_path / "gold.jsonl").write_bytes('{"text":"no","entities":[]}\n'.encode("utf-8-sig") * 2)
    assert [sentence.text for sentence in read_labelled(path)] == ["no", "no"]
