"""How stats, abilities and the consequences of events are written, in cells and in posts."""
