"""Augmentation (Singhal et al., section 3.2): generated entities, hard negatives and spelling variations."""
