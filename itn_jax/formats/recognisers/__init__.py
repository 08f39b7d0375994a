"""The JSON of speech recognisers. `recognisers.toml` says where each one keeps its words."""
