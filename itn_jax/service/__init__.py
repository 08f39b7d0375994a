"""`itn-jax serve`: the normalizer over HTTP and WebSocket. See docs/service.md."""
