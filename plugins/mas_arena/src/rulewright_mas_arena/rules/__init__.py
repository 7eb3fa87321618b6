"""The Handbook's chapters on the Arena. Those on a single blow are in `combat`."""
