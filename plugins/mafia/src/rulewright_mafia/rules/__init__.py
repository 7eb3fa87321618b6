"""The rules of the day and the night, one topic a file."""
