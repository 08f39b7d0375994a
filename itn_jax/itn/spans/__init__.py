"""What the networks that write units share: spans of letters, and a finder over them."""
