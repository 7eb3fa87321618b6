"""Checking a save against its seed and its rules."""
