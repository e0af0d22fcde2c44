"""Writes a first spec for a data file, by guessing what its columns mean."""
