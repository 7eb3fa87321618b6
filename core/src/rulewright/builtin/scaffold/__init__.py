"""New plugin packages, written from the files in `templates`."""
