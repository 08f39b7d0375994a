"""What a speaker says and does not mean to have written: repeats, asides, and the names of marks."""
