"""What the editor and the seq2seq model share: both write *blocks*, which are checked against the input."""
