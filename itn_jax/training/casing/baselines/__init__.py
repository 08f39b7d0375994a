"""The models that Zhang et al. compare theirs with."""
