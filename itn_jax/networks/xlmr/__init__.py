"""XLM-RoBERTa (Conneau et al., 2020): the network, its hub files, and vectors for spans of text."""
