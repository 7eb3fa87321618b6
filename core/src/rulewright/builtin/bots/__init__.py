"""Bots that can play any ruleset."""
