"""The learned chooser: weighs the parses of a run by their features, their neighbouring words and pauses."""
