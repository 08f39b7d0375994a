"""The scripts of India that join a consonant to its vowel, and the one spelling that serves them all."""
