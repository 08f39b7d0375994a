"""The seq2seq model that copies a word in one action."""
