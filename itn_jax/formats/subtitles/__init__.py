"""SRT and WebVTT: reading cues and writing them back, and making new ones from timed words."""
