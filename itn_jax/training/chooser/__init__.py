"""Training the chooser: which parses a label allows, batches of lattices, and the loss over their paths."""
