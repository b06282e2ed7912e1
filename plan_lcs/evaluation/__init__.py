"""Runs and scores systems, and writes the report. Its interface is `plan-lcs evaluate`."""
