"""The learned chooser: weighs the readings of a run by their cues, their neighbouring words and pauses."""
