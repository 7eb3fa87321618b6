"""Workbooks: as a setup, as its template, and as an export."""
