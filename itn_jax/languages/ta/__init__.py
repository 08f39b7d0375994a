"""Tamil, with the English that is mixed into it."""
