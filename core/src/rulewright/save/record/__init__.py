"""The record: all that was put into a game, played in order of time.

`inputs.py` keeps the record, `intake.py` adds a thread's new posts to it, and `run.py` plays it.
`changes.py` decides whether playing it again has changed what players were told.
"""
