"""Features that ship with the core as plugins. Nothing imports them but their entry points."""
