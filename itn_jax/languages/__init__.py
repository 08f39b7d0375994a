"""Each language's words, sounds and written habits, and the lexicon that is built from them."""
