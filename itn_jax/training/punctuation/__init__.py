"""Training the punctuator."""
