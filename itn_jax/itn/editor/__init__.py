"""The FELIX editor (Singhal et al., section 2.2)."""
