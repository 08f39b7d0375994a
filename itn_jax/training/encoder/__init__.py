"""Training the adapters and heads of the large model."""
