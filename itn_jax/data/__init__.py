"""Training data for ITN: labelled examples, bootstrapping and augmentation."""
