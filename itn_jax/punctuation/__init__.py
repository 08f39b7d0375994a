"""Restoring commas, periods and question marks. This package serves; `training.punctuation` trains."""
