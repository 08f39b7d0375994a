"""Training the chooser: which readings a label allows, batches of lattices, and the loss over their paths."""
