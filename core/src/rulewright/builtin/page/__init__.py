"""A game or a report as a web page."""
