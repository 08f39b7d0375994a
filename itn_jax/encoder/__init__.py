"""The large model: a pretrained encoder with adapters. This package serves; `training.encoder` trains."""
