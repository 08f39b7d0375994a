"""What entities are, and how units compose into them. Nothing here knows a language."""
